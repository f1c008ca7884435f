package dev.ranksum.setup;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code init} on projects that have a CTest suite, with the real CMake. */
class CtestSearchIT {
  private static final String START = "cmake_minimum_required(VERSION 3.16)\n";
  private static final String C = START + "project(p C)\n";
  private static final String NO_COMPILER = START + "project(p NONE)\n";
  private static final String SCENARIO = "scenarios/suite/suite.scenario.yaml";

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws Exception {
    List.of("cmake", "make", "valgrind").forEach(Tools::require);
    project = new Sandbox(folder);
    project.write("ok.c", "int main(void) { return 0; }\n");
  }

  /** Runs what init wrote, without instruments and without strace. */
  private Sandbox.Result run() throws Exception {
    project.write(SCENARIO, project.read(SCENARIO).replaceAll("(?m)^collect:.*", "repetitions: 1"));
    project.replace("ranksum.yaml", "keep: true", "keep: false");
    return project.ranksum("run");
  }

  @Test
  void onlyTheSwitchesThatTheListingNeedsAreKept() throws Exception {
    project.write(
        "CMakeLists.txt",
        NO_COMPILER
            + """
            option(P_BuildTests "" OFF)
            option(P_TEST_VERBOSE "" OFF)
            option(P_EXAMPLES "" OFF)
            option(P_CUDA_TESTS "" OFF)
            option(P_DISABLE_UNIT_TESTS "" ON)
            if(P_BuildTests)
              enable_testing()
              option(P_MORE "Build the tests of the solvers" OFF)
              foreach(switch P_MORE P_EXAMPLES P_CUDA_TESTS)
                if(${switch})
                  add_test(${switch} true)
                endif()
              endforeach()
              if(NOT P_DISABLE_UNIT_TESTS)
                add_test(unit true)
              endif()
            endif()
            """);

    project.ranksum("init").expect(OK, "each of the 3 tests of CTest", "No MPI was found", "Next:");

    assertThat(project.read("ranksum.yaml"))
        .contains("P_BuildTests=ON", "P_MORE=ON", "P_EXAMPLES=ON", "P_DISABLE_UNIT_TESTS=OFF")
        .doesNotContain("VERBOSE", "CUDA", "MPIEXEC", "\njobs:");
    assertThat(project.read(SCENARIO))
        .contains("\nctest: app\ncollect: [memory, io, work, memcheck]");
    run().expect(OK, "3 new");
  }

  @ParameterizedTest
  @ValueSource(strings = {"suite", "starter"})
  void aProgramThatLinksKokkosGetsItsCounter(String scenario) throws Exception {
    Tools.need(Files.exists(Path.of("/usr/include/trilinos/Kokkos_Core.hpp")), "Kokkos");
    project.write(
        "CMakeLists.txt",
        C
            + "add_executable(ok ok.c)\n"
            + "target_link_libraries(ok -Wl,--no-as-needed trilinos_kokkoscore)\n"
            + (scenario.equals("suite") ? "enable_testing()\nadd_test(ok ok)\n" : ""));

    project.ranksum("init").expect(OK, "copies of Kokkos");

    assertThat(project.read("scenarios/" + scenario + "/" + scenario + ".scenario.yaml"))
        .containsPattern("(?m)^(collect: .*|  - format: )kernels");
  }

  @Test
  void aSwitchThatDoesHarmIsDroppedAndNamed() throws Exception {
    project.write(
        "CMakeLists.txt",
        C
            + """
            include(CTest)
            add_executable(ok ok.c)
            add_test(ok ok)
            foreach(kind A B E F)
              option(${kind}_TESTS "" OFF)
              if(${kind}_TESTS)
                add_test(${kind} true)
              endif()
            endforeach()
            if(A_TESTS)
              message(FATAL_ERROR "Install Frob")
            endif()
            if(B_TESTS)
              target_compile_options(ok PRIVATE -fsanitize=undefined)
            endif()
            if(E_TESTS)
              add_executable(broken broken.c)
            endif()
            """);
    project.write("broken.c", "#include <absent.h>\n");

    assertThat(project.ranksum("init").expect(OK, "each of the 2 tests", "Next:").output())
        .containsPattern("dropped -DA_TESTS=ON: failed: .*Install Frob")
        .contains("-DB_TESTS=ON: it turns on a sanitizer")
        .containsPattern("dropped -DE_TESTS=ON: failed: .*absent.h");
    assertThat(project.read("ranksum.yaml")).contains("-DF_TESTS=ON").doesNotContain("E_TESTS");
  }

