package dev.ranksum.launch.container;

import static dev.ranksum.model.ExitCode.FAILED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the private Podman cannot show: it has no registry, no BuildKit and no GPU. */
class DockerRequestsIT {
  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  private Sandbox.Result runOn(MockEngine engine) throws Exception {
    ProcessBuilder run = project.process(List.of("-Duser.home=" + project.root), "run");
    run.environment().keySet().removeIf(name -> name.startsWith("DOCKER_"));
    run.environment().put("DOCKER_HOST", engine.address());
    run.environment().put("DOCKER_CONFIG", project.root.resolve("docker").toString());
    run.environment().put("PATH", project.root.resolve("docker") + ":" + System.getenv("PATH"));
    return Sandbox.finish(run);
  }

  @Test
  void aPrivateBaseIsPulledWithItsCredentialHelperAndBuildKitIsExplained() throws Exception {
    project.write("docker/config.json", "{\"credHelpers\": {\"lab.example\": \"lab\"}}");
    project.write(
        "docker/docker-credential-lab",
        "#!/bin/sh\ncat >/dev/null\necho '{\"ServerURL\": \"lab.example\", \"Username\": \"ada\", \"Secret\": \"made-up\"}'");
    project.shell("chmod +x docker/docker-credential-lab");
    project.write("scenarios/s/Containerfile", "FROM lab.example/mpi:1\n");
    project.scenario("s", "runtime: container\ncontainerfile: Containerfile\ncommand: 'true'");
    try (MockEngine engine = new MockEngine("the --mount option requires BuildKit")) {
      runOn(engine).expect(FAILED, "Build the image with \"docker build\"");
      String sent = engine.requestsTo("/images/create").get(0).credentials();
      assertThat(new String(Base64.getUrlDecoder().decode(sent), UTF_8)).contains("ada", "made-up");
    }
  }

  @Test
  void gpusAreAskedForInEachWayAndTheRefusalsAreTold() throws Exception {
    project.scenario("s", "runtime: container\nimage: present\ngpus_per_rank: 1\ncommand: 'true'");
    try (MockEngine engine = new MockEngine("no such driver")) {
      runOn(engine).expect(FAILED, "--gpus all: no such driver");
      assertThat(engine.requestsTo("/containers/create"))
          .map(MockEngine.Request::body)
          .satisfiesExactly(
              toolkit -> assertThat(toolkit).contains("\"Count\":-1", "[[\"gpu\"]]"),
              cdi -> assertThat(cdi).contains("\"Driver\":\"cdi\"", "[\"nvidia.com/gpu=all\"]"),
              amd -> assertThat(amd).contains("\"PathOnHost\":\"/dev/kfd\"", "/dev/dri"));
    }
  }
}
