package dev.ranksum.experiment.side;

import static java.util.Objects.requireNonNull;

import dev.ranksum.instrument.probe.Probe;
import dev.ranksum.launch.Launch;
import dev.ranksum.launch.Machine;
import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Step;
import dev.ranksum.launch.Workplace;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.metric.Load;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Program;
import dev.ranksum.profile.collect.Collector;
import dev.ranksum.profile.collect.Formats;
import dev.ranksum.profile.input.Source;
import dev.ranksum.profile.reduce.Sample;
import dev.ranksum.text.Glob;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Launches a case that is built, and reads each launch's profiles. */
public final class Repeater {
  private final Case wanted;
  private final Workplace place;
  private final String command;
  private final Step step;
  private final List<Collector> collectors;
  private final List<Glob> files;
  private final @Nullable Simulation simulation;
  private final CaseLog log;
  private @Nullable Outcome last;

  Repeater(
      Case wanted, Workplace place, Machine machine, @Nullable Simulation simulation, CaseLog log)
      throws IOException {
    this.simulation = simulation;
    this.log = log;
    this.wanted = wanted;
    this.place = place;
    collectors = wanted.collect().stream().map(Formats::configure).toList();
    files =
        Stream.concat(
                collectors.stream().map(Collector::files),
                Stream.ofNullable(simulation).map(Simulation::files))
            .flatMap(List::stream)
            .toList();
    String text = wanted.program().text().render(place.places(wanted));
    command =
        wanted.program() instanceof Program.Mpi mpi
            ? place.mpiCommand(
                requireNonNull(machine.launcher()),
                mpi,
                Probe.of(wanted).map(probe -> probe.around(text, place)).orElse(text),
                CaseBuilder.ownEnvironment(wanted, place).keySet())
            : simulation != null ? simulation.command(text) : text;
    Step plain =
        new Step(
            wanted.site().setup(),
            command,
            CaseBuilder.environment(wanted, place),
            wanted.schedule().timeout());
    step =
        wanted.program() instanceof Program.Plain
            ? plain
            : Step.strict(plain.setup(), command, plain.env(), plain.timeout());
    if (simulation != null) {
      simulation.announce(place);
    }
    place.expect(step, files, wanted.schedule().mostLaunches());
  }

  public String command() {
    return command;
  }

  /** A launch that must succeed, and is not measured. */
  public Launch warmUp() throws IOException {
    return launch("the warm-up");
  }

  /** What one launch gave, and what else the machine did meanwhile. */
  public record Repetition(List<Sample> samples, Load load) {}

  public Repetition measure(int repetition) throws IOException {
    if (simulation != null) {
      simulation.record(place, log);
    }
    Launch launch =
        launch(wanted.schedule().max() == 1 ? "the launch" : "repetition " + repetition);
    List<Sample> samples = new ArrayList<>();
    int ranks = wanted.program() instanceof Program.Mpi mpi ? mpi.placement().ranks() : 0;
    for (Collector collector : collectors) {
      samples.add(collector.sample(sources(collector, launch), ranks));
    }
    if (simulation != null) {
      samples.add(simulation.sample(launch));
      return new Repetition(samples, Load.UNKNOWN);
    }
    samples.add(Sample.wallTime(launch.outcome().seconds(), collectors.isEmpty()));
    return new Repetition(samples, launch.outcome().load());
  }

  public void logLastLaunch() throws IOException {
    if (last != null) {
      log.add("the last launch", last);
    }
  }

  private Launch launch(String what) throws IOException {
    last = null;
    Launch launch = place.launch(step, files);
    Outcome outcome = launch.outcome();
    last = outcome;
    CaseBuilder.requireSuccess(outcome, what, step.timeout());
    if (simulation != null) {
      Simulation.requireFinished(outcome);
    }
    Checks.verify(wanted.checks(), stdout(outcome), new Source(outcome.stderr(), "standard error"));
    return launch;
  }

  private static List<Source> sources(Collector collector, Launch launch) throws IOException {
    if (collector.files().isEmpty()) {
      if (Files.size(launch.outcome().stdout()) == 0) {
        throw new CaseFailure(
            "there is no output for the "
                + collector.format()
                + " collector to read. If the program writes to a file, name it under \"files\"; if to standard error, add 2>&1.");
      }
      return List.of(stdout(launch.outcome()));
    }
    List<Source> sources =
        launch.written().entrySet().stream()
            .filter(
                file ->
                    collector.files().stream()
                        .anyMatch(glob -> Launch.isWanted(glob, file.getKey())))
            .map(file -> new Source(file.getValue(), file.getKey()))
            .toList();
    if (sources.isEmpty()) {
      throw new CaseFailure(collector.absence());
    }
    return sources;
  }

  private static Source stdout(Outcome outcome) {
    return new Source(outcome.stdout(), "standard output");
  }
}
