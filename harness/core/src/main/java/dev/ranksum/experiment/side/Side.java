package dev.ranksum.experiment.side;

import dev.ranksum.instrument.chain.Chains;
import dev.ranksum.launch.Machine;
import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Step;
import dev.ranksum.launch.stage.BuildHost;
import dev.ranksum.launch.stage.BuiltFolder;
import dev.ranksum.launch.stage.SharedBuilds;
import dev.ranksum.launch.stage.StagedFolder;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.LateText;
import dev.ranksum.model.spec.Program;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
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
  /**
   * Makes the shared builds that no case has made yet, copies the inputs, and runs the case's own
   * build.
   *
   * @throws CaseFailure if a required program is missing, or a build fails
   */
  public BuiltSide build(Consumer<String> progress) throws IOException {
    Case wanted = steps.wanted();
    if (!machine.missing().isEmpty()) {
      throw new CaseFailure(wanted.id() + " needs " + String.join(", ", machine.missing()) + ".");
    }
    // A bad trace or platform is found before the wait for a build.
    Simulation simulation =
        wanted.program() instanceof Program.Simulated program
            ? new Simulation(steps, program, machine, scratch)
            : null;
    SharedBuilds shared = host.beginBuild();
    for (Case.SharedBuild build : wanted.preparation().uses()) {
      provide(build, "the shared build \"" + build.name() + "\"", shared, progress);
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
    List<Case.Input> additions = Stream.ofNullable(simulation).map(Simulation::input).toList();
    return new BuiltSide(
        machine,
        folder.ready(additions, launches.tasks()),
        launches,
        new InstalledFiles(steps, host));
  }

  private static String shortName(Case.SharedBuild build) {
    return build.name().replaceFirst("-.*", "");
  }

  private void provide(
      Case.SharedBuild build, String what, SharedBuilds shared, Consumer<String> progress)
      throws IOException {
    provide(
        build.name(),
        source -> steps.sharedBuild(build, source),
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
    FailureCause.requireSuccess(outcome, what, timeout);
  }

  @Override
  public void close() throws IOException {
    host.close();
  }
}
