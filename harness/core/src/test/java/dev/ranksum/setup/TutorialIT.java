package dev.ranksum.setup;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Follows the tutorial's code blocks. One of {@code sh} is run, one of {@code text} is what the
 * last command printed, and any other is saved under the name that the sentence before it gives.
 */
class TutorialIT {
  private static final Pattern BLOCK =
      Pattern.compile("(?ms)(?:Save this as `(\\S+)`:\\n\\n)?^```(\\w*)\\n(.*?)^```$");
  private static final Pattern RANKSUM = Pattern.compile("ranksum (.*?)(?: +# exits with (\\d))?");
  private static final Pattern WORD = Pattern.compile("'([^']*)'|\\S+");

  /** The reader has a name, and the machine's own settings of git stay out. */
  private static final String GIT =
      "export GIT_CONFIG_GLOBAL=/dev/null GIT_AUTHOR_NAME=Ada GIT_COMMITTER_NAME=Ada EMAIL=ada@example.org\n";

  @Test
  void eachCommandDoesWhatTheTutorialSays(@TempDir Path folder) throws Exception {
    List.of("git", "cmake", "make", "mpicc", "valgrind").forEach(Tools::require);
    Sandbox project = new Sandbox(folder);
    String tutorial = Files.readString(Sandbox.CHECKOUT.resolve("docs/tutorial.md"));

    String printed = "";
    for (MatchResult block : BLOCK.matcher(tutorial).results().toList()) {
      String text = block.group(3);
      switch (block.group(2)) {
        case "sh" -> {
          for (String command : text.lines().toList()) {
            printed = run(project, command);
          }
        }
        case "text" -> assertThat(printed).containsPattern(withGaps(text));
        default -> {
          assertThat(block.group(1)).as("the file name for %s", text).isNotNull();
          project.write(block.group(1), text);
        }
      }
    }

    assertThat(project.verdict("suite[test=ring]")).isEqualTo("passed");
    assertThat(project.git("status", "--short")).isEmpty();
  }

  private static String run(Sandbox project, String command) throws Exception {
    Matcher ranksum = RANKSUM.matcher(command);
    if (!ranksum.matches()) {
      project.shell(GIT + command);
      return "";
    }
    String[] arguments =
        WORD.matcher(ranksum.group(1))
            .results()
            .map(word -> word.group(1) == null ? word.group() : word.group(1))
            .toArray(String[]::new);
    int exitCode = ranksum.group(2) == null ? 0 : Integer.parseInt(ranksum.group(2));
    return project.ranksum(arguments).expectStatus(exitCode).output();
  }

  private static String withGaps(String text) {
    return Stream.of(text.split("\\.\\.\\.", -1))
        .map(Pattern::quote)
        .collect(joining(".*", "(?s)", ""));
  }
}
