package dev.ranksum.experiment.side;

import dev.ranksum.collect.Collector;
import dev.ranksum.collect.Formats;
import dev.ranksum.experiment.diagnosis.Diagnosis;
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
import dev.ranksum.launch.shell.StrictShell;
import dev.ranksum.launch.stage.BuildHost;
import dev.ranksum.launch.stage.RankStarter;
import dev.ranksum.launch.stage.Task;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.LaunchFailure;
import dev.ranksum.model.sample.Load;
import dev.ranksum.model.spec.Case;
import dev.ranksum.profile.code.DefectReport;
import dev.ranksum.profile.code.FoundDefects;
import dev.ranksum.profile.reduce.Sample;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Words;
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

/** All that a side launches, and how each launch is checked and read. */
public final class Launches {
  /** What one launch gave, and what else the machine did meanwhile. */
  public record Repetition(List<Sample> samples, Load load) {}

  /** The launch of an instrument that is not timed, and what each time has given. */
  private record Untimed(
      Link link, Task task, List<Collector> collectors, List<List<Sample>> taken) {}

  final Case wanted;
  private final @Nullable Simulation simulation;
  private final CaseLog log;
  private final LaunchRules rules;
  private final String command;
  private final boolean instrumented;
  private final Task repetition;
  private final Optional<Task> gpuSurvey;
  private final List<Collector> collectors;
  private final List<Untimed> untimed = new ArrayList<>();
  private final PlaceFinder places;
  private final Profiles profiles;
  private final List<String> retried = new ArrayList<>();
  private double quickest = Double.POSITIVE_INFINITY;
  private Optional<Launch> last = Optional.empty();

