package dev.ranksum.maven;

import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.text.Shell;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The other two ways to get Ranksum, each from a clean folder. */
class AdoptionIT {
  @TempDir Path folder;

  private static void assertCatchesARegression(UserProject project, String ranksum)
      throws Exception {
    project.init(ranksum);
    assertThat(project.sh(OK, ranksum + " run")).contains("1 new");
    project.sh(OK, ranksum + " approve");
    project.writeProgram(30);
    assertThat(project.sh(REGRESSED, ranksum + " run")).contains("MPI_Barrier calls 6 -> 60");
  }

  @Test
  void theDistributionNeedsOnlyAJreAndNoRoot() throws Exception {
    UserProject project = UserProject.create(folder.resolve("project"));
    Path archive =
        UserProject.CHECKOUT.resolve(
            "harness/distribution/target/ranksum-" + UserProject.VERSION + ".tar.gz");
    Path jlink = Path.of(System.getProperty("java.home"), "bin", "jlink");
    project.sh(
        OK,
        Shell.quote(jlink.toString()) + " --add-modules java.se,jdk.unsupported --output ../jre");
    project.sh(
        OK,
        "tar -C .. -xf "
            + Shell.quote(archive.toString())
            + " && mkdir ../home && chmod -R a+rwX ..");
    String home = "../ranksum-" + UserProject.VERSION;

    assertCatchesARegression(
        project,
        project.asNobody()
            + "env -i PATH=/usr/local/bin:/usr/bin:/bin HOME=\"$PWD/../home\" JAVA_HOME=\"$PWD/../jre\" "
            + home
            + "/bin/ranksum");
    assertThat(
            project.sh(
                OK,
                "bash -c '. "
                    + home
                    + "/share/bash-completion/completions/ranksum; complete -p ranksum'"))
        .contains("_complete_ranksum");
  }

  @Test
  void aCloneBuildsItselfOnItsFirstStart() throws Exception {
    UserProject project = UserProject.create(folder.resolve("project"));
    project.sh(
        OK,
        "mkdir ../origin && cd ../origin && tar -C "
            + Shell.quote(UserProject.CHECKOUT.toString())
            + " --exclude=target --exclude=.git --exclude=./reports -cf - . | tar -xf - --no-same-owner && git init -q && git add --all"
            + " && git -c user.name=Test -c user.email=test@example.org commit -q --no-gpg-sign -m All && git clone -q \"file://$PWD\" ../clone");
    assertCatchesARegression(project, "../clone/ranksum");
  }
}
