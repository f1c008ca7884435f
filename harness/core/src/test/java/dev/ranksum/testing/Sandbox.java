package dev.ranksum.testing;

import static dev.ranksum.model.ExitCode.OK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ranksum.cli.Ranksum;
import dev.ranksum.collect.Formats;
import dev.ranksum.files.Trees;
import dev.ranksum.launch.runtimes.Runtimes;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.Project;
import dev.ranksum.model.spec.Case;
import dev.ranksum.scenario.Overrides;
import dev.ranksum.scenario.ScenarioLoader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** A scratch project, and the command line run on it. */
public final class Sandbox {
  public static final Path CHECKOUT = Path.of("../..").toAbsolutePath().normalize();

  /** JUnit warns of each link that leads out of a temporary folder, as those to ccache do. */
  private static final Logger CLEANING = Logger.getLogger("org.junit.jupiter.engine.extension");

  static {
    CLEANING.setLevel(Level.SEVERE);
  }

  public final Path root;

  public record Result(int exitCode, String output) {
    public Result expect(ExitCode wanted, String... texts) {
      return expectStatus(wanted.number(), texts);
    }

    /** For a process that a signal ended. */
    public Result expectStatus(int wanted, String... texts) {
      assertThat(exitCode).as(output).isEqualTo(wanted);
      assertThat(output).doesNotContain("Exception", "\tat ", "itself broke");
      for (String text : texts) {
        assertThat(output).contains(text);
      }
      return this;
    }
  }

  public Sandbox(Path root) {
    this.root = root;
  }

  public Path write(String name, String content) throws IOException {
    Path file = root.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, content);
  }

  public String read(String name) throws IOException {
    return Files.readString(root.resolve(name));
  }

  public void replace(String name, String old, String fresh) throws IOException {
    assertThat(read(name)).contains(old);
    write(name, read(name).replace(old, fresh));
  }

  public Path scenario(String name, String yaml) throws IOException {
    return write("scenarios/" + name + "/" + name + ".scenario.yaml", yaml);
  }

  /** A scenario that prints a file, and gates each line {@code NAME = NUMBER} in it. */
  public void printing(String name, String kind, String lines) throws IOException {
    write("scenarios/" + name + "/out.txt", lines);
    scenario(
        name,
        """
        command: cat out.txt
        collect:
          - {format: regex, pattern: '(?<measure>\\w+) = (?<value>\\S+)', kind: KIND}
        """
            .replace("KIND", kind));
  }

  /** Copies scenarios that ship with Ranksum, with their baselines. */
  public void ship(String... names) throws IOException {
    for (String path : List.of("ranksum.yaml", "scenarios/Containerfile")) {
      Copies.copy(CHECKOUT.resolve(path), root.resolve(path));
    }
    Copies.copy(CHECKOUT.resolve("baselines/references"), root.resolve("baselines/references"));
    for (String name : names) {
      Copies.copy(
          CHECKOUT.resolve("scenarios").resolve(name), root.resolve("scenarios").resolve(name));
      for (Path baseline : Trees.children(CHECKOUT.resolve("baselines/portable"))) {
        if (baseline.getFileName().toString().startsWith(name + ".")) {
          Copies.copy(baseline, root.resolve("baselines/portable").resolve(baseline.getFileName()));
        }
      }
    }
  }

  public Result ranksum(String... arguments) {
    StringWriter output = new StringWriter();
    PrintWriter both = new PrintWriter(output);
    int exitCode =
        Ranksum.execute(
            Stream.concat(Stream.of("-C", root.toString()), Stream.of(arguments)).toList(),
            both,
            both);
    return new Result(exitCode, output.toString());
  }

  public List<Case> cases() {
    Project project = new Project(root);
    return ScenarioLoader.load(
            project,
            List.of(project.scenarios()),
            new Overrides(null, null, null, Map.of(), null),
            Formats.vocabulary(Runtimes.names()))
        .cases();
  }

  public String git(String... arguments) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                Tools.require("git").toString(),
                "-c",
                "user.name=Test",
                "-c",
                "user.email=test@example.org"));
    command.addAll(List.of(arguments));
    Process git =
        new ProcessBuilder(command).directory(root.toFile()).redirectErrorStream(true).start();
    String output = new String(git.getInputStream().readAllBytes(), UTF_8);
    assertThat(git.waitFor()).as(output).isZero();
    return output;
  }

  public void shell(String command) throws Exception {
    Process shell =
        new ProcessBuilder("sh", "-c", command)
            .directory(root.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(shell.getInputStream().readAllBytes(), UTF_8);
    assertThat(shell.waitFor()).as(output).isZero();
  }

  public void commit() throws Exception {
    git("add", "--all");
    git("commit", "--no-gpg-sign", "--message=Change");
  }

  public void runAndApprove(String... options) {
    ranksum(Stream.concat(Stream.of("run"), Stream.of(options)).toArray(String[]::new)).expect(OK);
    ranksum("approve").expect(OK);
  }

  /** The packaged jar as a process of its own, with a small heap. */
  public ProcessBuilder process(List<String> javaOptions, String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1"));
    command.addAll(javaOptions);
    command.addAll(List.of("-jar", Path.of("target/ranksum.jar").toAbsolutePath().toString()));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command)
        .directory(root.toFile())
        .redirectErrorStream(true)
        .redirectOutput(Files.createTempFile(root, "output", ".txt").toFile());
  }

  public static Result finish(ProcessBuilder builder, Process process) throws Exception {
    if (!process.waitFor(10, TimeUnit.MINUTES)) {
      process.destroyForcibly();
      throw new AssertionError("hangs: " + builder.command());
    }
    return new Result(
        process.exitValue(), Files.readString(builder.redirectOutput().file().toPath()));
  }

  public static Result finish(ProcessBuilder builder) throws Exception {
    return finish(builder, builder.start());
  }

  public JsonNode results() throws IOException {
    return new ObjectMapper().readTree(root.resolve("reports/latest/results.json").toFile());
  }

  public JsonNode result(String caseId) throws IOException {
    return results()
        .get("cases")
        .valueStream()
        .filter(result -> result.get("id").asText().equals(caseId))
        .findFirst()
        .orElseThrow();
  }

  public String verdict(String caseId) throws IOException {
    return result(caseId).get("verdict").asText();
  }

  public JsonNode metric(String caseId, String region, String measure) throws IOException {
    return result(caseId)
        .get("metrics")
        .valueStream()
        .filter(
            metric ->
                metric.get("region").asText().equals(region)
                    && metric.get("measure").asText().equals(measure))
        .findFirst()
        .orElseThrow();
  }

  /** Every baseline file with its content. */
  public Map<String, String> baselines() throws IOException {
    Map<String, String> files = new TreeMap<>();
    if (Files.exists(root.resolve("baselines"))) {
      for (Path file : Trees.files(root.resolve("baselines"), path -> false)) {
        files.put(root.resolve("baselines").relativize(file).toString(), Files.readString(file));
      }
    }
    return files;
  }
}