  /** Of the last launch, if that has failed. */
  private Diagnosis diagnosis = Diagnosis.NONE;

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
      CaseSteps alone = steps.with(chain);
      RankStarter.Command start =
          alone.command(starter, machine.launcher(), simulated, StrictShell::nested);
      Task task =
          task(
                  alone,
                  start,
                  machine,
                  own,
                  !link.is(Wrapper.Use.TO_EXPLAIN),
                  link.wrapper().use().mostLaunches())
              .withDefaults(reorders ? Reordered.patienceWithin(wanted.timeout()) : Map.of());
      untimed.add(
          new Untimed(
              link, task.asDispensable(link.is(Wrapper.Use.TO_EXPLAIN)), own, new ArrayList<>()));
    }
    RankStarter.Command start =
        steps.command(starter, machine.launcher(), simulated, StrictShell::nested);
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

  String command() {
    return command;
  }

  List<Task> tasks() {
    return Stream.of(
            gpuSurvey.stream(),
            Stream.ofNullable(simulation).flatMap(simulated -> simulated.recording().stream()),
            untimed.stream().map(Untimed::task),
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
        launch(launcher, repetition, false, "the warm-up");
      } catch (LaunchFailure e) {
        throw checkedAgain(launcher, e);
      }
    }

    /** The files of a simulated program's time-independent trace; none for any other program. */
    public List<Source> recordTrace() throws IOException {
      return simulation == null ? List.of() : simulation.record(launcher, log);
    }

    /** The wrappers that have a launch to themselves. */
    public List<Link> untimed(Wrapper.Use use) {
      return untimed.stream().map(Untimed::link).filter(link -> link.is(use)).toList();
    }

    /** What one of those gives in its launch of some number, from 1. Each is made once. */
    public List<Sample> launchUntimed(Link link, int number) throws IOException {
      Untimed own = untimedOf(link);
      while (own.taken().size() < number) {
        own.taken().add(launchAlone(launcher, own));
      }
      return own.taken().get(number - 1);
    }

    /**
     * Launches the side in another order. That it fails is a finding, and so does not throw.
     *
     * @param sources those of the answers
     */
    public Reordered launchReordered(Link link, Set<String> sources) throws IOException {
      Untimed own = untimedOf(link);
      List<Collector> readers =
          own.collectors().stream().filter(one -> sources.contains(one.source())).toList();
      List<Sample> answers = new ArrayList<>();
      Optional<String> failure = Optional.empty();
      try {
        Launch launch = launch(launcher, own.task(), true, "the launch");
        LaunchRules.failingAs(
            LaunchFailure.Ending.WRONG, () -> answers.addAll(profiles.read(readers, launch)));
      } catch (LaunchFailure e) {
        failure = Optional.of(Words.clause(e.getMessage()));
      }
      log("the launch with " + link.wrapper().title());
      Reordered.Told told = new Reordered.Told();
      for (Collector collector : own.collectors()) {
        if (collector.format().equals(link.format())) {
          Profiles.readAsFarAsItGoes(collector, last.orElseThrow(), told);
        }
      }
      last = Optional.empty();
      return told.with(answers, failure);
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
        throw checkedAgain(launcher, e);
      }
    }

    private Repetition launchAndRead(int number) throws IOException {
      recordTrace();
      String what = wanted.schedule().max() == 1 ? "the launch" : "repetition " + number;
      Launch launch = launch(launcher, repetition, false, what);
      quickest = Math.min(quickest, launch.outcome().seconds());
      List<Sample> samples = new ArrayList<>(rules.samples());
      LaunchRules.failingAs(
          LaunchFailure.Ending.WRONG, () -> samples.addAll(profiles.read(collectors, launch)));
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
      Launch launch = launch(launcher, repetition, false, "the launch");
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

  /**
   * A repetition that has failed is made again with each quick instrument, to find a cause. A slow
   * one tells what it has found before.
   */
  private LaunchFailure checkedAgain(Task.Launcher launcher, LaunchFailure failure)
      throws IOException {
    if (failure.ending() == LaunchFailure.Ending.SKIPPED
        || last.filter(failed -> !failed.outcome().timedOut()).isEmpty()) {
      return failure;
    }
    LaunchFailure told = failure;
    for (Untimed own : untimed) {
      if (own.link().instrument().isQuick() && own.link().is(Wrapper.Use.OWN_LAUNCH)) {
        logLast();
        last = Optional.empty();
        told = withDefects(told, own, launcher.launch(own.task()));
      } else {
        List<String> earlier =
            own.taken().stream()
                .flatMap(List::stream)
                .flatMap(sample -> sample.defects().sentences().stream())
                .toList();
        told = Profiles.withDefects(told, own.link(), earlier);
      }
    }
    return told;
  }

  private LaunchFailure withDefects(LaunchFailure failure, Untimed own, Launch launch)
      throws IOException {
    return own.link().instrument().isQuick()
        ? profiles.withDefects(failure, own.link(), own.collectors(), launch, places)
        : failure;
  }

  private Untimed untimedOf(Link link) {
    return untimed.stream().filter(one -> one.link().equals(link)).findFirst().orElseThrow();
  }

  private List<Sample> launchAlone(Task.Launcher launcher, Untimed own) throws IOException {
    String what = "the launch with " + own.link().wrapper().title();
    Launch launch;
    try {
      launch = launch(launcher, own.task(), own.link().is(Wrapper.Use.OWN_LAUNCH), what);
    } catch (LaunchFailure e) {
      if (wanted.test().isPresent()) {
        // The test has passed without this instrument.
        Launch failed = last.orElseThrow();
        log(what);
        last = Optional.empty();
        // A defect may be why it failed. Nothing else of such a launch counts.
        FoundDefects found =
            profiles.read(own.collectors(), failed).stream()
                .map(Sample::defects)
                .findFirst()
                .orElse(FoundDefects.NONE);
        return List.of(
            Profiles.unmeasured(own.link().format(), new CaseFailure("under it, " + e.getMessage()))
                .with(List.of(), places.resolve(found)));
      }
      throw own.link()
          .adviceOnTimeout()
          .map(advice -> e.saying(e.getMessage().replace(FailureCause.MORE_TIME, " " + advice)))
          .orElse(withDefects(e, own, last.orElseThrow()));
    }
    List<Sample> samples = new ArrayList<>();
    for (Sample sample : profiles.read(own.collectors(), launch)) {
      samples.add(
          sample.with(
              own.taken().isEmpty() ? places.resolve(sample.located()) : List.of(),
              places.resolve(sample.defects())));
    }
    return samples;
  }

  void logLast() throws IOException {
    if (last.isPresent()) {
      log("the last launch");
      if (last.get().after().isPresent()) {
        log.add(CommandRules.AFTER, last.get().after().get());
      }
    }
  }

  private void log(String title) throws IOException {
    log.add(title, last.orElseThrow().outcome());
    log.add(title, diagnosis);
  }

  /** A launch that stops is tried again as the case allows. A wrong answer never is. */
  private Launch launch(Task.Launcher launcher, Task task, boolean slowed, String what)
      throws IOException {
    for (int tries = 1; ; tries++) {
      last = Optional.empty();
      Launch launch = launcher.launch(task);
      last = Optional.of(launch);
      diagnosis = Diagnosis.NONE;
      FailureCause cause =
          new FailureCause(launch.outcome(), Diagnosis.of(launch.written(), places));
      try {
        rules.requirePass(launch, cause, slowed, what);
        LaunchRules.failingAs(
            LaunchFailure.Ending.WRONG, () -> Checks.verify(wanted.checks(), launch));
        return launch;
      } catch (LaunchFailure e) {
        if (e.ending() != LaunchFailure.Ending.STOPPED) {
          throw e;
        }
        diagnosis = cause.ranks();
        if (tries > wanted.expected().retries()) {
          throw explained(cause.diagnosed(e, places), launch, tries);
        }
        LaunchRules.failingAs(
            LaunchFailure.Ending.WRONG, () -> Checks.verifyAbsences(wanted.checks(), launch));
        log(what + ", which is tried again");
        retried.add(e.getMessage());
      }
    }
  }

  private LaunchFailure explained(LaunchFailure failure, Launch launch, int tries)
      throws IOException {
    LaunchFailure told =
        Profiles.explained(
            failure,
            Stream.concat(
                    collectors.stream(), untimed.stream().flatMap(own -> own.collectors().stream()))
                .toList(),
            launch);
    return tries == 1
        ? told
        : told.saying(Words.clause(told.getMessage()) + " (tried " + tries + " times)");
  }

  /** How each launch failed that was tried again. */
  List<String> retried() {
    return List.copyOf(retried);
  }
}
