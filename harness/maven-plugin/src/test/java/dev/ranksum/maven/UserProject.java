package dev.ranksum.maven;

import static dev.ranksum.model.ExitCode.OK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.model.ExitCode;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.Assumptions;

/** Someone's CMake project with an MPI program, and commands run in it. */
record UserProject(Path root) {
  static final String VERSION = System.getProperty("test.version");
  static final Path CHECKOUT = Path.of("../..").toAbsolutePath().normalize();

  /** Maven's status for any goal that fails, whatever Ranksum's exit code was. */
  private static final int BUILD_FAILURE = 1;

  /** JUnit warns of each link that leads out of a temporary folder. */
  private static final Logger CLEANING = Logger.getLogger("org.junit.jupiter.engine.extension");

  static UserProject create(Path root) throws Exception {
    CLEANING.setLevel(Level.SEVERE);
    UserProject project = new UserProject(Files.createDirectories(root));
    need("command -v mpicc && command -v cmake");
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

  /** A scenario that gates the program's MPI calls, with a kept build. */
  void writeScenario() throws IOException {
    Files.writeString(
        root.resolve("ranksum.yaml"),
        "builds: {app: {build: 'mpicc -g -o sync {{ source_dir }}/sync.c', keep: true}}");
    Files.writeString(
        Files.createDirectories(root.resolve("scenarios")).resolve("sync.scenario.yaml"),
        """
        ranks: 2
        mpi: '{{ builds.app }}/sync'
        repetitions: 1
        warmup: 0
        collect: [{format: probe}]
        tolerances: [{kind: timed, gate: false}]
        """);
  }

  /** The one file of the distribution whose name matches a glob. */
  static Path built(String glob) throws IOException {
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(CHECKOUT.resolve("harness/distribution/target"), glob)) {
      List<Path> found = new ArrayList<>();
      files.forEach(found::add);
      assertThat(found).as(glob).hasSize(1);
      return found.get(0);
    }
  }

  /** Under the test script, a missing tool fails the test. Elsewhere the test is skipped. */
  static void need(String test) throws Exception {
    Assumptions.assumeTrue(
        System.getenv("RANKSUM_TEST_STRICT") != null
            || new ProcessBuilder("sh", "-c", test).start().waitFor() == 0,
        "needs " + test);
  }

  /** Words that run a command without root's rights. */
  String asNobody() throws Exception {
    return sh(OK, "id -u").strip().equals("0")
        ? "setpriv --reuid=65534 --regid=65534 --clear-groups "
        : "";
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
