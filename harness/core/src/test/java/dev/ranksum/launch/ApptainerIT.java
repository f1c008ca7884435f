package dev.ranksum.launch;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApptainerIT {
  private Sandbox project;
  private String image;

  @BeforeEach
  void start(@TempDir Path folder) {
    image = Tools.requireApptainerImage();
    project = new Sandbox(folder.resolve("with a blank"));
  }

  @Test
  void theSolverPassesOnItsShippedBaseline() throws IOException {
    project.ship("heat");
    project
        .ranksum("run", "--runtime", "apptainer", "--image", image, "--filter", "heat[*ranks=2]")
        .expect(OK, "1 passed");
    assertThat(project.results().get("testbed").asText()).contains("-apptainer-openmpi");
  }

  @Test
  void theSetupTheEnvironmentAndASharedBuildAreInside() throws IOException {
    project.write("greeting", "hello");
    project.write(
        "ranksum.yaml",
        "builds: {app: 'test -n \"$APPTAINER_CONTAINER\" && cp {{ source_dir }}/greeting .'}");
    project.scenario(
        "s",
        "runtime: apptainer\nimage: "
            + image
            + "\n"
            + """
            repetitions: 2
            setup: INSIDE=$APPTAINER_CONTAINER
            env: {WORD: "it's $(text)"}
            command: test -n "$INSIDE" && test ! -e made && touch made "$TMPDIR/a" && echo "$WORD" && cat {{ builds.app }}/greeting
            checks: [{stdout: ^hello$}, {stdout: '^it.s \\$\\(text\\)$'}]
            """);
    project.ranksum("run").expect(OK, "1 new");
  }

  @Test
  void theHostsNvidiaToolsAreBroughtInForACaseThatAsks() throws Exception {
    Path driver = project.write("bin/nvidia-smi", "#!/bin/sh\necho 'NVIDIA L4, 550.54.15'\n");
    driver.toFile().setExecutable(true);
    project.scenario(
        "s",
        "runtime: apptainer\nimage: "
            + image
            + "\nrepetitions: 1\ngpus_per_rank: [0, 1]\n"
            + "command: test $(command -v nvidia-smi | wc -l) = {{ gpus_per_rank }}");
    ProcessBuilder run = project.process(List.of(), "run");
    run.environment().put("PATH", driver.getParent() + ":" + System.getenv("PATH"));
    Sandbox.finish(run).expect(OK, "2 new");
    assertThat(project.result("s[gpus_per_rank=1]").findValue("testbed").asText()).endsWith("-l4");
  }

  @Test
  void aTimeoutLeavesNothingAndABadImageFailsOnlyItsCase() throws Exception {
    String mark = "9" + new Random().nextInt(100_000_000);
    project.scenario(
        "slow",
        "runtime: apptainer\nimage: "
            + image
            + "\ntimeout: 2s\ncommand: setsid sleep "
            + mark
            + " & wait");
    project.scenario("absent", "runtime: apptainer\nimage: none.sif\ncommand: 'true'");
    project.write("scenarios/damaged/text.sif", "no image");
    project.scenario("damaged", "runtime: apptainer\nimage: text.sif\ncommand: 'true'");
    project
        .ranksum("run")
        .expect(
            FAILED,
            "timed out after 2 s",
            "there is no image scenarios/absent/none.sif",
            "cannot start the image");
    Tools.await(() -> Tools.processesWith("sleep " + mark).isEmpty());
  }
}