  @Test
  void aSwitchThatDownloadsIsKeptAndIsAToDoWhereTheDownloadFails(@TempDir Path elsewhere)
      throws Exception {
    Path library = elsewhere.resolve("frob");
    project.write(
        "CMakeLists.txt",
        NO_COMPILER
            + """
            option(P_TESTS "" OFF)
            if(P_TESTS)
              enable_testing()
              include(FetchContent)
              FetchContent_Declare(frob GIT_REPOSITORY file://%s GIT_TAG one)
              FetchContent_MakeAvailable(frob)
              add_test(own true)
            endif()
            """
                .formatted(library));
    project.ranksum("init").expect(OK, "To do: add -DP_TESTS=ON", "needs the network");

    Sandbox frob = new Sandbox(library);
    frob.write(
        "CMakeLists.txt",
        "option(FROB_TESTS \"\" OFF)\nif(FROB_TESTS)\nadd_test(theirs true)\nendif()\n");
    frob.git("init", "-q");
    frob.commit();
    frob.git("tag", "one");
    project.shell("rm -r scenarios ranksum.yaml");
    project.ranksum("init").expect(OK, "1 test of CTest", "Next:");
    assertThat(project.read("ranksum.yaml")).contains("-DP_TESTS=ON").doesNotContain("FROB");
  }

  @Test
  void mpiIsTurnedOnWithPinnedRanksAndOneBuildThatRunsNoTest(@TempDir Path elsewhere)
      throws Exception {
    Tools.require("mpicc");
    Path witness = elsewhere.resolve("witness");
    project.write(
        "CMakeLists.txt",
        C
            + """
            option(P_WITH_MPI "" OFF)
            add_executable(ok ok.c)
            add_custom_command(TARGET ok POST_BUILD COMMAND echo built >>WITNESS)
            if(BUILD_TESTS)
              enable_testing()
              add_test(serial sh -c "echo ran >>WITNESS")
            endif()
            if(P_WITH_MPI)
              find_package(MPI REQUIRED)
              add_test(on_${MPIEXEC_MAX_NUMPROCS} ${MPIEXEC_EXECUTABLE} -n ${MPIEXEC_MAX_NUMPROCS} ./ok)
            endif()
            """
                .replace("WITNESS", witness.toString()));

    project.ranksum("init").expect(OK, "each of the 2 tests", "MPIEXEC_MAX_NUMPROCS to 4");

    assertThat(witness).hasContent("built");
    assertThat(project.read("ranksum.yaml"))
        .contains("-DP_WITH_MPI=ON -DBUILD_TESTS=ON -DMPIEXEC_MAX_NUMPROCS=4");
    assertThat(project.read(SCENARIO))
        .contains("collect: [probe, safety, memory, io, work, memcheck]");
  }

  @Test
  void programsThatAPlainBuildLeavesOutAreBuiltButNotByATargetThatRunsThem() throws Exception {
    project.write(
        "CMakeLists.txt",
        C
            + """
            enable_testing()
            foreach(name one two three)
              add_executable(${name} EXCLUDE_FROM_ALL ok.c)
              add_test(NAME ${name} COMMAND ${name})
            endforeach()
            add_custom_target(build_tests DEPENDS one two)
            add_custom_target(check COMMAND false DEPENDS one two three)
            add_custom_target(tests DEPENDS check)
            add_executable(refused EXCLUDE_FROM_ALL broken.c)
            add_test(NAME refused COMMAND ${CMAKE_COMMAND} --build . --target refused)
            set_tests_properties(refused PROPERTIES WILL_FAIL ON)
            """);
    project.write("broken.c", "?");

    project.ranksum("init").expect(OK, "Add those of new tests there", "Next:");

    assertThat(project.read("ranksum.yaml")).contains("--target build_tests three\n");
    run().expect(OK, "4 new");
  }

