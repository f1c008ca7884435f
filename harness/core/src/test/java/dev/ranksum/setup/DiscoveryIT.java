package dev.ranksum.setup;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code init} on small projects of each kind, with the real build tools. */
class DiscoveryIT {
  private static final String CMAKE = "cmake_minimum_required(VERSION 3.13)\nproject(p C)\n";
  private static final String WITH_MPI =
      CMAKE + "find_package(MPI REQUIRED)\nlink_libraries(MPI::MPI_C)\n";
  private static final String SERIAL = "int main(void) { return 0; }\n";

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) {
    List.of("cmake", "make", "mpicc", "valgrind").forEach(Tools::require);
    project = new Sandbox(folder);
  }

  private static String mpiProgram(String body) {
    return """
        #include <mpi.h>
        #include <stdio.h>
        #include <stdlib.h>
        #include <unistd.h>
        int main(int argc, char **argv) {
          int ranks;
          MPI_Init(&argc, &argv);
          MPI_Comm_size(MPI_COMM_WORLD, &ranks);
          BODY
          MPI_Barrier(MPI_COMM_WORLD);
          return MPI_Finalize();
        }
        """
        .replace("BODY", body);
  }

  /** Runs what init wrote, with one launch. */
  private Sandbox.Result run() throws IOException {
    String scenario = project.read(StarterScenario.FILE);
    if (!scenario.contains("repetitions")) {
      project.write(StarterScenario.FILE, scenario + "repetitions: 1\n");
    }
    return project.ranksum("run");
  }

  @Test
  void ofACmakeProjectBeneathTheRootTheMpiProgramIsChosen() throws IOException {
    project.write("c/CMakeLists.txt", WITH_MPI + "add_subdirectory(src)\n");
    project.write(
        "c/src/CMakeLists.txt",
        """
        set(NAME solver)
        add_executable(${NAME} main.c)
        set_target_properties(${NAME} PROPERTIES OUTPUT_NAME wave2.0 RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
        add_executable(a_test main.c)
        add_executable(convert convert.c)
        """);
    project.write("c/src/convert.c", SERIAL);
    project.write("c/src/main.c", mpiProgram(""));
    project.write("fortran/CMakeLists.txt", "");

    project
        .ranksum("init")
        .expect(OK, "It runs bin/wave2.0 on 2 ranks", "src/convert, src/a_test", "in fortran/");
    assertThat(project.read("ranksum.yaml")).contains("source_dir }}/c ", "keep: true");
  }

  @Test
  void argumentsAndInputsComeFromTheReadmeAndTheRanksFromTrying() throws IOException {
    project.write("CMakeLists.txt", WITH_MPI + "add_executable(square main.c)\n");
    project.write("README", "./square --version\nmpiexec -n 1 ./square ../decks/small.in\n");
    project.write("decks/small.in", "");
    project.write("main.c", mpiProgram("if (ranks != 4 || access(argv[1], R_OK)) return 1;"));

    project.ranksum("init").expect(OK, "It runs square small.in (from README", "on 4 ranks");
    assertThat(project.read(StarterScenario.FILE)).contains("../../decks/small.in");
    project.ranksum("list").expect(OK, "starter[ranks=4]");
  }

  @Test
  void aBuildThatExpectsMpisCompilerAndALibraryGetsThem() throws IOException {
    project.write("CMakeLists.txt", CMAKE + "add_executable(waves main.c)\n");
    project.write(
        "main.c",
        "#include <math.h>\n" + mpiProgram("printf(\"energy = %f\\nload = 0.5\\n\", sin(ranks));"));

    project.ranksum("init").expect(OK, "It runs waves on 2 ranks", "Next:");
    assertThat(project.read("ranksum.yaml")).contains("CC=mpicc", "STANDARD_LIBRARIES=-lm");
    assertThat(project.read(StarterScenario.FILE)).contains("measure: energy");
  }

  @Test
  void mpiIsTurnedOnWhereItIsAnOption() throws IOException {
    project.write(
        "CMakeLists.txt",
        CMAKE
            + """
            option(P_ENABLE_MPI "" OFF)
            if(P_ENABLE_MPI)
              find_package(MPI REQUIRED)
              link_libraries(MPI::MPI_C)
              add_executable(app parallel.c)
            else()
              add_executable(app serial.c)
            endif()
            """);
    project.write("parallel.c", mpiProgram(""));
    project.write("serial.c", SERIAL);

    project.ranksum("init").expect(OK, "It runs app on 2 ranks");
    assertThat(project.read("ranksum.yaml")).contains("-DP_ENABLE_MPI=ON");
  }

  @Test
  void aBuildThatFailsStillNamesItsProgramAndIsRed() throws IOException {
    project.write("CMakeLists.txt", CMAKE + "set(N app)\nadd_executable(${N} main.c)\n");
    project.write("main.c", "#include <mpi.h>\n#include <not-installed.h>\n");
    project
        .ranksum("init")
        .expect(OK, "It runs app, and gates its MPI", "To do: give the build", "not-installed.h");
    run().expect(FAILED, "not-installed.h");
  }

  @Test
  void aFailureToConfigureIsQuoted() throws IOException {
    project.write("CMakeLists.txt", CMAKE + "message(FATAL_ERROR \"Set MACHINE\")\n");
    project.ranksum("init").expect(OK, "CMakeLists.txt:3 (message): Set MACHINE", "no program");
    run().expect(FAILED);
  }

  @Test
  void aProgramThatOnlyComplainsIsNotGreen() throws IOException {
    project.write(
        "a.c", "#include <stdio.h>\nint main(void) { return !puts(\"Cannot open deck\"); }\n");
    project.ranksum("init").expect(OK, "It exited with 0", "After that:");
    run().expect(FAILED, "Cannot open");

    project.replace("a.c", "Cannot open deck", "Usage: a DECK");
    run().expect(FAILED, "Usage: a DECK");
  }

  @Test
  void aMakefileGetsDebugInformationAndALongDeckIsCutInACopy() throws IOException {
    project.write("Makefile", "COMPILER = cc\nall: solver\nsolver:\n\t$(COMPILER) -o $@ main.c\n");
    project.write("solver.in", "end_step=5000\n");
    project.write(
        "main.c",
        """
        #include <stdio.h>
        #include <unistd.h>
        int main(int argc, char **argv) {
          int steps;
          if (argc > 1 || fscanf(fopen("solver.in", "r"), "end_step=%d", &steps) != 1) return 1;
          return steps > 10 ? sleep(3) : 0;
        }
        """);

    assertThat(project.ranksum("init").expect(OK, "cut down to end_step=10").output())
        .doesNotContain("add -g");
    assertThat(project.read("scenarios/starter/solver.in")).isEqualTo("end_step=10\n");
    assertThat(project.read("solver.in")).isEqualTo("end_step=5000\n");
    run().expect(OK, "1 new");
    assertThat(project.root.resolve("solver")).doesNotExist();
  }

  @Test
  void ofSeveralVariantsTheMpiOneIsBuiltFromItsSampleMakefileWithThisMachinesCompiler()
      throws IOException {
    project.write("cuda/Makefile", "app:\n\tfalse\n");
    project.write("with-mpi/Makefile.vanilla", "CC = /opt/none/icc\napp:\n\t$(CC) -o $@ main.c\n");
    project.write("with-mpi/main.c", mpiProgram(""));

    project.ranksum("init").expect(OK, "It runs with-mpi/app on 2 ranks", "For Make in cuda/");
    assertThat(project.read("ranksum.yaml")).contains("cp Makefile.vanilla", "CC='mpicc -g'");
    assertThat(project.root.resolve("with-mpi/Makefile")).doesNotExist();
  }

  @Test
  void aLongProgramGivesWayToItsOwnBuildWithASmallerProblem() throws IOException {
    project.write(
        "Makefile",
        "all:\n\t$(CC) -DTIME=3 -o flow main.c\n\t$(CC) -DTIME=0 -o flow_test main.c\n");
    project.write(
        "main.c",
        "#include <unistd.h>\nint main(int argc, char **argv) { return argc == 1 ? sleep(TIME) : 1; }\n");
    project.ranksum("init").expect(OK, "It runs flow_test,", "also makes flow.");
  }

  @Test
  void bareFortranIsBuiltInTheOrderOfItsModulesAndInTheScenarioIfTheSettingsAreTheUsers()
      throws IOException {
    Tools.require("gfortran");
    project.write("ranksum.yaml", "# mine\n");
    project.write("src/a.f90", "module a\nuse z\nend module\n");
    project.write("src/z.f90", "module z\ninteger :: n = 3\nend module\n");
    project.write("src/flow.f90", "program flow\nuse a\nprint *, n\nend program\n");

    project.ranksum("init").expect(OK, "It runs flow, and gates its work");
    run().expect(OK, "1 new");
    assertThat(project.metric("starter", "application", "instructions")).isNotNull();
  }

  @Test
  void mesonIsBuiltAndTheReadmeGivesTheArguments() throws IOException {
    Tools.require("meson");
    project.write("meson.build", "project('p', 'c')\nexecutable('app', 'main.c')\n");
    project.write("main.c", "int main(int argc, char **argv) { return argc != 3; }\n");
    project.write(
        "README.md", "`./app -o /out.txt`, `./app <N>` or:\n\n    $ build/app -n 4 >log\n");
    project.ranksum("init").expect(OK, "It runs app -n 4 (from README.md)", "Next:");
  }

  @Test
  void autotoolsAreRunInACopy() throws IOException {
    Tools.require("automake");
    project.write(
        "configure.ac",
        "AC_INIT([p],[1])\nAM_INIT_AUTOMAKE([foreign])\nAC_PROG_CC\nAC_CONFIG_FILES([Makefile])\nAC_OUTPUT\n");
    project.write("Makefile.am", "bin_PROGRAMS = app\napp_SOURCES = main.c\n");
    project.write("main.c", SERIAL);
    assertThat(project.ranksum("init").expect(OK, "It runs app", "Next:").output())
        .doesNotContain("also makes");
    assertThat(project.root.resolve("configure")).doesNotExist();
  }

  @Test
  void withoutValgrindTimesGateInPlaceOfWork(@TempDir Path tools) throws Exception {
    project.write("ring.c", mpiProgram(""));
    Sandbox path = new Sandbox(tools);
    path.shell("find /usr/bin -mindepth 1 ! -name 'valgrind*' -exec ln -s -t . {} +");
    ProcessBuilder init = project.process(List.of(), "init");
    init.environment().put("PATH", tools.toString());
    Sandbox.Result told = Sandbox.finish(init);
    path.shell("find . -type l -delete"); // JUnit would warn of each link.

    told.expect(OK, "work is not counted", "gates its MPI calls, bytes and times");
    assertThat(project.read(StarterScenario.FILE))
        .contains("\n  - format: probe", "# - format: work")
        .doesNotContain("gate: false");
    project.ranksum("list").expect(OK, "starter[ranks=2]");
  }
}
