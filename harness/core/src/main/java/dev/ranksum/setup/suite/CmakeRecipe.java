package dev.ranksum.setup.suite;

import dev.ranksum.setup.build.Build;
import dev.ranksum.setup.build.Builds;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The commands that build a CMake project with its tests. They leave the build type to the project,
 * since another one may turn its asserts off.
 *
 * @param plain the build without any switch
 * @param ranks for the tests that take as many as they may
 */
record CmakeRecipe(Build plain, String ranks) {
  static final String PREFIX = "installed";
  static final String RANKS = "MPIEXEC_MAX_NUMPROCS";

  private static final String HELP_OF_FIND_MPI = "Maximum number of processors available";

  static CmakeRecipe of(Build build) {
    String main =
        build.main().replace(Builds.CMAKE_BUILD_TYPE, "")
            + " -DCMAKE_INSTALL_PREFIX=\"$PWD/"
            + PREFIX
            + "\"";
    return new CmakeRecipe(
        new Build(build.system(), build.folder(), build.before(), main, build.after()), "");
  }

  /** FindMPI takes the machine's cores. A number of the project's own is kept. */
  CmakeRecipe withRanksOf(CmakeCache defaults) {
    return new CmakeRecipe(
        plain,
        defaults
            .get(RANKS)
            .filter(entry -> !entry.help().startsWith(HELP_OF_FIND_MPI))
            .map(CmakeCache.Entry::value)
            .filter(value -> value.matches("\\d+"))
            .orElse("4"));
  }

  boolean changesTheRanksOf(CmakeCache cache) {
    return cache.get(RANKS).filter(entry -> !entry.value().equals(ranks)).isPresent();
  }

  boolean pinsTheRanksOf(Configured project) {
    return !project.reply().succeeded()
        || project
            .cache()
            .get(RANKS)
            .filter(one -> !one.type().equals("UNINITIALIZED"))
            .isPresent();
  }

  Build configuring(List<Switch> flipped) {
    return new Build(
        plain.system(), plain.folder(), plain.before(), main(flipped, !ranks.isEmpty()), List.of());
  }

  /** Flags are added through a file, since many projects overwrite {@code CMAKE_C_FLAGS}. */
  Build building(Configured project) {
    List<String> before = new ArrayList<>(plain.before());
    before.add("echo 'add_compile_options(" + flags(project) + ")' >ranksum.cmake");
    List<String> after = new ArrayList<>(plain.after());
    TestPrograms programs = project.programs();
    List<String> targets =
        Stream.concat(programs.groups().stream(), programs.singles().stream()).toList();
    if (!targets.isEmpty()) {
      after.add(plain.after().get(0) + " --target " + String.join(" ", targets));
    }
    if (project.installs() == Configured.Installing.NEEDED) {
      after.add("cmake --install .");
    }
    List<String> roots = project.tests().roots();
    if (roots.size() > 1) {
      after.add("echo 'subdirs(" + String.join(" ", roots) + ")' >" + TestFiles.NAME);
    }
    String main =
        main(project.flipped(), pinsTheRanksOf(project))
            + " -DCMAKE_PROJECT_INCLUDE=\"$PWD/ranksum.cmake\"";
    return new Build(plain.system(), plain.folder(), before, main, after);
  }

  private String main(List<Switch> flipped, boolean pinned) {
    List<String> words = new ArrayList<>(List.of(plain.main()));
    flipped.forEach(one -> words.add(one.flipped()));
    if (pinned) {
      words.add("-D" + RANKS + "=" + ranks);
    }
    return String.join(" ", words);
  }

  /** Without optimisation, a mere refactoring changes the work. Valgrind has no AVX-512. */
  private static String flags(Configured project) {
    boolean avx512 =
        project.flags().contains("-march=native")
            && !project.hasGpuCode()
            && System.getProperty("os.arch").equals("amd64");
    return "-g" + (project.choosesNoOptimisation() ? " -O2" : "") + (avx512 ? " -mno-avx512f" : "");
  }
}
