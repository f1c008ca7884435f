package dev.ranksum.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.yaml.snakeyaml.Yaml;

/** Runs the scripts of the CI recipes in a clone, with the variables that each service sets. */
class RecipesTest {
  private static final String NO_COMMIT = "0".repeat(40);
  private static final Pattern SCRIPT =
      Pattern.compile("(?s)(?:\\|\\n|'''\\n)((?:(?!\\|\\n).)*?\\n *ranksum run [^\\n]*)");

  private Sandbox origin;
  private Sandbox clone;
  private String fork;

  /** The clone is two commits ahead of where it forked, and its target has moved on. */
  @BeforeEach
  void start(@TempDir Path folder) throws Exception {
    origin = new Sandbox(Files.createDirectory(folder.resolve("origin")));
    origin.git("init", "--initial-branch=main");
    fork = commit(origin, "fork");
    commit(origin, "target");
    clone = new Sandbox(folder.resolve("clone"));
    origin.git("clone", ".", clone.root.toString());
    clone.git("checkout", "--detach", fork);
    commit(clone, "first");
    commit(clone, "second");
  }

  private static String commit(Sandbox repository, String file) throws Exception {
    repository.write(file, "");
    repository.commit();
    return repository.git("rev-parse", "HEAD").strip();
  }

  /** The arguments that Ranksum gets; empty if the job fails before that. */
  private String arguments(String recipe, Map<String, String> variables) throws Exception {
    Matcher script =
        SCRIPT.matcher(Files.readString(Sandbox.CHECKOUT.resolve("docs/recipes").resolve(recipe)));
    assertThat(script.find()).isTrue();
    ProcessBuilder job =
        new ProcessBuilder("sh", "-ec", "ranksum() { echo \"$@\"; }\n" + script.group(1))
            .directory(clone.root.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    job.environment().keySet().retainAll(List.of("PATH"));
    job.environment().putAll(variables);
    return new String(job.start().getInputStream().readAllBytes(), UTF_8);
  }

  @ParameterizedTest
  @CsvSource({"gitlab.yml, CI_COMMIT_BEFORE_SHA", "Jenkinsfile, GIT_PREVIOUS_SUCCESSFUL_COMMIT"})
  void aPushIsJudgedAgainstTheBranchAsItWas(String recipe, String before) throws Exception {
    assertThat(arguments(recipe, Map.of(before, fork))).startsWith("run --against " + fork);

    String overwritten = commit(origin, "lost");
    origin.git("reset", "--hard", "HEAD^");
    assertThat(arguments(recipe, Map.of(before, overwritten))).contains("--against " + overwritten);
    clone.git("cat-file", "-e", overwritten);

    assertThat(arguments(recipe, Map.of(before, "1".repeat(40)))).isEmpty();
    assertThat(arguments(recipe, Map.of(before, recipe.endsWith(".yml") ? NO_COMMIT : "")))
        .startsWith("run --fail-on skipped");
  }

  @Test
  void aPushAnswersForAllCommitsSinceOnePassed() throws Exception {
    String recipe = "gitlab.yml";
    String first = clone.git("rev-parse", "HEAD^").strip();
    Map<String, String> push = Map.of("CI_COMMIT_BEFORE_SHA", first, "CI_PIPELINE_SOURCE", "push");
    String note = ".history/passed";
    assertThat(arguments(recipe, push)).contains("--against " + first);
    clone.write(note, fork + "\n");
    assertThat(arguments(recipe, push)).contains("--against " + fork);
    clone.write(note, "1".repeat(40));
    assertThat(arguments(recipe, push)).contains("--against " + first);
  }

  @ParameterizedTest
  @CsvSource({"docs/recipes/github.yml", "docs/recipes/github-shards.yml", "action.yml"})
  void aWorkflowUsesNothingThatAForkLacks(String file) throws Exception {
    assertThat(Files.readString(Sandbox.CHECKOUT.resolve(file)))
        .doesNotContainPattern("\\$\\{\\{[^}]*\\b(vars\\.|secrets\\.|github\\.token)");
  }

  /** GitLab keeps a job without rules out of a merge request's pipeline unless there are these. */
  @Test
  void onGitLabTheProjectsOwnJobsJoinTheMergeRequestsPipeline() throws Exception {
    Map<String, Map<String, List<Map<String, String>>>> recipe =
        new Yaml().load(Files.readString(Sandbox.CHECKOUT.resolve("docs/recipes/gitlab.yml")));
    assertThat(recipe.get("workflow").get("rules"))
        .startsWith(recipe.get("ranksum").get("rules").get(0))
        .endsWith(Map.of("when", "always"));
  }

  @Test
  void aRequestIsJudgedAgainstWhatItBuildsOn() throws Exception {
    Map<String, String> request =
        new HashMap<>(
            Map.of("CI_COMMIT_BEFORE_SHA", NO_COMMIT, "CI_MERGE_REQUEST_DIFF_BASE_SHA", fork));
    assertThat(arguments("gitlab.yml", request)).contains("--against " + fork);
    assertThat(arguments("Jenkinsfile", Map.of("CHANGE_TARGET", "main")))
        .contains("--against " + fork);

    String target = origin.git("rev-parse", "HEAD").strip();
    clone.git("merge", "--no-gpg-sign", "--no-edit", target);
    request.put("CI_MERGE_REQUEST_TARGET_BRANCH_SHA", target);
    assertThat(arguments("gitlab.yml", request)).contains("--against " + target);
    assertThat(arguments("Jenkinsfile", Map.of("CHANGE_TARGET", "main")))
        .contains("--against " + target);
  }
}
