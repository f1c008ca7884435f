package dev.ranksum.run.review;

import static dev.ranksum.model.review.GateChange.Group.EDITED;
import static dev.ranksum.model.review.GateChange.Group.GONE;
import static dev.ranksum.model.review.GateChange.Group.LOOSENED;
import static java.util.stream.Collectors.toMap;

import dev.ranksum.model.field.Field;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.profile.reduce.Sample;
import dev.ranksum.text.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Compares what the base's collectors and today's read from one launch of the base. An edit of a
 * collector is harmless if each metric is still read, with the same value, and judged as strictly.
 *
 * @param measured what today's collectors read from today's program
 */
record ReadingChanges(
    List<MetricResult> measured, ToleranceChanges tolerances, Changes.OfCase changes) {
  private record Read(Sample.Reading reading, Optional<Field> field) {}

  void tell(List<Sample> before, List<Optional<Sample>> now) {
    Map<MetricKey, Read> todays = byKey(now.stream().flatMap(Optional::stream).toList());
    // A collector that follows a new form of output cannot read the base's. The base was then
    // measured with its own collectors, so the run's verdict has compared the values.
    Map<MetricKey, Definition> judged =
        now.contains(Optional.<Sample>empty())
            ? measured.stream()
                .filter(metric -> metric.gatedByScenario() && metric.current() != null)
                .collect(
                    toMap(
                        MetricResult::key,
                        metric -> metric.standard().approveAs().orElse(metric.definition())))
            : Map.of();
    byKey(before)
        .forEach(
            (key, old) -> {
              String name = old.field().isPresent() ? key.region() : key.toString();
              Optional<Read> read =
                  Stream.concat(Stream.of(key), Stream.of(Reduce.values()).map(key::reducedBy))
                      .map(todays::get)
                      .filter(Objects::nonNull)
                      .findFirst();
              Definition definition = judged.get(key);
              if (read.isPresent()) {
                compare(name, old, read.get());
              } else if (definition != null) {
                tellDefinition(name, old.reading(), definition);
              } else {
                changes.add(GONE, name, "no longer collected");
              }
            });
  }

  private static Map<MetricKey, Read> byKey(List<Sample> samples) {
    Map<MetricKey, Read> all = new LinkedHashMap<>();
    for (Sample sample : samples) {
      sample
          .readings()
          .forEach(
              reading ->
                  all.put(
                      reading.key(),
                      new Read(reading, Optional.ofNullable(sample.fields().get(reading.key())))));
    }
    return all;
  }

  private void compare(String name, Read old, Read today) {
    Measure was = old.reading().measure();
    Measure is = today.reading().measure();
    tellDefinition(name, old.reading(), is.definition(""));
    if (is.gate() != was.gate() && is.gate() != Gate.ALWAYS) {
      changes.add(GONE, name, "no longer gated");
    }
    was.sameAcross().stream()
        .filter(axis -> !is.sameAcross().contains(axis))
        .sorted()
        .forEach(axis -> changes.add(GONE, name, "no longer held equal across " + axis));
    if (is.kind().compareTo(was.kind()) >= 0 && !readsTheSame(old, today)) {
      changes.add(EDITED, name, "the collector reads other values from the same output");
    }
  }

  private void tellDefinition(String name, Sample.Reading old, Definition is) {
    Definition was = old.measure().definition("");
    loosening(was, is).forEach(how -> changes.add(LOOSENED, name, how));
    if (is.kind().compareTo(was.kind()) > 0) {
      tolerances.tell(
          new KnownMetric(
              old.key(),
              old.measure().role(),
              old.measure().counting(),
              is,
              old.value(),
              false,
              Optional.empty(),
              Optional.empty()),
          was);
    }
  }

  private static boolean readsTheSame(Read old, Read today) {
    Sample.Reading was = old.reading();
    Sample.Reading is = today.reading();
    return Double.compare(was.value(), is.value()) == 0
        && Objects.equals(was.ranks(), is.ranks())
        && is.resolution() <= was.resolution()
        && (was.ranks() == null || was.key().equals(is.key()))
        && old.field()
            .map(field -> today.field().filter(field::hasValuesOf).isPresent())
            .orElse(true);
  }

  /** A result is held in both directions, so it has no better one. */
  static Stream<String> loosening(Definition was, Definition is) {
    return Stream.of(
            is.kind().compareTo(was.kind()) < 0
                ? "kind " + was.kind() + " -> " + is.kind()
                : was.portable() && !is.portable() ? "the baseline holds on one testbed only" : "",
            is.kind() != Kind.RESULT && is.better() != was.better()
                ? "better " + Words.of(was.better()) + " -> " + Words.of(is.better())
                : "")
        .filter(how -> !how.isEmpty());
  }
}