  @Test
  void testsBeneathTheTopGetTheirConfigurationAndTheirInstallation() throws Exception {
    project.write(
        "CMakeLists.txt",
        NO_COMPILER + "install(FILES ok.c DESTINATION share)\nadd_subdirectory(a)\n");
    project.write(
        "a/CMakeLists.txt",
        """
        enable_testing()
        add_test(NAME a CONFIGURATIONS Release COMMAND test -f ${CMAKE_INSTALL_PREFIX}/share/ok.c)
        """);
    project.ranksum("init").expect(OK);
    assertThat(project.read(SCENARIO)).contains("ctest: app/a -C Release\n");
    run().expect(OK, "1 new");

    project.shell("rm -r scenarios ranksum.yaml; echo 'add_subdirectory(b)' >>CMakeLists.txt");
    project.write("b/CMakeLists.txt", "enable_testing()\nadd_test(b true)\n");
    project.ranksum("init").expect(OK);
    run().expect(OK, "2 new");
  }

  @Test
  void nothingIsInstalledOutsideTheBuild(@TempDir Path elsewhere) throws Exception {
    project.write(
        "CMakeLists.txt",
        NO_COMPILER
            + "install(FILES ok.c DESTINATION %s)\n".formatted(elsewhere)
            + "enable_testing()\nadd_test(a ls ${CMAKE_INSTALL_PREFIX})\n");
    project.ranksum("init").expect(OK, "may write outside");
    assertThat(elsewhere).isEmptyDirectory();
  }

  @Test
  void assertsStayOnAndLinesAreKnownWhateverFlagsTheProjectSets() throws Exception {
    project.write(
        "CMakeLists.txt",
        C
            + """
            set(CMAKE_C_FLAGS -Wall)
            option(P_NATIVE "" ON)
            if(P_NATIVE)
              add_compile_options(-march=native)
            endif()
            enable_testing()
            add_executable(wrong wrong.c)
            add_test(asserts wrong)
            add_test(lines grep -q debug_line wrong)
            """);
    project.write("wrong.c", "#include <assert.h>\nint main(void) { assert(0); }\n");

    project.ranksum("init").expect(OK);

    assertThat(project.read("ranksum.yaml")).contains("-DP_NATIVE=OFF", "-g -O2");
    run().expect(FAILED, "1 failed", "1 new");
    assertThat(project.verdict("suite[test=asserts]")).isEqualTo("failed");
  }

  @Test
  void aProjectWhoseTestsCannotBeTurnedOnGetsOneProgram() throws Exception {
    project.write(
        "CMakeLists.txt",
        C
            + """
            add_executable(app ok.c)
            option(WITH_TESTS "" OFF)
            if(WITH_TESTS)
              find_package(Frob REQUIRED)
              enable_testing()
            endif()
            """);
    project.ranksum("init").expect(OK, "dropped -DWITH_TESTS=ON", "It runs app");
  }

  @Test
  void aProjectThatNeedsABuildTypeGetsOne() throws Exception {
    project.write(
        "CMakeLists.txt",
        NO_COMPILER
            + "string(TOLOWER ${CMAKE_BUILD_TYPE} t)\nenable_testing()\nadd_test(a true)\n");
    project.ranksum("init").expect(OK, "found   1 test", "Next:");
    assertThat(project.read("ranksum.yaml")).contains("-DCMAKE_BUILD_TYPE=Release");
  }

  @Test
  void aSuiteThatIsNotTriedOrNotConfiguredIsStillWritten() throws Exception {
    project.write("CMakeLists.txt", NO_COMPILER + "include(CTest)\nmessage(FATAL_ERROR Frob)\n");
    project.ranksum("init", "--try-for", "0").expect(OK, "It was not tried", "After that:");
    assertThat(project.read("ranksum.yaml")).contains("-DBUILD_TESTING=ON");
    run().expect(FAILED, "Frob");

    project.shell("rm -r scenarios; echo '# mine' >ranksum.yaml");
    project.ranksum("init").expect(OK, "It failed: ", "Frob", "need this build", "\n  app:\n");
    assertThat(project.read("ranksum.yaml")).isEqualTo("# mine\n");
  }
}
