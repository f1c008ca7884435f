package dev.ranksum.launch;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files and a script imitate the drivers. */
class GpusIT {
  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  /** With only the programs that the survey needs, so that a real GPU stays unseen. */
  private Gpus survey(String... variables) throws Exception {
    project.shell("mkdir -p bin && cp $(command -v sed) $(command -v cat) $(command -v uname) bin");
    ProcessBuilder shell =
        new ProcessBuilder("sh", "-c", Gpus.FUNCTIONS + "gpus \"$0\"", project.root.toString());
    shell.environment().clear();
    for (String variable : variables) {
      shell
          .environment()
          .put(variable.replaceFirst("=.*", "_VISIBLE_DEVICES"), variable.replaceFirst(".*=", ""));
    }
    shell.environment().put("PATH", project.root.resolve("bin").toString());
    return Gpus.parse(new String(shell.start().getInputStream().readAllBytes(), UTF_8));
  }

  @Test
  void ofNvidiasGpusOnlyThoseWithADeviceCount() throws Exception {
    for (int minor = 0; minor < 3; minor++) {
      project.write(
          "proc/driver/nvidia/gpus/0000:0" + minor + ":00.0/information",
          "Model: \t\t Tesla T4\nGPU UUID: \t GPU-8932f937\nDevice Minor: \t " + minor + "\n");
    }
    project.write("sys/module/nvidia/version", "550.54.15\n");
    assertThat(survey().devices()).isEmpty();
    project.write("dev/nvidia0", "");
    project.write("dev/nvidia2", "");
    assertThat(survey().tools())
        .isEqualTo(Map.of("gpu", "2 x Tesla T4", "gpu driver", "550.54.15"));
    for (String some : List.of("1", "0,7", "GPU-8932")) {
      assertThat(survey("CUDA=" + some).devices()).as(some).hasSize(2);
    }
    for (String none : List.of("", "2", "2,0", "-1", "none", "GPU-1234")) {
      assertThat(survey("CUDA=" + none).devices()).as(none).isEmpty();
    }
  }

  @Test
  void anAmdGpuIsNamedByItsProductOrElseItsArchitecture() throws Exception {
    String nodes = "sys/class/kfd/kfd/topology/nodes/";
    project.write(nodes + "0/properties", "gfx_target_version 0\ndrm_render_minor 0\n");
    project.write(nodes + "1/properties", "gfx_target_version 90010\ndrm_render_minor 128\n");
    project.write("sys/module/amdgpu/version", "6.8.5\n");
    project.write("dev/dri/renderD128", "");
    assertThat(survey().devices()).isEmpty();
    project.write("dev/kfd", "");
    assertThat(survey().devices()).containsExactly(new Gpus.Device("gfx90a", "amdgpu 6.8.5"));
    project.write("sys/class/drm/renderD128/device/product_name", "AMD Instinct MI250X\n");
    assertThat(survey().shortName()).isEqualTo("mi250x");
    assertThat(survey("ROCR=0", "HIP=0", "CUDA=-1").devices()).hasSize(1);
    for (String none : List.of("CUDA=-1", "CUDA=1", "HIP=1", "ROCR=1", "ROCR=", "ROCR=GPU-12")) {
      assertThat(survey(none).devices()).as(none).isEmpty();
    }
  }

  private void driver(String script) throws IOException {
    project.write("bin/nvidia-smi", "#!/bin/sh\n" + script).toFile().setExecutable(true);
    project.write(
        "ranksum.yaml",
        "defaults:\n  repetitions: 1\n  setup: export PATH='"
            + project.root.resolve("bin")
            + "':$PATH ROCR_VISIBLE_DEVICES=-1\n");
  }

  @Test
  void theModelNamesTheTestbedOfACaseThatAsksAndTheDriverIsRecorded() throws Exception {
    driver("echo 'NVIDIA A100-SXM4-80GB, 550.54.15'");
    for (String name : List.of("a", "b")) {
      project.printing(name, "exact", "calls = 1\n");
    }
    project.replace("scenarios/a/a.scenario.yaml", "command:", "gpus_per_rank: 1\ncommand:");
    project.runAndApprove();
    assertThat(project.result("a").findValue("testbed").asText())
        .isEqualTo(project.result("b").findValue("testbed").asText() + "-a100-sxm4-80gb");
    assertThat(project.read("baselines/portable/a.json")).contains("550.54.15");
    assertThat(project.read("baselines/portable/b.json")).doesNotContain("gpu");
  }

  @Test
  void aCaseThatFindsNoGpuFails() throws IOException {
    driver("echo 'Failed to initialize NVML, Driver/library version mismatch'; exit 18");
    project.scenario("s", "gpus_per_rank: [0, 1]\ncommand: 'true'");
    project.ranksum("run").expect(FAILED, "no NVIDIA or AMD GPU", "1 failed, 1 new");
  }

  @Test
  void aRankThatCannotHaveItsGpusFailsTheCase() throws IOException {
    driver("echo 'NVIDIA L4, 550.54.15'");
    project.scenario("s", "gpus_per_rank: [1, 2]\ncommand: 'true'");
    project.ranksum("run").expect(FAILED, "this machine has 1 GPU", "1 failed, 1 new");
  }

  @Test
  void aCaseThatHidesTheGpusFromItselfFails() throws IOException {
    driver("echo 'NVIDIA L4, 550.54.15'");
    project.scenario(
        "s",
        "gpus_per_rank: 1\nmatrix: {use: [0, -1]}\nenv: {CUDA_VISIBLE_DEVICES: '{{ use }}'}\ncommand: 'true'");
    project.ranksum("run").expect(FAILED, "no NVIDIA or AMD GPU", "1 failed, 1 new");
  }

  @Test
  void gpusThatAJobWasGivenAndDoesNotShowAreAWarning() throws IOException {
    Tools.requireSlurm();
    String keys = "runtime: slurm\nexclusive: false\ngpus_per_rank: 1\ncommand: 'true'";
    project.scenario("s", keys);
    driver("[ -n \"$SLURM_JOB_ID\" ] && echo 'NVIDIA H100, 550.54.15'");
    project.ranksum("run").expect(OK, "1 new");
    assertThat(project.result("s").findValue("testbed").asText()).endsWith("-h100");

    driver("[ -z \"$SLURM_JOB_ID\" ] && echo 'Tesla T4, 550.54.15'");
    project.ranksum("run").expect(OK, "it may have run without one");
    assertThat(project.result("s").findValue("testbed").asText()).endsWith("-gpu");
  }
}
