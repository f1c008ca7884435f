package dev.ranksum.experiment.side;

import dev.ranksum.instrument.chain.Chains;
import dev.ranksum.launch.Machine;
import dev.ranksum.launch.MpiLauncher;
import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Step;
import dev.ranksum.launch.runtimes.Runtimes;
import dev.ranksum.launch.stage.BuildHost;
import dev.ranksum.launch.stage.BuiltFolder;
import dev.ranksum.launch.stage.SharedBuilds;
import dev.ranksum.launch.stage.StagedFolder;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.LateText;
import dev.ranksum.model.spec.Program;
import dev.ranksum.model.spec.Suite;
import dev.ranksum.model.spec.SuiteTest;
import dev.ranksum.suite.TestListing;
import dev.ranksum.suite.TestRunner;
import dev.ranksum.suite.TestScript;
import dev.ranksum.suite.registry.TestRunners;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.io.function.IORunnable;

/**
 * One revision of a case, whose tools are known and that can be built. Closing it ends its later
 * stages too.
 *
 * @param machine where it is built. {@link Launches.Repeater#machine} is where it is launched
 */
public record Side(
    CaseSteps steps,
    BuildHost host,
    Machine machine,
    Path scratch,
    CaseLog log,
    SideFactory factory)
    implements Closeable {
  private static final Duration LISTING_TIMEOUT = Duration.ofMinutes(10);
  private static final int MOST_RANKS_ON_LOGIN_NODE = 8;
  private static final Set<MpiLauncher.Family> START_WITHOUT_A_JOB =
      Set.of(MpiLauncher.Family.OPEN_MPI, MpiLauncher.Family.MPICH, MpiLauncher.Family.INTEL_MPI);

  /**
   * Makes the shared builds that no case has made yet, copies the inputs, and runs the case's own
   * build.
   *
   * @throws CaseFailure if a required program is missing, or a build fails
   */
  public BuiltSide build(Consumer<String> progress) throws IOException {
    Case wanted = steps.wanted();
    requireTools();
    if (wanted.awaitsListing()) {
      // Only a suite whose listing has failed gets here, and fails again with the cause.
      listTests(progress);
      throw new CaseFailure("its tests could not be listed at first. Run again.");
    }
    // A bad trace or platform is found before the wait for a build.
    Simulation simulation =
        wanted.program() instanceof Program.Simulated program
            ? new Simulation(steps, program, machine, scratch)
            : null;
    SharedBuilds shared = makeSharedBuilds(progress);
    if (wanted.test().isPresent()) {
      Step nothing = new Step("", ":", Map.of(), Chains.BUILD_TIMEOUT);
      provide(
          TestScript.STATE,
          source -> nothing,
          "making the tests' folder",
          nothing.timeout(),
          shared,
          () -> {});
    }
    Chains chains = steps.chains();
    for (Case.SharedBuild build : chains.builds()) {
      provide(build, "the build for \"format: " + shortName(build) + "\"", shared, progress);
    }
    if (!chains.isEmpty()) {
      // It needs no tools, and so no setup.
      Step write = new Step("", chains.build(), Map.of(), Chains.BUILD_TIMEOUT);
      provide(
          chains.buildName(),
          source -> write,
          "writing the wrappers",
          write.timeout(),
          shared,
          () -> {});
    }
    BuiltFolder folder = buildIn(host.stage(wanted.preparation().inputs()));
    Launches launches = new Launches(steps, host, machine, simulation, factory.archive, log);

    return new BuiltSide(
        machine,
        folder.ready(launches.additions(scratch), launches.tasks()),
        launches,
        new InstalledFiles(steps, host));
  }

  /**
   * Makes the shared builds of a suite, and asks its runner for the tests.
   *
   * @throws CaseFailure if either fails, or there are none
   */
  public List<SuiteTest> listTests(Consumer<String> progress) throws IOException {
    Case wanted = steps.wanted();
    requireTools();
    SharedBuilds shared = makeSharedBuilds(progress);
    Suite suite = wanted.suite().orElseThrow();
    TestRunner runner = TestRunners.named(suite.runner());
    progress.accept("listing the tests");
    Step step =
        steps.inquiry(
            onRanks() + runner.listing(steps.render(suite.arguments()), host.folders()),
            LISTING_TIMEOUT);
    Outcome outcome = host.ask(step);
    if (!outcome.succeeded()) {
      require(outcome, "listing the tests with " + suite.runner(), step.timeout());
    }
    String builtFrom =
        wanted.preparation().uses().stream()
            .flatMap(build -> factory.builds.sourcesOf(shared.keyOf(build.name())).stream())
            .findFirst()
            .orElse(host.folders().source());
    return runner.read(
        new TestListing(outcome.stdout(), host.folders().placesOf(wanted), builtFrom));
  }

  /** Which tests there are may depend on the number of ranks. */
  private String onRanks() {
    if (!(steps.wanted().program() instanceof Program.Mpi mpi)) {
      return "";
    }
    MpiLauncher launcher = machine.launcher();
    int ranks = mpi.placement().ranks();
    String start = "";
    if (launcher != null && !Runtimes.needsJob(steps.wanted())) {
      start = launcher.command(mpi.placement(), mpi.launcher(), mpi.launcherArgs(), "", List.of());
    } else if (launcher != null
        && START_WITHOUT_A_JOB.contains(launcher.family())
        && ranks <= MOST_RANKS_ON_LOGIN_NODE) {
      // The scenario's own flags are meant for the job's nodes.
      start = launcher.command(mpi.placement(), null, "", "", List.of());
    }
    return TestRunner.onRanks(ranks, start);
  }

  private void requireTools() {
    if (!machine.missing().isEmpty()) {
      throw new CaseFailure(
          steps.wanted().id() + " needs " + String.join(", ", machine.missing()) + ".");
    }
  }

  private SharedBuilds makeSharedBuilds(Consumer<String> progress) throws IOException {
    SharedBuilds shared = host.beginBuild();
    for (Case.SharedBuild build : steps.wanted().preparation().uses()) {
      provide(build, "the shared build \"" + build.name() + "\"", shared, progress);
    }
    return shared;
  }

  private static String shortName(Case.SharedBuild build) {
    return build.name().replaceFirst("-.*", "");
  }

  private void provide(
      Case.SharedBuild build, String what, SharedBuilds shared, Consumer<String> progress)
      throws IOException {
    provide(
        build.name(),
        source -> {
          factory.builds.takesSources(shared.keyOf(build.name()), source);
          return steps.sharedBuild(build, source);
        },
        what,
        build.timeout(),
        shared,
        () -> progress.accept("building " + shortName(build)));
  }

  private void provide(
      String name,
      Function<String, Step> step,
      String what,
      Duration timeout,
      SharedBuilds shared,
      Runnable announce)
      throws IOException {
    IORunnable maker =
        () -> {
          announce.run();
          require(shared.make(name, step, note -> log.note(what, note)), what, timeout);
        };
    if (!factory.builds.makeOnce(shared.keyOf(name), steps.wanted().id(), maker)) {
      shared.use(name);
    }
  }

  private BuiltFolder buildIn(StagedFolder folder) throws IOException {
    LateText command = steps.wanted().preparation().build();
    if (command != null) {
      Step step = steps.build(command);
      require(folder.builder().apply(step), "the build", step.timeout());
    }
    return folder.built();
  }

  private void require(Outcome outcome, String what, Duration timeout) throws IOException {
    log.add(what, outcome);
    new FailureCause(outcome).requireSuccess(what, timeout);
  }

  @Override
  public void close() throws IOException {
    host.close();
  }
}
