package dev.ranksum.launch;

import dev.ranksum.model.metric.Load;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.LateText;
import dev.ranksum.model.spec.Program;
import dev.ranksum.text.Glob;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Where one case is built and launched. */
public interface Workplace extends AutoCloseable {
  /** Equal for workplaces that have the same tools, so that they can share a survey and a build. */
  String identity();

  /** What the runtime itself adds to the versions of the tools. */
  default Map<String, String> tools() {
    return Map.of();
  }

  /** The project's root, as the case's commands see it. */
  String sourceFolder();

  /** A shared build's folder, as the case's commands see it. */
  String sharedFolder(String build);

  default LateText.Places places(Case wanted) {
    return new LateText.Places(
        sourceFolder(),
        wanted.preparation().uses().stream()
            .collect(
                Collectors.toMap(Case.SharedBuild::name, build -> sharedFolder(build.name()))));
  }

  /** Runs a step that needs no files of the case. The output of the last launch stays. */
  Outcome ask(Step step) throws IOException;

  /**
   * Runs a shared build in its own folder, and keeps the result for workplaces of the same
   * identity.
   */
  Outcome makeShared(String build, Step step) throws IOException;

  /** Brings in a shared build that another workplace made. */
  void useShared(String build) throws IOException;

  /** Copies files to the case's work folder. */
  void stage(List<Case.Input> inputs) throws IOException;

  /** Runs the case's own build in the work folder. */
  Outcome build(Step step) throws IOException;

  /** The shell command that starts a program's ranks here. */
  default String mpiCommand(
      MpiLauncher launcher, Program.Mpi mpi, String program, Collection<String> exported) {
    return launcher.command(mpi.placement(), mpi.launcher(), mpi.launcherArgs(), program, exported);
  }

  /** Says that the work folder is ready, and what will be launched in it how often at most. */
  default void expect(Step step, List<Glob> wanted, int times) throws IOException {}

  /**
   * Waits for the machine that launches run on, and returns it. It need not be the one that builds.
   */
  default Machine occupy(Machine surveyed) throws IOException {
    return surveyed;
  }

  /** Gives that machine back, until it is occupied again. */
  default void vacate() throws IOException {}

  /** The load on that machine while nothing of the case runs. */
  default Load idleLoad() throws IOException {
    return ask(new Step("", "sleep 0.3", Map.of(), Duration.ofMinutes(1))).load();
  }

  /** Its time in nanoseconds, from any origin. */
  default long clock() {
    return System.nanoTime();
  }

  /**
   * Runs one repetition, in the work folder as the build left it.
   *
   * @param wanted the files that collectors will read
   */
  Launch launch(Step step, List<Glob> wanted) throws IOException;

  @Override
  void close() throws IOException;
}
