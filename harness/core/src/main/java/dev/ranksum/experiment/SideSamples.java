package dev.ranksum.experiment;

import static java.util.stream.Collectors.toCollection;

import dev.ranksum.experiment.side.Repeater;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.profile.reduce.Sample;
import dev.ranksum.profile.reduce.Samples;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** One side, and the samples that have been taken of it. */
final class SideSamples {
  private final Repeater side;

  private Samples samples = new Samples();

  /** Those of the launches that an instrument had to itself. */
  private final Samples counted = new Samples();

  SideSamples(Repeater side) {
    this.side = side;
  }

  Repeater side() {
    return side;
  }

  Samples samples() {
    return samples;
  }

  Samples counted() {
    return counted;
  }

  void dropRepetitions() {
    samples = new Samples();
  }

  Measured measured() {
    return samples.measured().and(counted.measured());
  }

  /** Has the instruments that need a launch of their own count once more. */
  void count() throws IOException {
    counted.add(side.count(counted.repetitions() + 1));
  }

  /** Finds where the counts of the repetitions arise. Returns whether anything was found. */
  boolean locate() throws IOException {
    List<Sample> found = side.locate();
    found.forEach(samples::explainBy);
    return !found.isEmpty();
  }

  List<String> leftOut() {
    return Stream.concat(samples.leftOut().stream(), counted.leftOut().stream())
        .distinct()
        .toList();
  }

  Set<String> notes() {
    return Stream.concat(samples.notes().stream(), counted.notes().stream())
        .collect(toCollection(LinkedHashSet::new));
  }
}
