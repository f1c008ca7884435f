package dev.ranksum.experiment.side;

import dev.ranksum.collect.Collector;
import dev.ranksum.collect.Formats;
import dev.ranksum.experiment.diagnosis.Diagnosis;
import dev.ranksum.experiment.race.Reordered;
import dev.ranksum.experiment.reach.Workbench;
import dev.ranksum.experiment.share.CoreLease;
import dev.ranksum.experiment.share.Pinning;
import dev.ranksum.field.store.Archive;
import dev.ranksum.files.Text;
import dev.ranksum.input.Source;
import dev.ranksum.instrument.Wrapper;
import dev.ranksum.instrument.chain.Chains;
import dev.ranksum.instrument.chain.Link;
import dev.ranksum.instrument.registry.Instruments;
import dev.ranksum.launch.Gpus;
import dev.ranksum.launch.Launch;
import dev.ranksum.launch.Machine;
import dev.ranksum.launch.Step;
import dev.ranksum.launch.stage.BuildHost;
import dev.ranksum.launch.stage.RankStarter;
import dev.ranksum.launch.stage.Task;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.LaunchFailure;
import dev.ranksum.model.sample.Load;
import dev.ranksum.model.spec.Case;
import dev.ranksum.profile.code.DefectReport;
import dev.ranksum.profile.code.Executed;
import dev.ranksum.profile.code.FoundDefects;
import dev.ranksum.profile.reduce.Sample;
import dev.ranksum.text.Glob;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that a side launches, and how its repetitions are read. */
public final class Launches {
  /** What one launch gave, and what else the machine did meanwhile. */
  public record Repetition(List<Sample> samples, Load load) {}

  final Case wanted;
  private final @Nullable Simulation simulation;
  private final CaseLog log;
  private final Attempts attempts;
  private final LaunchRules rules;
  private final String command;
  private final boolean instrumented;
  private final Task repetition;
  private final Optional<Task> gpuSurvey;
  private final List<Collector> collectors;
  private final UntimedLaunches alone;
  private final PlaceFinder places;
  private final Profiles profiles;

  private double quickest = Double.POSITIVE_INFINITY;

  Launches(
      CaseSteps steps,
      BuildHost host,
      Machine machine,
      @Nullable Simulation simulation,
      Archive archive,
      CaseLog log) {
    profiles = new Profiles(steps.wanted(), archive);
    places = new PlaceFinder(steps, host);
    RankStarter starter = host.rankStarter();
    wanted = steps.wanted();
    this.simulation = simulation;
    this.log = log;
    rules =
        wanted
            .test()
            .<LaunchRules>map(test -> new TestRules(steps, test))
            .orElseGet(() -> new CommandRules(steps));
    UnaryOperator<String> simulated = simulation == null ? program -> program : simulation::command;
    List<Collector> all = wanted.collect().stream().map(Formats::configure).toList();
    collectors = new ArrayList<>(all);
    attempts = new Attempts(wanted, rules, all, places, log);
    alone = new UntimedLaunches(wanted, attempts, profiles, places);
    for (Chains.Chain chain : steps.chains().untimed()) {
      Link link = chain.links().get(0);
      boolean reorders = link.is(Wrapper.Use.IN_ANOTHER_ORDER);
      List<Collector> own =
          all.stream()
              .filter(
                  one ->
                      one.format().equals(link.format())
                          || (reorders && Instruments.named(one.format()).isEmpty()))
              .toList();
      if (link.is(Wrapper.Use.OWN_LAUNCH)
          && steps.chain().links().stream().noneMatch(one -> one.format().equals(link.format()))) {
        collectors.removeIf(one -> one.format().equals(link.format()));
      }
      CaseSteps wrapped = steps.with(chain);
      RankStarter.Command start =
          wrapped.command(starter, machine.launcher(), simulated, steps::nested);
      Task task =
          task(
                  wrapped,
                  start,
                  machine,
                  own,
                  !link.is(Wrapper.Use.TO_EXPLAIN),
                  link.wrapper().use().mostLaunches())
              .withDefaults(reorders ? Reordered.patienceWithin(wanted.timeout()) : Map.of());
      alone.add(link, task.asDispensable(link.is(Wrapper.Use.TO_EXPLAIN)), own);
    }
    RankStarter.Command start =
        steps.command(starter, machine.launcher(), simulated, steps::nested);
    command = start.text();
    instrumented = !steps.chain().links().isEmpty();
    Step seekGpus = steps.inquiry(Gpus.SURVEY, Gpus.PATIENCE);
    gpuSurvey =
        wanted.gpusPerRank() == 0
            ? Optional.empty()
            : Optional.of(new Task(seekGpus, false, List.of(), 1).asDispensable(true));
    repetition = task(steps, start, machine, collectors, false, wanted.schedule().mostLaunches());
  }

  private Task task(
      CaseSteps steps,
      RankStarter.Command start,
      Machine machine,
      List<Collector> readers,
      boolean slowed,
      int times) {
    List<Glob> files =
        Stream.of(
                readers.stream().map(Collector::files),
                Stream.ofNullable(simulation).map(Simulation::files),
                steps.chain().path().map(unused -> List.of(Diagnosis.FILES)).stream(),
                wanted.checks().stream().map(check -> check.files().stream().toList()))
            .flatMap(globs -> globs)
            .flatMap(List::stream)
            .toList();
    return rules.task(
        new LaunchRules.Request(steps, start, slowed, files, times + wanted.expected().retries()),
        machine.launcher());
  }

