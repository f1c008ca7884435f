package dev.ranksum.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Asks git about a project. Where there is no git or no repository, there is no answer. */
public record Git(Path folder) {
  /**
   * The checked-out commit, with {@code -dirty} if tracked files other than baselines differ from
   * it.
   */
  public Optional<String> describeCommit() {
    return ask("rev-parse", "HEAD")
        .map(String::strip)
        .map(
            commit ->
                ask("status", "--porcelain", "--untracked-files=no", "--", ".", ":!baselines")
                        .orElse("")
                        .isEmpty()
                    ? commit
                    : commit + "-dirty");
  }

  /** The files that git tracks or would track, relative to the folder. A submodule is one entry. */
  Optional<List<String>> files() {
    return ask("ls-files", "-z", "--cached", "--others", "--exclude-standard")
        .filter(names -> !names.isEmpty())
        .map(names -> Arrays.stream(names.split("\0")).distinct().toList());
  }

  private Optional<String> ask(String... arguments) {
    List<String> command =
        new ArrayList<>(List.of("git", "--no-optional-locks", "-C", folder.toString()));
    command.addAll(List.of(arguments));
    try {
      Process git =
          new ProcessBuilder(command)
              .redirectInput(new File("/dev/null"))
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      String answer = new String(git.getInputStream().readAllBytes(), UTF_8);
      return git.waitFor() == 0 ? Optional.of(answer) : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    }
  }
}
