package dev.ranksum.setup;

import dev.ranksum.instrument.InstrumentScripts;
import dev.ranksum.instrument.registry.Instruments;
import dev.ranksum.launch.Machine;
import dev.ranksum.launch.MpiLauncher;
import dev.ranksum.model.Project;
import dev.ranksum.setup.build.Build;
import dev.ranksum.setup.build.BuildSearch;
import dev.ranksum.setup.build.Builds;
import dev.ranksum.setup.build.Built;
import dev.ranksum.setup.build.Executable;
import dev.ranksum.setup.launch.LaunchSearch;
import dev.ranksum.setup.launch.Launched;
import dev.ranksum.setup.suite.CtestSearch;
import dev.ranksum.setup.suite.FoundSuite;
import dev.ranksum.setup.suite.PytestCommand;
import dev.ranksum.setup.suite.PytestSearch;
import dev.ranksum.setup.trial.Reply;
import dev.ranksum.setup.trial.Workshop;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Builds a copy of a project, and lists its tests or else runs its program. */
final class Discovery {
  private Discovery() {}

  static Detected of(Project project, Duration limit, Consumer<String> progress)
      throws IOException {
    List<Build> builds =
        Builds.in(project.root()).stream()
            .map(build -> Cray.isLoaded() ? Cray.adapt(build) : build)
            .toList();
    Optional<Build> ctest = CtestSearch.likelyIn(project.root(), builds);
    List<PytestCommand> pytest = PytestCommand.of(project.root(), !builds.isEmpty());
    if (builds.isEmpty() && pytest.isEmpty()) {
      return Discovered.NOTHING;
    }
    try (Workshop workshop = new Workshop(limit)) {
      boolean valgrind =
          workshop
              .ask(InstrumentScripts.check(Instruments.named("work").orElseThrow(), List.of()))
              .succeeded();
      boolean tries = !workshop.isOutOfTime() && copy(project, workshop, limit, progress);
      Optional<CtestSearch.Found> found =
          tries && ctest.isPresent()
              ? CtestSearch.in(workshop, ctest.get(), progress)
              : ctest.map(CtestSearch::untried);
      boolean hasOtherCode =
          found.isPresent() || !(builds.isEmpty() || PytestCommand.isPackage(project.root()));
      List<FoundSuite> suites = new ArrayList<>();
      found.map(CtestSearch.Found::suite).ifPresent(suites::add);
      for (PytestCommand command : pytest) {
        if (tries) {
          MpiLauncher launcher =
              command.ranks() == 0 || Cray.isLoaded() ? null : launcher(workshop);
          new PytestSearch(workshop, command, found.flatMap(CtestSearch.Found::folder), launcher)
              .find(hasOtherCode, progress)
              .ifPresent(suites::add);
        } else {
          suites.add(PytestSearch.untried(command));
        }
      }
      if (!suites.isEmpty()) {
        return new Suites(suites, found.map(CtestSearch.Found::build), valgrind);
      }
      if (!tries || builds.isEmpty()) {
        return new Discovered(builds, Optional.empty(), Optional.empty(), valgrind);
      }
      String name = String.valueOf(project.root().getFileName());
      Built built = new BuildSearch(workshop, name, progress).among(builds);
      return new Discovered(
          builds, Optional.of(built), launch(workshop, built, progress), valgrind);
    }
  }

  private static boolean copy(
      Project project, Workshop workshop, Duration limit, Consumer<String> progress)
      throws IOException {
    progress.accept(
        "Trying a scratch copy of the project, for at most " + limit.toSeconds() + " s.");
    Reply copied = workshop.copy(project);
    if (!copied.succeeded()) {
      progress.accept(
          "It was not copied: " + (copied.timedOut() ? "out of time" : copied.cause()) + ".");
    }
    return copied.succeeded();
  }

  private static Optional<Launched> launch(
      Workshop workshop, Built built, Consumer<String> progress) throws IOException {
    if (!built.works() || workshop.isOutOfTime()) {
      return Optional.empty();
    }
    Executable likeliest = built.programs().get(0);
    MpiLauncher launcher = likeliest.mpi() ? launcher(workshop) : null;
    // A Cray starts ranks only in a job.
    if (likeliest.mpi() && (launcher == null || Cray.isLoaded())) {
      return Optional.empty();
    }
    Launched best = new LaunchSearch(workshop, built, likeliest, launcher, progress).best();
    for (Executable other : built.programs()) {
      if (best.isTooLong() && other.isVariantOf(likeliest) && !workshop.isOutOfTime()) {
        best = best.orBetter(new LaunchSearch(workshop, built, other, launcher, progress).best());
      }
    }
    return Optional.of(best);
  }

  private static @Nullable MpiLauncher launcher(Workshop workshop) throws IOException {
    return Machine.parse(workshop.ask("set +e\n" + Machine.survey(null, List.of())).output())
        .launcher();
  }
}
