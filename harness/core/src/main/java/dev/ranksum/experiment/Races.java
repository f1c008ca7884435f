package dev.ranksum.experiment;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.experiment.race.Reordered;
import dev.ranksum.experiment.side.Launches.Repeater;
import dev.ranksum.instrument.Wrapper;
import dev.ranksum.instrument.chain.Link;
import dev.ranksum.instrument.events.Site;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.profile.code.DefectReport;
import dev.ranksum.profile.code.Place;
import dev.ranksum.profile.code.Wildcard;
import dev.ranksum.profile.reduce.Samples;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Launches one side in the other orders of an instrument, and tells what depends on the order. */
final class Races {
  private static final int MOST_NAMED = 3;

  /** What a baseline knows a failure by, beside the names of answers. */
  private static final String FAILURE = "its end";

  private record Where(int job, int rank, Place place) {
    Where(Wildcard wildcard) {
      this(wildcard.job(), wildcard.rank(), wildcard.place());
    }
  }

  private final Repeater side;
  private final AnswerCheck check;
  private final Measured usual;
  private final Set<String> sources;
  private final Set<String> notes = new LinkedHashSet<>();

  /** With all that the side's repetitions have measured. */
  Races(Repeater side, Measured repeated, AnswerCheck check) {
    this.side = side;
    this.check = check;
    usual = answersOf(repeated);
    sources = usual.metrics().stream().map(Metric::source).collect(toSet());
  }

  private static Measured answersOf(Measured all) {
    return all.only(metric -> metric.measure().kind() == Kind.RESULT);
  }

  Set<String> notes() {
    return notes;
  }

  /**
   * One for each answer that moves, so that an approved race excuses no other answer.
   *
   * @param first the wildcards of the instrument's own launch
   */
  List<DefectReport> find(String format, List<Wildcard> first) throws IOException {
    List<Wildcard> steered = new ArrayList<>();
    Map<String, String> effects = new LinkedHashMap<>();
    for (Link order : side.untimed(Wrapper.Use.IN_ANOTHER_ORDER)) {
      if (order.format().equals(format)) {
        Reordered launch = side.launchReordered(order, sources);
        notes.addAll(launch.notes());
        steered.addAll(launch.wildcards());
        effectsOf(order, launch).forEach(effects::putIfAbsent);
      }
    }
    DefectReport.Part cause = causeOf(toBlame(steered, first));
    return effects.entrySet().stream()
        .map(effect -> report(cause, effect.getKey(), effect.getValue()))
        .toList();
  }

  /**
   * Clauses by subject. An answer that repeats in no order, as with a seed from the clock, has
   * none.
   */
  private Map<String, String> effectsOf(Link order, Reordered launch) throws IOException {
    if (launch.failure().isPresent()) {
      return Map.of(FAILURE, launch.failure().get());
    }
    Measured answers = measured(launch);
    Map<MetricKey, String> moved = new LinkedHashMap<>(check.moved(usual, answers));
    Set<MetricKey> unsteady = new TreeSet<>(moved.keySet());
    if (usual.repetitions() > 1 && !moved.isEmpty()) {
      unsteady.retainAll(check.moved(usual, usual).keySet());
    }
    if (!unsteady.isEmpty()) {
      Reordered again = side.launchReordered(order, sources);
      if (again.failure().isPresent()) {
        return effectsOf(order, again);
      }
      unsteady.retainAll(check.moved(answers, measured(again)).keySet());
      moved.keySet().removeAll(unsteady);
    }
    if (!unsteady.isEmpty()) {
      notes.add(
          "a race cannot be seen in "
              + Words.some(unsteady, MOST_NAMED)
              + ", which also differs between two launches in the same order.");
    }
    Map<String, String> effects = new LinkedHashMap<>();
    moved.forEach((key, clause) -> effects.put(key.toString(), clause));
    return effects;
  }

  private static Measured measured(Reordered launch) {
    Samples samples = new Samples();
    samples.add(launch.answers());
    return answersOf(samples.measured());
  }

  /** The steered launches come first, since their orders are the same on each run. */
  private static List<Wildcard> toBlame(List<Wildcard> steered, List<Wildcard> first) {
    return Stream.of(
            differing(steered),
            differing(Stream.concat(steered.stream(), first.stream()).toList()),
            first.stream().filter(Wildcard::hadAChoice).toList())
        .filter(some -> !some.isEmpty())
        .findFirst()
        .orElseThrow();
  }

  private static List<Wildcard> differing(List<Wildcard> all) {
    return all.stream().collect(groupingBy(Where::new)).values().stream()
        .filter(alike -> alike.stream().anyMatch(one -> alike.stream().anyMatch(one::differsFrom)))
        .map(alike -> alike.get(0))
        .toList();
  }

  private static DefectReport.Part causeOf(List<Wildcard> wildcards) {
    Map<Place, Set<Integer>> places =
        wildcards.stream()
            .sorted(
                Comparator.comparingLong((Wildcard one) -> one.place().address())
                    .thenComparingInt(one -> one.place().line()))
            .collect(
                groupingBy(
                    Wildcard::place,
                    LinkedHashMap::new,
                    mapping(Wildcard::rank, toCollection(TreeSet::new))));
    List<DefectReport.OnRanks> all = new ArrayList<>();
    places.forEach(
        (place, ranks) ->
            all.add(
                new DefectReport.OnRanks(
                    place.equals(Site.UNKNOWN) ? DefectReport.at() : DefectReport.at(place),
                    ranks)));
    return new DefectReport.Listing(
        "with the receive from any source at ", "with the receives from any source at ", all);
  }

  private static DefectReport report(DefectReport.Part cause, String subject, String effect) {
    List<DefectReport.Part> parts = new ArrayList<>(List.of(cause));
    parts.add(new DefectReport.Subject(subject));
    parts.add(DefectReport.words(" matched in another order, " + effect));
    return new DefectReport("race", parts, Set.of(), 1);
  }
}
