package dev.ranksum;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.files.Trees;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LintTest {
  @Test
  void theGitHubWorkflowsPassActionlint() throws Exception {
    Process actionlint =
        new ProcessBuilder(
                Tools.require("actionlint").toString(),
                "docs/recipes/github.yml",
                "docs/recipes/github-shards.yml")
            .directory(Sandbox.CHECKOUT.toFile())
            .redirectErrorStream(true)
            .start();
    assertThat(new String(actionlint.getInputStream().readAllBytes(), UTF_8)).isEmpty();
    assertThat(actionlint.waitFor()).isZero();
  }

  @Test
  void everyShellScriptPassesShellcheck() throws Exception {
    List<String> command =
        new ArrayList<>(List.of(Tools.require("shellcheck").toString(), "--external-sources"));
    for (Path file :
        Trees.files(
            Sandbox.CHECKOUT,
            path -> List.of(".git", "target", "reports").contains(path.getFileName().toString()))) {
      if (file.toString().endsWith(".sh")
          || new String(Files.readAllBytes(file), ISO_8859_1).matches("(?s)#![^\n]*sh\n.*")) {
        command.add(file.toString());
      }
    }
    assertThat(command).contains(Sandbox.CHECKOUT.resolve("ranksum").toString());
    Process shellcheck =
        new ProcessBuilder(command)
            .directory(Sandbox.CHECKOUT.toFile())
            .redirectErrorStream(true)
            .start();
    assertThat(new String(shellcheck.getInputStream().readAllBytes(), UTF_8)).isEmpty();
    assertThat(shellcheck.waitFor()).isZero();
  }
}
