package dev.ranksum.maven;

import static dev.ranksum.model.ExitCode.BAD_INPUT;
import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.files.Trees;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The GitHub Action, step by step, on a project with an MPI program. */
class ActionIT {
  private static final String GIT = "git -c user.name=Test -c user.email=test@example.org ";

  private UserProject service;
  private UserProject origin;
  private String first;

  @BeforeEach
  void start(@TempDir Path folder) throws Exception {
    service = new UserProject(folder);
    origin = UserProject.create(folder.resolve("origin"));
    origin.writeScenario();
    origin.sh(OK, "git init -q --initial-branch=main");
    first = commit();
  }

  private String commit() throws Exception {
    origin.sh(OK, "git add --all && " + GIT + "commit -q --no-gpg-sign --allow-empty -m Change");
    return origin.sh(OK, "git rev-parse HEAD").strip();
  }

  /** A test must not install packages. */
  private GitHubJob job(String event, String commit, String before) throws Exception {
    GitHubJob job = new GitHubJob(service, event, commit);
    job.context.put("inputs.tools", "false");
    job.context.put("github.event.before", before);
    return job;
  }

  private GitHubJob withArchive(GitHubJob job) throws Exception {
    job.context.put("inputs.archive", UserProject.built("*-linux-*.tar.gz").toString());
    return job;
  }

  @Test
  void itBuildsItselfOnceAndJudgesPushesAndAForksRequest() throws Exception {
    GitHubJob push = job("push", first, "0".repeat(40));
    assertThat(push.run(OK)).contains("::notice", "1 new");
    assertThat(push.context).containsKey("steps.install.outputs.built");

    origin.sh(OK, "git checkout -q --detach");
    origin.writeProgram(30);
    commit();
    String head = commit();
    origin.sh(
        OK,
        "git checkout -q "
            + first
            + " && "
            + GIT
            + "merge -q --no-ff --no-gpg-sign -m Merge "
            + head);
    String merge = origin.sh(OK, "git rev-parse HEAD").strip();
    int caches = Trees.children(service.root().resolve("caches")).size();
    GitHubJob request = job("pull_request", merge, "");
    assertThat(request.run(REGRESSED)).containsPattern("::error file=sync.c,line=4.*6 -> 60");
    assertThat(request.context)
        .containsEntry("steps.judge.outputs.exit-code", "1")
        .doesNotContainKey("steps.install.outputs.built");
    assertThat(request.summary).content().contains("regressed", "MPI_Barrier calls");
    Path report = service.root().resolve("artifacts/ranksum-report");
    assertThat(report.resolve("logs/sync.ranks=2.log")).content().contains("sync.c has changed");
    assertThat(Trees.children(service.root().resolve("caches"))).hasSize(caches);

    // Nothing has passed since the first commit, so a push after the merge answers for that too.
    assertThat(withArchive(job("push", commit(), merge)).run(REGRESSED)).contains("6 -> 60");
  }

  @Test
  void shardsAreJoinedAndAMissingOneIsRed() throws Exception {
    origin.sh(OK, "mkdir code && git mv scenarios code/ && git rm -q ranksum.yaml");
    Files.writeString(
        origin.root().resolve("code/scenarios/sync.scenario.yaml"),
        "matrix: {n: [1, 2]}\nrepetitions: 1\ncommand: '! env | grep RANKSUM_IN_'\ntolerances: [{kind: timed, gate: false}]");
    String commit = commit();
    shard(commit, "1/2").run(OK);
    assertThat(shard(commit, "join").run(FAILED)).contains("2/2");
    assertThat(service.sh(OK, "find caches -name passed")).isEmpty();

    GitHubJob second = shard(commit, "2/2");
    second.run(OK);
    assertThat(second.summary).doesNotExist();
    GitHubJob join = shard(commit, "join");
    assertThat(join.run(OK)).contains("2 cases");
    assertThat(join.summary).isNotEmptyFile();
    assertThat(service.sh(OK, "cat caches/*/passed")).isEqualToIgnoringNewLines(commit);
  }

  private GitHubJob shard(String commit, String shard) throws Exception {
    GitHubJob job = withArchive(job("push", commit, ""));
    job.context.put("inputs.directory", "code");
    job.context.put("inputs.arguments", "--filter 'sync[*]'\n--filter \"sync[n=1]\"");
    job.context.put("inputs.shard", shard);
    return job;
  }

  @ParameterizedTest
  @CsvSource({
    "pull_request_target, name, '', Use pull_request",
    "push, shard, 1 of 4, such as 1/4",
    "push, directory, absent, Put actions/checkout before",
    "push, packages, 'mpich, gcc', no name of a Debian package",
    "push, archive, sync.c, no archive of Ranksum",
    "push, archive, file:///dev/null/absent, cannot be downloaded",
    "push, arguments, --filter \"sync, not closed",
    "push, arguments, --dry-run, nothing was judged"
  })
  void aMistakeFailsTheJobAndSaysWhatToDo(String event, String input, String value, String advice)
      throws Exception {
    GitHubJob job = withArchive(job(event, first, ""));
    job.context.put("inputs." + input, value);
    assertThat(job.run(BAD_INPUT)).containsPattern("::error title=Ranksum::.*" + advice);
    assertThat(service.root().resolve("caches")).isEmptyDirectory();
  }
}
