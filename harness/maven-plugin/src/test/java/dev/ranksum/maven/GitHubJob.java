package dev.ranksum.maven;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.files.Trees;
import dev.ranksum.model.ExitCode;
import dev.ranksum.text.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.Yaml;

/**
 * Runs the steps of action.yml as GitHub's runner does, in a fresh shallow checkout. The scripts,
 * git and Ranksum are real. Folders stand in for GitHub's caches and artifacts.
 */
final class GitHubJob {
  private static final Pattern EXPRESSION = Pattern.compile("\\$\\{\\{ (\\S+) }}");
  private static final Pattern CONDITION = Pattern.compile("(always\\(\\) && )?(\\S+)");

  /** The values of expressions, such as {@code inputs.shard}. */
  final Map<String, String> context = new HashMap<>(Map.of("toJSON(matrix)", "null"));

  final Map<String, String> variables = new HashMap<>();
  final Path workspace;
  final Path summary;

  private final UserProject service;
  private final Path temporary;
  private final StringBuilder log = new StringBuilder();
  private int status;

  /**
   * @param service has the repository {@code origin}, and keeps what outlasts a job
   */
  GitHubJob(UserProject service, String event, String commit) throws Exception {
    this.service = service;
    workspace = service.root().resolve("work space");
    temporary = service.root().resolve("temporary files");
    summary = temporary.resolve("summary");
    service.sh(
        ExitCode.OK,
        """
        rm -rf 'work space' 'temporary files' && mkdir -p 'work space' 'temporary files' caches artifacts &&
        echo >>runs && cd 'work space' && git init -q && git remote add origin "file://$OLDPWD/origin" &&
        git fetch -q --depth=1 origin COMMIT && git checkout -q FETCH_HEAD
        """
            .replace("COMMIT", commit));
    variables.putAll(
        Map.of(
            "GITHUB_ACTION_PATH", UserProject.CHECKOUT.toString(),
            "GITHUB_EVENT_NAME", event,
            "GITHUB_SHA", commit,
            "GITHUB_RUN_ID", "" + (1000 + Files.size(service.root().resolve("runs"))),
            "GITHUB_WORKSPACE", workspace.toString(),
            "GITHUB_STEP_SUMMARY", summary.toString(),
            "RUNNER_TEMP", temporary.toString(),
            // No class archive can be written there, which spares each job the making of one.
            "XDG_CACHE_HOME", "/dev/null",
            "PATH", System.getenv("PATH")));
    variables.putAll(
        Map.of(
            "GITHUB_ACTIONS", "true",
            "GITHUB_JOB", "ranksum",
            "GITHUB_WORKFLOW", "Ranksum",
            "GITHUB_RUN_ATTEMPT", "1"));
  }

  /** Runs the action, which must end with an exit code, and returns its log. */
  String run(ExitCode wanted) throws Exception {
    Map<?, ?> action =
        new Yaml().load(Files.readString(UserProject.CHECKOUT.resolve("action.yml")));
    map(action.get("inputs"))
        .forEach(
            (name, input) -> context.putIfAbsent("inputs." + name, text(map(input), "default")));
    for (Object entry : (List<?>) map(action.get("runs")).get("steps")) {
      Map<?, ?> step = map(entry);
      if (step.containsKey("if") ? holds(text(step, "if")) : status == 0) {
        if (step.containsKey("run")) {
          script(step);
        } else {
          use(text(step, "uses"), map(step.get("with")));
        }
      }
    }
    assertThat(status).as(log.toString()).isEqualTo(wanted.number());
    return log.toString();
  }

  private boolean holds(String condition) {
    Matcher parts = CONDITION.matcher(condition);
    assertThat(parts.matches()).as(condition).isTrue();
    return (parts.group(1) != null || status == 0)
        && !context.getOrDefault(parts.group(2), "").isEmpty();
  }

  private void script(Map<?, ?> step) throws Exception {
    assertThat(step.get("run").toString())
        .as("text must not become a command")
        .doesNotContain("${{");
    Path outputs = Files.createTempFile(temporary, "output", "");
    Path paths = Files.createTempFile(temporary, "path", "");
    ProcessBuilder builder =
        new ProcessBuilder("bash", "-eo", "pipefail", "-c", text(step, "run"))
            .directory(workspace.toFile())
            .redirectErrorStream(true);
    Map<String, String> environment = builder.environment();
    environment.putAll(variables);
    environment.putAll(Map.of("GITHUB_OUTPUT", "" + outputs, "GITHUB_PATH", "" + paths));
    Map<?, ?> own = map(step.get("env"));
    own.keySet().forEach(name -> environment.put(name.toString(), text(own, name)));
    Process process = builder.start();
    log.append(new String(process.getInputStream().readAllBytes(), UTF_8));
    status = process.waitFor();
    for (String line : Files.readAllLines(outputs)) {
      String[] output = line.split("=", 2);
      context.put("steps." + step.get("id") + ".outputs." + output[0], output[1]);
    }
    for (String folder : Files.readAllLines(paths)) {
      variables.put("PATH", folder + ":" + variables.get("PATH"));
    }
  }

  private void use(String action, Map<?, ?> with) throws Exception {
    Path path = workspace.resolve(text(with, "path"));
    Path caches = service.root().resolve("caches");
    Path artifacts = service.root().resolve("artifacts");
    switch (action.substring(0, action.indexOf('@'))) {
      case "actions/cache/save" -> copy(path, caches.resolve(text(with, "key")));
      case "actions/upload-artifact" -> copy(path, artifacts.resolve(text(with, "name")));
      case "actions/cache/restore" -> {
        String prefix = text(with, with.containsKey("restore-keys") ? "restore-keys" : "key");
        List<Path> found = starting(caches, prefix);
        if (!found.isEmpty()) {
          copy(found.get(found.size() - 1), path);
        }
      }
      case "actions/download-artifact" -> {
        for (Path artifact : starting(artifacts, text(with, "pattern").replace("*", ""))) {
          copy(artifact, path.resolve(artifact.getFileName()));
        }
      }
      default -> throw new AssertionError("no stand-in for " + action);
    }
  }

  private static List<Path> starting(Path folder, String prefix) throws Exception {
    return Trees.children(folder).stream()
        .filter(child -> child.getFileName().toString().startsWith(prefix))
        .toList();
  }

  private void copy(Path from, Path to) throws Exception {
    Trees.delete(to);
    Files.createDirectories(to.getParent());
    service.sh(ExitCode.OK, "cp -a " + Shell.quote("" + from) + " " + Shell.quote("" + to));
  }

  private String text(Map<?, ?> map, Object key) {
    return EXPRESSION
        .matcher(requireNonNull(map.get(key), key::toString).toString())
        .replaceAll(name -> Matcher.quoteReplacement(context.getOrDefault(name.group(1), "")));
  }

  private static Map<?, ?> map(Object node) {
    return (Map<?, ?>) node;
  }
}
