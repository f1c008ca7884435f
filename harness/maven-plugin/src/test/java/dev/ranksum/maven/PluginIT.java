package dev.ranksum.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.cli.Ranksum;
import dev.ranksum.text.Shell;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
    assertThat(project.sh(0, MVN + "verify")).contains("1 new");
    project.sh(0, MVN + "ranksum:approve");

    project.writeProgram(30);
    assertThat(project.sh(1, MVN + "verify"))
        .contains(
            "MPI_Barrier calls 6 -> 60",
            "mvn ranksum:approve -Dranksum.cases='starter[ranks=2]'",
            "BUILD FAILURE");
    assertThat(project.sh(1, MVN + "-q verify")).contains("MPI_Barrier calls 6 -> 60");

    project.sh(
        0,
        MVN
            + "ranksum:approve '-Dranksum.cases=starter[ranks=2]' '-Dranksum.reason=more barriers'");
    assertThat(project.root().resolve("baselines/portable/starter.ranks=2.json"))
        .content()
        .contains("more barriers");
    assertThat(project.sh(0, MVN + "verify -Dranksum.failOn=new")).contains("1 passed");
  }

  @Test
  void aDetachedRunOutlivesMavenAndResumeGates() throws Exception {
    assertThat(project.sh(0, MVN + "verify -Dranksum.detach -Dranksum.failOn=new"))
        .contains("mvn ranksum:resume");
    assertThat(project.sh(1, MVN + "ranksum:resume")).contains("1 new", "exit code 4");
  }

  @Test
  void verifyReachesAContainerEngine() throws Exception {
    String image = System.getenv("RANKSUM_TEST_IMAGE");
    Assumptions.assumeTrue(
        image != null || System.getenv("RANKSUM_TEST_STRICT") != null, "needs a container engine");
    Files.writeString(
        project.root().resolve("ranksum.yaml"),
        "builds: {app: 'mpicc -o sync {{ source_dir }}/sync.c'}");
    assertThat(project.sh(0, MVN + "verify -Dranksum.runtime=container -Dranksum.image=" + image))
        .contains("1 new")
        .doesNotContain("Testcontainers");
  }

  @ParameterizedTest
  @ValueSource(strings = {"run", "approve", "resume"})
  void eachOptionHasAProperty(String command) throws IOException {
    StringWriter help = new StringWriter();
    Ranksum.execute(List.of(command, "--help"), new PrintWriter(help), new PrintWriter(help));
    String goal =
        Files.readString(Path.of("target/classes/META-INF/maven/plugin.xml"))
            .replaceFirst(
                "(?s).*?<goal>" + command.replace("run", "verify") + "</goal>(.*?)</mojo>.*", "$1");
    assertThat(Pattern.compile("(?m)^ {6}--([a-z-]+)").matcher(help.toString()).results())
        .isNotEmpty()
        .allSatisfy(
            option ->
                assertThat(goal)
                    .containsIgnoringCase("${ranksum." + option.group(1).replace("-", "") + "}"));
  }
}
