package dev.ranksum.maven;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.text.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive with its own Java, and the wheel, where no other Java is to be found. */
class BundleIT {
  private static final String ARCHIVE = "*-linux-*.tar.gz";
  private static final String PIP =
      "/usr/bin/python3 -m pip --isolated --disable-pip-version-check ";

  /** Its PATH has every program of the system but Java's. */
  private static final String WITHOUT_JAVA = "env -i PATH=\"$PWD/../bin\" HOME=\"$PWD/../home\" ";

  @TempDir Path folder;
  private UserProject project;

  @BeforeEach
  void start() throws Exception {
    project = UserProject.create(folder.resolve("project"));
    project.writeScenario();
    project.sh(
        OK,
        "mkdir ../bin ../home && ln -s /usr/bin/* ../bin && rm -f ../bin/java* && chmod a+rx .. && chmod -R a+rwX . ../home");
    project.sh(OK, WITHOUT_JAVA + "sh -c '! command -v java'");
  }

  private static String quoted(String glob) throws Exception {
    return Shell.quote(UserProject.built(glob).toString());
  }

  private void unpack() throws Exception {
    project.sh(
        OK,
        "mkdir '../read only' && tar -C '../read only' --strip-components=1 -xf "
            + quoted(ARCHIVE)
            + " && ln -s '../read only/bin/ranksum' ../bin/ranksum");
  }

  @Test
  void theArchiveRunsThroughALinkFromAReadOnlyFolderAndIgnoresAnotherJava() throws Exception {
    assertThat(Files.size(UserProject.built(ARCHIVE))).isLessThan(90_000_000);
    unpack();
    project.sh(OK, "chmod -R a-w '../read only'");
    String ranksum = project.asNobody() + WITHOUT_JAVA + "JAVA_HOME=/usr ranksum ";

    assertThat(project.sh(OK, ranksum + "run")).contains("1 new").doesNotContain("WARNING");
    project.sh(OK, ranksum + "approve");
    project.writeProgram(30);
    project.sh(OK, ranksum + "run --detach");
    assertThat(project.sh(REGRESSED, ranksum + "resume")).contains("MPI_Barrier calls 6 -> 60");
  }

  @Test
  void aJavaThatDoesNotStartIsToldInOneLineWithWhatItNeeds() throws Exception {
    unpack();
    project.sh(OK, "rm '../read only/libexec/ranksum/runtime/lib/libjava.so'");
    assertThat(project.sh(FAILED, WITHOUT_JAVA + "ranksum run"))
        .hasLineCount(1)
        .contains("libjava.so")
        .containsPattern("needs \\w+ with glibc 2\\.\\d+");
  }

  /** The engine is reached through JNA, and the image has no Java. */
  @Test
  void theArchiveDrivesAContainerAndRunsInOne() throws Exception {
    UserProject.need("test \"$RANKSUM_TEST_IMAGE\"");
    unpack();
    project.sh(
        OK,
        "mkdir -p ../outer/scenarios && cp -a . ../outer/inner && cp -al '../read only' ../outer/ranksum");
    Files.writeString(
        folder.resolve("outer/scenarios/nested.scenario.yaml"),
        """
        runtime: container
        env: {XDG_CACHE_HOME: /dev/null}
        command: |
          ! command -v java
          {{ source_dir }}/ranksum/bin/ranksum -C {{ source_dir }}/inner run --fail-on skipped
        repetitions: 1
        warmup: 0
        checks: [{stdout: 1 new}]
        """);
    assertThat(
            project.sh(
                OK,
                WITHOUT_JAVA
                    + "XDG_CACHE_HOME=/dev/null DOCKER_HOST=\"$DOCKER_HOST\" ranksum -C ../outer run --image \"$RANKSUM_TEST_IMAGE\""))
        .contains("1 new")
        .doesNotContain("WARNING");
  }

  @Test
  void pipInstallsTheWheelAndRemovesItWhole() throws Exception {
    UserProject.need("/usr/bin/python3 -c 'import pip, wheel'");
    // Unlike pip, this checks each file against the RECORD.
    project.sh(OK, "/usr/bin/python3 -m wheel unpack --dest ../unpacked " + quoted("*.whl"));
    project.sh(OK, "/usr/bin/python3 -m venv --without-pip ../venv");
    String pip = WITHOUT_JAVA + PIP + "--python ../venv/bin/python ";
    project.sh(OK, pip + "install --no-index " + quoted("*.whl"));

    assertThat(project.sh(OK, WITHOUT_JAVA + "../venv/bin/ranksum run --fail-on skipped"))
        .contains("1 new");
    project.sh(
        OK,
        WITHOUT_JAVA + "RANKSUM_JAVA_OPTS=-Xlog:class+load:file=loaded ../venv/bin/ranksum list");
    project.sh(OK, "grep 'ListCommand source: shared objects' loaded");
    project.sh(OK, pip + "uninstall --yes ranksum");
    assertThat(project.sh(OK, "find ../venv -type f -path '*ranksum*'")).isEmpty();
  }
}
