package dev.ranksum.maven;

import static dev.ranksum.model.ExitCode.FAIL_ON;
import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.text.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real Maven, on a project that holds no Java. */
class PluginIT {
  private static final String MVN =
      Shell.join(
              List.of(
                  System.getProperty("test.maven"),
                  "-B",
                  "-Dmaven.repo.local=" + System.getProperty("test.repository")))
          + " ";

  private UserProject project;

  @BeforeEach
  void start(@TempDir Path folder) throws Exception {
    project = UserProject.create(folder);
    project.init(Shell.quote(UserProject.CHECKOUT.resolve("ranksum").toString()));
  }

  @Test
  void verifyIsGreenThenRedAfterAChangeToTheSourceThenGreenAfterApprove() throws Exception {
    assertThat(project.sh(OK, MVN + "verify")).contains("1 new");
    project.sh(OK, MVN + "ranksum:approve");

    project.writeProgram(30);
    assertThat(project.failingBuild(MVN + "verify"))
        .contains(
            "MPI_Barrier calls 6 -> 60",
            "mvn ranksum:approve -Dranksum.cases='starter[ranks=2]'",
            "BUILD FAILURE");
    assertThat(project.failingBuild(MVN + "-q verify")).contains("MPI_Barrier calls 6 -> 60");

    project.sh(
        OK,
        MVN
            + "ranksum:approve '-Dranksum.cases=starter[ranks=2]' '-Dranksum.reason=more barriers'");
    assertThat(project.root().resolve("baselines/portable/starter.ranks=2.json"))
        .content()
        .contains("more barriers");
    assertThat(project.sh(OK, MVN + "verify -Dranksum.failOn=new")).contains("1 passed");
  }

  @Test
  void aMistypedPropertyGetsAWarning() throws Exception {
    assertThat(project.sh(OK, MVN + "verify -Dranksum.dryRun -Dranksum.failon=new"))
        .containsOnlyOnce("no goal reads")
        .contains("\"ranksum.failon\". Did you mean \"ranksum.failOn\"?");
  }

  @Test
  void aDetachedRunOutlivesMavenAndResumeGates() throws Exception {
    assertThat(project.sh(OK, MVN + "verify -Dranksum.detach -Dranksum.failOn=new"))
        .contains("mvn ranksum:resume");
    assertThat(project.failingBuild(MVN + "ranksum:resume"))
        .contains("1 new", "exit code " + FAIL_ON.number());
  }

  @Test
  void verifyReachesAContainerEngine() throws Exception {
    String image = System.getenv("RANKSUM_TEST_IMAGE");
    Assumptions.assumeTrue(
        image != null || System.getenv("RANKSUM_TEST_STRICT") != null, "needs a container engine");
    Files.writeString(
        project.root().resolve("ranksum.yaml"),
        "builds: {app: 'mpicc -o sync {{ source_dir }}/sync.c'}");
    assertThat(project.sh(OK, MVN + "verify -Dranksum.runtime=container -Dranksum.image=" + image))
        .contains("1 new")
        .doesNotContain("Testcontainers");
  }

  @Test
  void configurationElementsAndPropertiesBothReachTheRun() throws Exception {
    Path pom = project.root().resolve("pom.xml");
    Files.writeString(
        pom,
        Files.readString(pom)
            .replace(
                "<executions>",
                "<configuration><dryRun>true</dryRun><filter>starter, x[a=1,b=2]</filter></configuration><executions>"));
    assertThat(project.sh(OK, MVN + "verify -Dranksum.runtime=slurm"))
        .contains("starter[ranks=2] (slurm", "no case matches the filter \"x[a=1,b=2]\"");
  }
}
