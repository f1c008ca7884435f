package dev.ranksum.maven;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real Maven, on a project that holds no Java. */
class PluginIT {
  @TempDir Path project;

  private void write(String name, String content) throws IOException {
    Files.createDirectories(project.resolve(name).getParent());
    Files.writeString(project.resolve(name), content);
  }

  private void writeProgram(int barriers) throws IOException {
    write(
        "scenarios/sync/sync.c",
        """
        #include <mpi.h>
        #include <stdio.h>
        int main(int argc, char **argv) {
          int rank, calls = 0;
          MPI_Init(&argc, &argv);
          MPI_Comm_rank(MPI_COMM_WORLD, &rank);
          for (; calls < BARRIERS; calls++) MPI_Barrier(MPI_COMM_WORLD);
          if (rank == 0) printf("barriers %d\\n", calls);
          return MPI_Finalize();
        }
        """
            .replace("BARRIERS", Integer.toString(barriers)));
  }

  private String maven(boolean green, String... arguments) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                System.getProperty("test.maven"),
                "-B",
                "-Dmaven.repo.local=" + System.getProperty("test.repository")));
    command.addAll(List.of(arguments));
    Process maven =
        new ProcessBuilder(command).directory(project.toFile()).redirectErrorStream(true).start();
    String output = new String(maven.getInputStream().readAllBytes(), UTF_8);
    assertThat(maven.waitFor() == 0).as(output).isEqualTo(green);
    return output;
  }

  @BeforeEach
  void writeProject() throws Exception {
    boolean hasMpi = new ProcessBuilder("sh", "-c", "command -v mpicc").start().waitFor() == 0;
    Assumptions.assumeTrue(hasMpi || System.getenv("RANKSUM_TEST_STRICT") != null, "needs mpicc");
    write(
        "pom.xml",
        """
        <project>
          <modelVersion>4.0.0</modelVersion>
          <groupId>example</groupId>
          <artifactId>solver</artifactId>
          <version>1</version>
          <packaging>pom</packaging>
          <build><plugins><plugin>
            <groupId>dev.ranksum</groupId>
            <artifactId>ranksum-maven-plugin</artifactId>
            <version>VERSION</version>
            <executions><execution><goals><goal>verify</goal></goals></execution></executions>
          </plugin></plugins></build>
        </project>
        """
            .replace("VERSION", System.getProperty("test.version")));
    write(
        "scenarios/sync/sync.scenario.yaml",
        """
        ranks: 2
        matrix: {n: [1]}
        build: mpicc -Wall -Werror -o sync sync.c
        mpi: ./sync
        repetitions: 1
        collect: [{format: regex, pattern: 'barriers (?<value>\\d+)', region: MPI_Barrier, measure: calls, kind: exact}]
        """);
    writeProgram(3);
  }

  @Test
  void verifyIsGreenThenRedAfterAChangeToTheSourceThenGreenAfterApprove() throws Exception {
    assertThat(maven(true, "verify")).contains("1 new");
    maven(true, "ranksum:approve");
    assertThat(maven(true, "verify", "-Dranksum.failOn=new")).contains("1 passed");
    writeProgram(30);
    assertThat(maven(false, "verify"))
        .contains(
            "MPI_Barrier calls 3 -> 30",
            "mvn ranksum:approve -Dranksum.cases='sync[n=1,ranks=2]'",
            "BUILD FAILURE");
    maven(
        true,
        "ranksum:approve",
        "-Dranksum.cases=sync[n=1,ranks=2]",
        "-Dranksum.reason=more barriers");
    assertThat(project.resolve("baselines/portable/sync.n=1,ranks=2.json"))
        .content()
        .contains("more barriers");
    assertThat(maven(true, "verify")).contains("1 passed");
  }

  @Test
  void verifyReachesAContainerEngine() throws Exception {
    String image = System.getenv("RANKSUM_TEST_IMAGE");
    Assumptions.assumeTrue(
        image != null || System.getenv("RANKSUM_TEST_STRICT") != null, "needs a container engine");
    assertThat(maven(true, "verify", "-Dranksum.runtime=container", "-Dranksum.image=" + image))
        .contains("1 new")
        .doesNotContain("Testcontainers");
  }
}
