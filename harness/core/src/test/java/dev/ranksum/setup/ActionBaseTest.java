package dev.ranksum.setup;

import static dev.ranksum.model.ExitCode.BAD_INPUT;
import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which commit the GitHub Action judges against, in clones as shallow as GitHub's. */
class ActionBaseTest {
  private static final String SCRIPT =
      """
      . "$0/common.sh"; . "$0/base.sh"
      fetch_history; base=$(find_base)
      [ -z "$base" ] || { have "$base"; fetch_submodules "$base"; }
      printf %s "$base"
      """;

  @TempDir Path folder;
  private final Map<String, String> variables = new HashMap<>();
  private Sandbox origin;
  private Sandbox clone;
  private String fork;
  private String first;
  private String head;
  private String target;

  /** A branch is two commits ahead of where it forked, and its target has moved on. */
  @BeforeEach
  void start() throws Exception {
    origin = repository("origin");
    fork = commit(origin, "fork");
    target = commit(origin, "target");
    origin.git("checkout", "--detach", fork);
    first = commit(origin, "first");
    head = commit(origin, "second");
    for (String name : List.of("AGAINST", "BEFORE", "QUEUE_BASE")) {
      variables.put("RANKSUM_IN_" + name, "");
    }
    variables.put("RANKSUM_IN_HISTORY", folder.toString());
    variables.put("RANKSUM_IN_REQUEST_HEAD", head);
    variables.put("RANKSUM_IN_REQUEST_BASE", target);
  }

  private Sandbox repository(String name) throws Exception {
    Sandbox repository = new Sandbox(Files.createDirectory(folder.resolve(name)));
    repository.git("init", "--initial-branch=main");
    return repository;
  }

  private static String commit(Sandbox repository, String file) throws Exception {
    repository.write(file, "");
    repository.commit();
    return repository.git("rev-parse", "HEAD").strip();
  }

  private void checkOut(String commit) throws Exception {
    clone = repository("clone");
    clone.git("remote", "add", "origin", "file://" + origin.root);
    clone.git("fetch", "--depth=1", "origin", commit);
    clone.git("checkout", "--detach", commit);
    variables.putIfAbsent("GITHUB_SHA", commit);
  }

  private String merge() throws Exception {
    origin.git("checkout", "--detach", target);
    origin.git("merge", "--no-gpg-sign", "--no-edit", head);
    String merge = origin.git("rev-parse", "HEAD").strip();
    variables.put("GITHUB_SHA", merge);
    return merge;
  }

  private Sandbox.Result find(String event) throws Exception {
    ProcessBuilder step =
        clone
            .process(List.of())
            .command("bash", "-c", SCRIPT, Sandbox.CHECKOUT.resolve("harness/action").toString());
    step.environment().putAll(variables);
    step.environment().put("GITHUB_EVENT_NAME", event);
    return Sandbox.finish(step);
  }

  private String base(String event) throws Exception {
    return find(event).expect(OK).output();
  }

  @Test
  void aMergeIsJudgedAgainstItsTargetAlsoIfTheEventNamesAnOlderOne() throws Exception {
    checkOut(merge());
    variables.put("RANKSUM_IN_REQUEST_BASE", fork);
    assertThat(base("pull_request")).isEqualTo(target);
    assertThat(clone.git("rev-list", "HEAD")).contains(fork, first);
  }

  @Test
  void aRequestsOwnHeadIsJudgedAgainstWhereItForked() throws Exception {
    merge();
    checkOut(head);
    assertThat(base("pull_request")).isEqualTo(fork);
  }

  @Test
  void aCheckoutWithoutTheRequestIsRefused() throws Exception {
    merge();
    checkOut(target);
    find("pull_request").expect(BAD_INPUT, "::error", "does not hold the pull request");
  }

  @Test
  void aPushIsJudgedAgainstTheBranchAsItWas() throws Exception {
    checkOut(head);
    variables.put("RANKSUM_IN_BEFORE", "0".repeat(40));
    assertThat(base("push")).isEmpty();

    variables.put("RANKSUM_IN_BEFORE", target);
    assertThat(base("push")).isEqualTo(target);
    clone.git("cat-file", "-e", target);
    assertThat(base("schedule")).isEmpty();

    variables.put("RANKSUM_IN_BEFORE", "1".repeat(40));
    find("push").expect(BAD_INPUT, "cannot be fetched", "fetch-depth");
  }

  @Test
  void aPushAnswersForAllCommitsSinceOnePassed() throws Exception {
    checkOut(head);
    variables.put("RANKSUM_IN_BEFORE", first);
    for (Map.Entry<String, String> passed :
        Map.of(fork, fork, head, first, target, first, "damaged", first).entrySet()) {
      Files.writeString(folder.resolve("passed"), passed.getKey() + "\n");
      assertThat(base("push")).isEqualTo(passed.getValue());
    }
  }

  @Test
  void aMergeQueueOrAnInputNamesTheBase() throws Exception {
    checkOut(head);
    variables.put("RANKSUM_IN_QUEUE_BASE", fork);
    assertThat(base("merge_group")).isEqualTo(fork);

    String branch = "a;b$(false)'c";
    origin.git("branch", branch, target);
    for (String name : List.of("main", "origin/main", branch, target)) {
      variables.put("RANKSUM_IN_AGAINST", name);
      assertThat(base("schedule")).isEqualTo(target);
    }
    variables.put("RANKSUM_IN_AGAINST", "absent");
    find("schedule").expect(BAD_INPUT, "absent cannot be fetched");
  }

  @Test
  void theBasesCommitOfASubmoduleIsFetched() throws Exception {
    Sandbox library = repository("library");
    String old = commit(library, "old");
    String allow = "protocol.file.allow=always";
    origin.git("-c", allow, "submodule", "add", "file://" + library.root, "a library");
    variables.put("RANKSUM_IN_BEFORE", commit(origin, "with the old"));
    commit(library, "new");
    origin.git("-C", "a library", "pull");
    checkOut(commit(origin, "with the new"));
    clone.git("-c", allow, "submodule", "update", "--init", "--depth=1");
    clone.shell("! git -C 'a library' cat-file -e " + old);

    base("push");
    clone.git("-C", "a library", "cat-file", "-e", old);
  }
}
