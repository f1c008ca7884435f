package dev.ranksum.vcs;

import static dev.ranksum.model.ExitCode.BAD_INPUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GitSettingsIT {
  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws Exception {
    project = new Sandbox(folder);
    project.printing("s", "exact", "calls = 1\n");
    project.git("init");
    project.commit();
  }

  @Test
  void aSignatureIsNotTakenForACommit() throws Exception {
    String signature =
        "\ngpgsig -----BEGIN PGP SIGNATURE-----\n \n -----END PGP SIGNATURE-----\n\n";
    project.write("signed", project.git("cat-file", "commit", "HEAD").replace("\n\n", signature));
    String commit = project.git("hash-object", "-w", "-t", "commit", "signed").strip();
    project.git("reset", "--soft", commit);
    project.git("config", "log.showSignature", "true");
    Path gpg = project.write("gpg", "#!/bin/sh\ncat >/dev/null\necho 'gpg: a signature' >&2\n");
    project.shell("chmod +x gpg");
    project.git("config", "gpg.program", gpg.toString());
    assertThat(project.git("log", "--format=%H")).doesNotStartWith(commit);

    Git git = new Git(project.root);
    Path file = project.root.resolve("scenarios/s/out.txt");
    assertThat(git.lastChangeOf(file)).contains(commit);
    assertThat(git.firstWith("calls", List.of(file))).contains(commit);
  }

  @Test
  void anotherUsersRepositoryIsNotTakenForAShallowClone() throws Exception {
    assertThat(new Git(project.root).refusal()).isEmpty();
    ProcessBuilder run = project.process(List.of(), "run", "--against", "HEAD");
    run.environment().put("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1");
    run.environment().put("GIT_CONFIG_NOSYSTEM", "1");
    run.environment().put("GIT_CONFIG_GLOBAL", "/dev/null");
    Sandbox.finish(run).expect(BAD_INPUT, "another user owns it", "--add safe.directory ");
  }
}
