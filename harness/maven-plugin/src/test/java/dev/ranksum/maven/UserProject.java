package dev.ranksum.maven;

import static dev.ranksum.model.ExitCode.OK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.model.ExitCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;

/** Someone's CMake project with an MPI program, and commands run in it. */
record UserProject(Path root) {
  static final String VERSION = System.getProperty("test.version");
  static final Path CHECKOUT = Path.of("../..").toAbsolutePath().normalize();

  /** Maven's status for any goal that fails, whatever Ranksum's exit code was. */
  private static final int BUILD_FAILURE = 1;

  static UserProject create(Path root) throws Exception {
    UserProject project = new UserProject(Files.createDirectories(root));
    boolean hasTools =
        new ProcessBuilder("sh", "-c", "command -v mpicc && command -v cmake").start().waitFor()
            == 0;
    Assumptions.assumeTrue(
        hasTools || System.getenv("RANKSUM_TEST_STRICT") != null, "needs mpicc and cmake");
    Files.writeString(
        root.resolve("CMakeLists.txt"),
        """
        cmake_minimum_required(VERSION 3.10)
        project(sync C)
        find_package(MPI REQUIRED)
        add_executable(sync sync.c)
        target_link_libraries(sync MPI::MPI_C)
        """);
    project.writeProgram(3);
    return project;
  }

  void writeProgram(int barriers) throws IOException {
    Files.writeString(
        root.resolve("sync.c"),
        """
        #include <mpi.h>
        int main(int argc, char **argv) {
          MPI_Init(&argc, &argv);
          for (int i = 0; i < BARRIERS; i++) MPI_Barrier(MPI_COMM_WORLD);
          return MPI_Finalize();
        }
        """
            .replace("BARRIERS", Integer.toString(barriers)));
  }

  /** Runs a shell command, which must end with an exit code, and returns its output. */
  String sh(ExitCode exitCode, String command) throws Exception {
    return run(exitCode.number(), command);
  }

  /** Runs a Maven command, which must fail, and returns its output. */
  String failingBuild(String command) throws Exception {
    return run(BUILD_FAILURE, command);
  }

  private String run(int status, String command) throws Exception {
    Process process =
        new ProcessBuilder("sh", "-c", command)
            .directory(root.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isEqualTo(status);
    return output;
  }

  /** Writes the starter's files, with a scenario that is quick and gates only MPI's counts. */
  void init(String ranksum) throws Exception {
    sh(
        OK,
        ranksum
            + " init && sed -i '/format: work/d; /^tolerances:/d' scenarios/starter/starter.scenario.yaml"
            + " && printf 'repetitions: 1\\ntolerances: [{kind: timed, gate: false}]\\n' >> scenarios/starter/starter.scenario.yaml");
  }
}