  /** Files that the launches need and the build must not see. */
  List<Case.Input> additions(Path scratch) throws IOException {
    return simulation == null ? rules.additions(scratch) : List.of(simulation.input());
  }

  Optional<Executed> executed() {
    return alone.executed();
  }

  Workbench workbench() {
    return places.workbench();
  }

  Attempts attempts() {
    return attempts;
  }

  String command() {
    return command;
  }

  List<Task> tasks() {
    return Stream.of(
            gpuSurvey.stream(),
            Stream.ofNullable(simulation).flatMap(simulated -> simulated.recording().stream()),
            alone.tasks(),
            Stream.of(repetition))
        .flatMap(tasks -> tasks)
        .toList();
  }

  /**
   * Looks for GPUs just as the program is launched: on its node, in its image, after its setup.
   * Empty if the case asks for none.
   */
  Optional<Gpus> findGpus(Task.Launcher launcher) throws IOException {
    return gpuSurvey.isEmpty()
        ? Optional.empty()
        : Optional.of(Gpus.parse(Text.read(launcher.launch(gpuSurvey.get()).outcome().stdout())));
  }

  /**
   * Launches the side on the machine that it occupies. A launch that fails throws {@code
   * CaseFailure}.
   */
  public final class Repeater {
    private final Machine machine;
    private final Task.Launcher launcher;

    Repeater(Machine machine, Task.Launcher launcher) {
      this.machine = machine;
      this.launcher = launcher;
    }

    public Case wanted() {
      return wanted;
    }

    /** The side's own tools, on the processors that it is launched on. */
    public Machine machine() {
      return machine;
    }

    /** The same side, whose ranks are not pinned while it shares the machine. */
    public Repeater leasing(CoreLease lease) {
      return new Repeater(
          machine,
          task ->
              launcher.launch(
                  lease.isShared() ? task.withDefaults(Pinning.lifted(wanted, machine)) : task));
    }

    /** Whether an instrument is part of each repetition. */
    public boolean isInstrumented() {
      return instrumented;
    }

    /** The seconds of its shortest repetition so far. */
    public double quickest() {
      return quickest;
    }

    /** A launch that is not measured. */
    public void warmUp() throws IOException {
      try {
        attempts.launch(launcher, repetition, false, "the warm-up");
      } catch (LaunchFailure e) {
        throw alone.checkedAgain(launcher, e);
      }
    }

    /** Whether the side has passed no launch so far, and passes none of some more. */
    public boolean neverPasses(int more) throws IOException {
      for (int i = 0; i < more && !attempts.hasPassed(); i++) {
        try {
          attempts.launch(launcher, repetition, false, "the launch");
        } catch (LaunchFailure again) { // That is what is asked.
        } catch (CaseFailure unjudged) {
          return false;
        }
      }
      return !attempts.hasPassed();
    }

    /** The files of a simulated program's time-independent trace; none for any other program. */
    public List<Source> recordTrace() throws IOException {
      return simulation == null ? List.of() : simulation.record(launcher, log);
    }

    /** The wrappers that have a launch to themselves. */
    public List<Link> untimed(Wrapper.Use use) {
      return alone.links().filter(link -> link.is(use)).toList();
    }

    /** What one of those gives in its launch of some number, from 1. Each is made once. */
    public List<Sample> launchUntimed(Link link, int number) throws IOException {
      return alone.samples(launcher, link, number);
    }

    /**
     * Launches the side in another order. That it fails is a finding, and so does not throw.
     *
     * @param sources those of the answers
     */
    public Reordered launchReordered(Link link, Set<String> sources) throws IOException {
      return alone.reordered(launcher, link, sources);
    }

    /** Makes the launch that tells the lines of Python, unless they are known or none has run. */
    public void tracePython() throws IOException {
      alone.tracePython(launcher);
    }

    /** Defects that no single launch shows, with their lines. */
    public Sample located(String format, List<DefectReport> defects) throws IOException {
      return Sample.of(format, places.resolve(new FoundDefects(defects, Map.of())));
    }

    /** Launches the side, and reads its profiles. The number is for messages. */
    public Repetition measure(int number) throws IOException {
      try {
        return launchAndRead(number);
      } catch (LaunchFailure e) {
        throw alone.checkedAgain(launcher, e);
      }
    }

    private Repetition launchAndRead(int number) throws IOException {
      recordTrace();
      String what = wanted.schedule().max() == 1 ? "the launch" : "repetition " + number;
      Launch launch = attempts.launch(launcher, repetition, false, what);
      quickest = Math.min(quickest, launch.outcome().seconds());
      List<Sample> samples = new ArrayList<>(rules.samples());
      LaunchRules.failingAs(
          LaunchFailure.Ending.WRONG,
          () ->
              samples.addAll(
                  profiles.read(collectors, launch, e -> attempts.unreadable(e, launch, what))));
      if (simulation != null) {
        samples.add(simulation.sample(launch));
        return new Repetition(samples, Load.UNKNOWN);
      }
      samples.add(Sample.wallTime(launch.outcome().seconds(), wanted.collect().isEmpty()));
      return new Repetition(samples, launch.outcome().load());
    }

    /** Launches the side. A collector that cannot read the launch gives nothing. */
    public List<Optional<Sample>> readByEachCollector() throws IOException {
      recordTrace();
      Launch launch = attempts.launch(launcher, repetition, false, "the launch");
      List<Optional<Sample>> samples = new ArrayList<>();
      for (Collector collector : collectors) {
        try {
          samples.add(profiles.read(List.of(collector), launch).stream().findFirst());
        } catch (CaseFailure unreadable) {
          samples.add(Optional.empty());
        }
      }
      return samples;
    }
  }
}
