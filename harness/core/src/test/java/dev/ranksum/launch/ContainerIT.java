package dev.ranksum.launch;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContainerIT {
  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  @Test
  void aSharedBuildIsMadeOnceInsideAndEachRepetitionStartsClean() throws IOException {
    project.write("src/greeting", "hello");
    project.write(
        "ranksum.yaml",
        """
        defaults: {runtime: container, image: IMAGE, repetitions: 2}
        builds:
          app: test -e /ranksum && cp {{ source_dir }}/src/greeting . && date +%N | cut -c 1-9 > stamp
        """
            .replace("IMAGE", Tools.requireImage()));
    project.write("scenarios/s/out/stale.csv", "value\n7\n");
    project.scenario(
        "s",
        """
        ranks: [1, 2]
        env: {WORD: "it's $(text)"}
        command: |
          test ! -e made && touch made && echo "$WORD" && cat {{ builds.app }}/greeting
          printf 'value\\n1%s\\n' $(cat {{ builds.app }}/stamp) > 'out/a [1].csv'
        checks: [{stdout: ^hello$}, {stdout: '^it.s \\$\\(text\\)$'}]
        collect: [{format: csv, files: out/*.csv, kind: result, same_across: ranks}]
        """);
    project.ranksum("run").expect(OK, "2 new");
    assertThat(
            project
                .metric("s[ranks=2]", "main", "value")
                .at("/detail/same_across_ranks")
                .asBoolean())
        .isTrue();
  }

  @Test
  void aDockerignoreMayListTheContainerfile() throws IOException {
    project.write(
        "scenarios/s/Containerfile", "FROM " + Tools.requireImage() + "\nCOPY . /context\n");
    project.write("scenarios/s/.dockerignore", "*\n!wanted\n");
    project.write("scenarios/s/wanted", "");
    project.write("scenarios/s/unwanted", "");
    project.scenario(
        "s",
        """
        runtime: container
        containerfile: Containerfile
        repetitions: 1
        command: test -e /context/wanted && test ! -e /context/unwanted
        """);
    project.ranksum("run").expect(OK, "1 new");
  }

  @Test
  void aGpuIsLookedForInsideTheContainer() throws IOException {
    Path driver =
        project.write("scenarios/s/nvidia-smi", "#!/bin/sh\necho 'NVIDIA L4, 550.54.15'\n");
    driver.toFile().setExecutable(true);
    project.write(
        "scenarios/s/Containerfile",
        "FROM " + Tools.requireImage() + "\nCOPY nvidia-smi /usr/bin/\n");
    String keys = "runtime: container\ngpus_per_rank: 1\nrepetitions: 1\ncommand: 'true'\n";
    project.scenario("s", keys + "containerfile: Containerfile");
    project.ranksum("run").expect(OK, "1 new");
    assertThat(project.result("s").findValue("testbed").asText()).endsWith("-l4");

    assumeFalse(Files.exists(Path.of("/dev/kfd")) || Files.exists(Path.of("/dev/nvidiactl")));
    project.scenario("s", keys + "image: " + Tools.requireImage());
    project.ranksum("run").expect(FAILED, "gives its container no GPU", "/dev/kfd");
  }

  @Test
  void anImageThatCannotBeHadFailsOnlyItsCases() throws IOException {
    project.scenario(
        "absent", "runtime: container\nimage: localhost:1/no-such-image\ncommand: 'true'");
    project.write(
        "scenarios/broken/Containerfile", "FROM " + Tools.requireImage() + "\nRUN exit 7\n");
    project.scenario("broken", "runtime: container\ncontainerfile: Containerfile\ncommand: 'true'");
    project.scenario("local", "repetitions: 1\ncommand: 'true'");
    project
        .ranksum("run")
        .expect(
            FAILED,
            "has no image \"localhost:1/no-such-image\"",
            "cannot build an image from scenarios/broken/Containerfile",
            "2 failed, 1 new");
  }

  @Test
  void noEngineFailsOnlyTheCasesThatNeedOne() throws Exception {
    project.scenario("boxed", "runtime: container\nimage: any\ncommand: 'true'");
    project.scenario("local", "repetitions: 1\ncommand: 'true'");
    ProcessBuilder run = project.process(List.of("-Duser.home=" + project.root), "run");
    run.environment().put("DOCKER_HOST", "unix://" + project.root.resolve("no-socket"));
    Sandbox.finish(run).expect(FAILED, "no container engine answers", "1 failed, 1 new");
  }

  @Test
  void ranksCanMakeAWindowWithoutSingleCopy() throws IOException {
    project.write(
        "scenarios/s/window.c",
        """
      #include <mpi.h>
      int main(void) {
        static int cell;
        MPI_Win window;
        MPI_Init(0, 0);
        MPI_Win_create(&cell, sizeof cell, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
        MPI_Win_free(&window);
        return MPI_Finalize();
      }
      """);
    project.scenario(
        "s",
        "runtime: container\nimage: "
            + Tools.requireImage()
            + "\nranks: 2\nrepetitions: 1\nbuild: mpicc window.c\nmpi: ./a.out");
    project.ranksum("run").expect(OK);
  }
}
