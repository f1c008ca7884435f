package dev.ranksum.experiment;

import static java.util.stream.Collectors.toCollection;

import dev.ranksum.experiment.side.Launches.Repeater;
import dev.ranksum.instrument.Wrapper;
import dev.ranksum.instrument.chain.Link;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.profile.code.Wildcard;
import dev.ranksum.profile.reduce.Samples;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One side, and the samples that have been taken of it. */
final class SideSamples {
  private final Repeater side;

  private Samples samples = new Samples();

  /** Those of the launches that an instrument had to itself. */
  private final Map<Link, Samples> untimed = new LinkedHashMap<>();

  /** Those of the launches in other orders, which only have defects. */
  private final Samples reordered = new Samples();

  private final Set<String> notes = new LinkedHashSet<>();

  SideSamples(Repeater side) {
    this.side = side;
  }

  Repeater side() {
    return side;
  }

  Samples samples() {
    return samples;
  }

  boolean hasUntimed() {
    return !untimed.isEmpty();
  }

  void dropRepetitions() {
    samples = new Samples();
  }

  Measured measured() {
    return all().map(Samples::measured).reduce(Measured::and).orElseThrow();
  }

  private Stream<Samples> all() {
    return Stream.concat(Stream.of(samples, reordered), untimed.values().stream());
  }

  /**
   * Makes the next launch of the chosen wrappers that measure alone. Returns whether there is any.
   */
  boolean measureUntimed(Predicate<Link> chosen) throws IOException {
    List<Link> links = side.untimed(Wrapper.Use.OWN_LAUNCH).stream().filter(chosen).toList();
    for (Link link : links) {
      Samples own = untimed.computeIfAbsent(link, unused -> new Samples());
      own.add(side.launchUntimed(link, own.repetitions() + 1));
    }
    return !links.isEmpty();
  }

  /** Follows the repetitions, and the launches that instruments have to themselves. */
  void findRaces(AnswerCheck check) throws IOException {
    for (Link link : untimed.keySet()) {
      List<Wildcard> wildcards =
          side.launchUntimed(link, 1).stream().flatMap(one -> one.wildcards().stream()).toList();
      if (wildcards.stream().anyMatch(Wildcard::hadAChoice)) {
        Races races = new Races(side, samples.measured(), check);
        reordered.add(List.of(side.located(link.format(), races.find(link.format(), wildcards))));
        notes.addAll(races.notes());
      }
    }
  }

  /** Has the wrappers of one format find where its counts arise. */
  void explain(String format) throws IOException {
    Samples counted =
        untimed.entrySet().stream()
            .filter(own -> own.getKey().format().equals(format))
            .map(Map.Entry::getValue)
            .findFirst()
            .orElse(samples);
    for (Link link : side.untimed(Wrapper.Use.TO_EXPLAIN)) {
      if (link.format().equals(format)) {
        side.launchUntimed(link, 1).forEach(counted::explainBy);
      }
    }
  }

  List<String> leftOut() {
    return all().flatMap(one -> one.leftOut().stream()).distinct().toList();
  }

  Set<String> notes() {
    return Stream.concat(all().flatMap(one -> one.notes().stream()), notes.stream())
        .collect(toCollection(LinkedHashSet::new));
  }
}
