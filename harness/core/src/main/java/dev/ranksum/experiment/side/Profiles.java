package dev.ranksum.experiment.side;

import dev.ranksum.collect.Collector;
import dev.ranksum.field.store.Archive;
import dev.ranksum.input.Source;
import dev.ranksum.instrument.chain.Link;
import dev.ranksum.instrument.registry.Instruments;
import dev.ranksum.launch.Launch;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.LaunchFailure;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Program;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.reduce.Sample;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.IOUnaryOperator;

/** Has the collectors read what a launch has printed and written. */
record Profiles(Case wanted, Archive archive) {
  private static final int MOST_DEFECTS = 5;

  List<Sample> read(List<Collector> readers, Launch launch) throws IOException {
    return read(readers, launch, failure -> failure);
  }

  /** With {@code explain} telling why an instrument has no whole record. */
  List<Sample> read(List<Collector> readers, Launch launch, IOUnaryOperator<CaseFailure> explain)
      throws IOException {
    int ranks = wanted.program() instanceof Program.Mpi mpi ? mpi.placement().ranks() : 0;
    List<Sample> samples = new ArrayList<>();
    for (Collector collector : readers) {
      boolean isInstrument = Instruments.named(collector.format()).isPresent();
      // A test may have no MPI, or abort on purpose. If its baseline has the metrics, their loss is
      // red.
      boolean optional = wanted.test().isPresent() && isInstrument;
      try {
        if (!optional || !written(collector, launch).isEmpty()) {
          samples.add(collector.sample(sources(collector, launch), ranks, archive));
        }
      } catch (CaseFailure e) {
        if (!optional) {
          throw isInstrument ? explain.apply(e) : e;
        }
        samples.add(unmeasured(collector.format(), explain.apply(e)));
      }
    }
    return samples;
  }

  /** Hands a sink what a launch has written, which may have failed before its end. */
  static void readAsFarAsItGoes(Collector collector, Launch launch, Sink sink) throws IOException {
    try {
      collector.read(written(collector, launch), sink);
    } catch (CaseFailure e) {
      if (launch.outcome().succeeded()) {
        sink.note("a launch in another order was not followed to its end: " + e.getMessage());
      }
    }
  }

  static Sample unmeasured(String format, CaseFailure cause) {
    return Sample.warning(
        format,
        "\"" + format + "\" measures nothing in it: " + Words.clause(cause.getMessage()) + ".");
  }

  /** Adds what the files of a failed launch tell. */
  static LaunchFailure explained(LaunchFailure failure, List<Collector> readers, Launch launch)
      throws IOException {
    for (Collector collector : readers) {
      Optional<String> why =
          collector.whyFailed(written(collector, launch), launch.outcome().timedOut());
      if (why.isPresent()) {
        return failure.saying(
            failure.getMessage().replace(FailureCause.MORE_TIME, "").replaceFirst("\\.?$", ". ")
                + why.get());
      }
    }
    return failure;
  }

  /** Adds the defects that an instrument has found in a launch, as far as that has come. */
  LaunchFailure withDefects(
      LaunchFailure failure, Link link, List<Collector> readers, Launch launch, PlaceFinder places)
      throws IOException {
    List<String> found = new ArrayList<>();
    try {
      for (Sample sample : read(readers, launch)) {
        found.addAll(places.resolve(sample.defects()).sentences());
      }
    } catch (CaseFailure unreadable) {
      return failure;
    }
    return withDefects(failure, link, found);
  }

  static LaunchFailure withDefects(LaunchFailure failure, Link link, List<String> found) {
    return found.isEmpty()
        ? failure
        : failure.saying(
            Words.clause(failure.getMessage())
                + ". Findings of "
                + link.wrapper().title()
                + ": "
                + String.join(". ", found.subList(0, Math.min(found.size(), MOST_DEFECTS)))
                + (found.size() > MOST_DEFECTS
                    ? ". And " + Words.count(found.size() - MOST_DEFECTS, "more finding")
                    : "")
                + ".");
  }

  private static List<Source> written(Collector collector, Launch launch) {
    return launch.written().entrySet().stream()
        .filter(file -> collector.files().stream().anyMatch(glob -> glob.covers(file.getKey())))
        .map(file -> new Source(file.getValue(), file.getKey()))
        .toList();
  }

  private static List<Source> sources(Collector collector, Launch launch) throws IOException {
    if (collector.files().isEmpty()) {
      if (Files.size(launch.outcome().stdout()) == 0) {
        throw new CaseFailure(
            "there is no output for the "
                + collector.format()
                + " collector to read. If the program writes to a file, name it under \"files\"; if to standard error, add 2>&1.");
      }
      return List.of(new Source(launch.outcome().stdout(), "standard output"));
    }
    List<Source> sources = written(collector, launch);
    if (sources.isEmpty()) {
      throw new CaseFailure(collector.absence());
    }
    return sources;
  }
}
