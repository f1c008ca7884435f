package dev.ranksum.experiment.side;

import dev.ranksum.collect.Collector;
import dev.ranksum.collect.Formats;
import dev.ranksum.experiment.share.CoreLease;
import dev.ranksum.experiment.share.Pinning;
import dev.ranksum.field.store.Archive;
import dev.ranksum.files.Text;
import dev.ranksum.input.Source;
import dev.ranksum.instrument.Wrapper;
import dev.ranksum.instrument.chain.Chains;
import dev.ranksum.instrument.chain.Link;
import dev.ranksum.launch.Gpus;
import dev.ranksum.launch.Launch;
import dev.ranksum.launch.Machine;
import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Step;
import dev.ranksum.launch.shell.StrictShell;
import dev.ranksum.launch.stage.BuildHost;
import dev.ranksum.launch.stage.RankStarter;
import dev.ranksum.launch.stage.Task;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.model.sample.Load;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Program;
import dev.ranksum.profile.reduce.Sample;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Numbers;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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

  private static final String AFTER = "the step \"after\"";

  final Case wanted;
  private final @Nullable Simulation simulation;
  private final CaseLog log;
  private final Aborts aborts;
  private final String command;
  private final Task repetition;
  private final Optional<Task> gpuSurvey;
  private final List<Collector> collectors;
  private final List<Untimed> untimed = new ArrayList<>();
  private final PlaceFinder places;
  private final Archive archive;
  private Optional<Launch> last = Optional.empty();

  Launches(
      CaseSteps steps,
      BuildHost host,
      Machine machine,
      @Nullable Simulation simulation,
      Archive archive,
      CaseLog log) {
    this.archive = archive;
    places = new PlaceFinder(steps, host);
    RankStarter starter = host.rankStarter();
    wanted = steps.wanted();
    this.simulation = simulation;
    this.log = log;
    aborts = Aborts.of(wanted.program(), steps.render(wanted.program().text()));
    UnaryOperator<String> simulated = simulation == null ? program -> program : simulation::command;
    List<Collector> all = wanted.collect().stream().map(Formats::configure).toList();
    collectors = new ArrayList<>(all);
    for (Chains.Chain chain : steps.chains().untimed()) {
      Link link = chain.links().get(0);
      List<Collector> own = all.stream().filter(one -> one.format().equals(link.format())).toList();
      if (link.is(Wrapper.Use.OWN_LAUNCH)
          && steps.chain().links().stream().noneMatch(one -> one.format().equals(link.format()))) {
        collectors.removeIf(one -> one.format().equals(link.format()));
      }
      CaseSteps alone = steps.with(chain);
      RankStarter.Command start =
          alone.command(starter, machine.launcher(), simulated, StrictShell::nested);
      Task task = task(alone, start, machine, own, link.wrapper().use().mostLaunches());
      untimed.add(
          new Untimed(
              link, task.asDispensable(link.is(Wrapper.Use.TO_EXPLAIN)), own, new ArrayList<>()));
    }
    RankStarter.Command start =
        steps.command(starter, machine.launcher(), simulated, StrictShell::nested);
    command = start.text();
    Step seekGpus = steps.inquiry(Gpus.SURVEY, Gpus.PATIENCE);
    gpuSurvey =
        wanted.gpusPerRank() == 0
            ? Optional.empty()
            : Optional.of(new Task(seekGpus, false, List.of(), 1).asDispensable(true));
    repetition = task(steps, start, machine, collectors, wanted.schedule().mostLaunches());
  }

  private Task task(
      CaseSteps steps,
      RankStarter.Command start,
      Machine machine,
      List<Collector> readers,
      int times) {
    List<Glob> files =
        Stream.of(
                readers.stream().map(Collector::files),
                Stream.ofNullable(simulation).map(Simulation::files),
                wanted.checks().stream().map(check -> check.files().stream().toList()))
            .flatMap(globs -> globs)
            .flatMap(List::stream)
            .toList();
    Step launch = steps.launch(start.text(), machine.launcher());
    return new Task(
        aborts.madeToShow(launch), steps.after(), start.outsideImage(), files, times, false);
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

    /** A launch that is not measured. */
    public void warmUp() throws IOException {
      launch(launcher, repetition, "the warm-up");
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
      Untimed own =
          untimed.stream().filter(one -> one.link().equals(link)).findFirst().orElseThrow();
      while (own.taken().size() < number) {
        own.taken().add(launchAlone(launcher, own));
      }
      return own.taken().get(number - 1);
    }

    /** Launches the side, and reads its profiles. The number is for messages. */
    public Repetition measure(int number) throws IOException {
      recordTrace();
      String what = wanted.schedule().max() == 1 ? "the launch" : "repetition " + number;
      Launch launch = launch(launcher, repetition, what);
      List<Sample> samples = read(collectors, launch);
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
      Launch launch = launch(launcher, repetition, "the launch");
      List<Optional<Sample>> samples = new ArrayList<>();
      for (Collector collector : collectors) {
        try {
          samples.add(Optional.of(read(List.of(collector), launch).get(0)));
        } catch (CaseFailure unreadable) {
          samples.add(Optional.empty());
        }
      }
      return samples;
    }
  }

  private List<Sample> launchAlone(Task.Launcher launcher, Untimed own) throws IOException {
    String what = "the launch with " + own.link().wrapper().title();
    Launch launch;
    try {
      launch = launch(launcher, own.task(), what);
    } catch (CaseFailure e) {
      Optional<String> advice =
          last.filter(one -> one.outcome().timedOut()).flatMap(one -> own.link().adviceOnTimeout());
      String limit =
          Numbers.quantity(own.task().step().timeout().toMillis() / 1e3, Unit.SECONDS, 6);
      throw advice.isPresent()
          ? new CaseFailure(what + " timed out after " + limit + ". " + advice.get(), e)
          : e;
    }
    List<Sample> samples = new ArrayList<>();
    for (Sample sample : read(own.collectors(), launch)) {
      samples.add(
          own.taken().isEmpty()
              ? sample.with(places.resolve(sample.located()))
              : sample.with(List.of()));
    }
    return samples;
  }

  void logLast() throws IOException {
    if (last.isPresent()) {
      log.add("the last launch", last.get().outcome());
      if (last.get().after().isPresent()) {
        log.add(AFTER, last.get().after().get());
      }
    }
  }

  private Launch launch(Task.Launcher launcher, Task task, String what) throws IOException {
    last = Optional.empty();
    Launch launch = launcher.launch(task);
    Outcome outcome = launch.outcome();
    last = Optional.of(launch);
    try {
      FailureCause.requireSuccess(outcome, what, task.step().timeout());
    } catch (CaseFailure e) {
      throw explained(e, launch);
    }
    aborts.requireNone(outcome, what);
    if (simulation != null) {
      Simulation.requireFinished(outcome);
    }
    if (launch.after().isPresent()) {
      FailureCause.requireSuccess(launch.after().get(), AFTER, task.step().timeout());
    }
    Checks.verify(wanted.checks(), launch);
    return launch;
  }

  /** Adds what the files of a failed launch tell. */
  private CaseFailure explained(CaseFailure failure, Launch launch) throws IOException {
    for (Collector collector :
        Stream.concat(
                collectors.stream(), untimed.stream().flatMap(own -> own.collectors().stream()))
            .toList()) {
      Optional<String> why =
          collector.whyFailed(written(collector, launch), launch.outcome().timedOut());
      if (why.isPresent()) {
        return new CaseFailure(
            failure.getMessage().replaceFirst("\\.?$", ". ") + why.get(), failure);
      }
    }
    return failure;
  }

  private static List<Source> written(Collector collector, Launch launch) {
    return launch.written().entrySet().stream()
        .filter(file -> collector.files().stream().anyMatch(glob -> glob.covers(file.getKey())))
        .map(file -> new Source(file.getValue(), file.getKey()))
        .toList();
  }

  private List<Sample> read(List<Collector> readers, Launch launch) throws IOException {
    int ranks = wanted.program() instanceof Program.Mpi mpi ? mpi.placement().ranks() : 0;
    List<Sample> samples = new ArrayList<>();
    for (Collector collector : readers) {
      samples.add(collector.sample(sources(collector, launch), ranks, archive));
    }
    return samples;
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
