package dev.ranksum;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.ranksum.files.Trees;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import dev.ranksum.text.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LintTest {
  private static void assertPassesActionlint(Sandbox project) throws Exception {
    project.git("init");
    project.shell(Shell.quote(Tools.require("actionlint").toString()));
  }

  /** With the action beside them, actionlint checks their inputs too. */
  @Test
  void theGitHubWorkflowsPassActionlint(@TempDir Path folder) throws Exception {
    Sandbox project = new Sandbox(folder);
    project.write("action.yml", Files.readString(Sandbox.CHECKOUT.resolve("action.yml")));
    for (String name : List.of("github.yml", "github-shards.yml")) {
      String workflow = ".github/workflows/" + name;
      project.write(workflow, Files.readString(Sandbox.CHECKOUT.resolve("docs/recipes/" + name)));
      project.replace(workflow, "uses: YOUR_ORGANISATION/ranksum@main", "uses: ./");
    }
    assertPassesActionlint(project);
  }

  /** It reads steps only in a workflow, so they are given to it as one with the same inputs. */
  @Test
  void theActionsStepsPassActionlint(@TempDir Path folder) throws Exception {
    JsonNode action = new YAMLMapper().readTree(Sandbox.CHECKOUT.resolve("action.yml").toFile());
    action.get("inputs").forEach(input -> ((ObjectNode) input).put("type", "string"));
    ObjectNode workflow = JsonNodeFactory.instance.objectNode();
    workflow.withObject("/on/workflow_call").set("inputs", action.get("inputs"));
    ObjectNode job = workflow.withObject("/jobs/action").put("runs-on", "ubuntu-24.04");
    job.set("steps", action.at("/runs/steps"));
    for (Map.Entry<String, JsonNode> output : action.get("outputs").properties()) {
      job.withObject("/outputs").set(output.getKey(), output.getValue().get("value"));
    }
    Sandbox project = new Sandbox(folder);
    project.write(".github/workflows/action.yml", workflow.toPrettyString());
    assertPassesActionlint(project);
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
