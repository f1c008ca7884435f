package dev.ranksum.golden;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.files.Trees;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What some commands printed and wrote, without what differs from run to run. */
final class Transcript {
  private static final Path GOLDEN = Path.of("src/test/resources/golden");
  private static final boolean REWRITE = Boolean.getBoolean("golden.rewrite");

  private static final List<Map.Entry<String, String>> UNSTEADY =
      List.of(
          Map.entry("\\d{8}-\\d{6}-\\d{3}-[0-9a-f]{6}", "RUN"),
          Map.entry("\\d{4}-\\d\\d-\\d\\d(T[\\d:]+Z)?", "DATE"),
          Map.entry("\\b([0-9a-f]{64}|[0-9a-f]{40}|[0-9a-f]{12})\\b", "HASH"),
          Map.entry("(\"seconds\": | time=\")[\\d.E-]+", "$10"),
          Map.entry("(\"tools\": )\\{[^}]*}", "$1{}"),
          Map.entry("\"(library|program|compiler|mpi)\\b[^\"]*\": \"[^\"]*\",\\s*", ""),
          Map.entry("(\"disturbed\": )\\[[^]]*]", "$1[]"),
          Map.entry("(?m)^(\\[\\d+/\\d+] .*) \\([\\d.]+ [mun]?s\\)$", "$1"));

  private final Sandbox project;
  private final Path golden;
  private final Map<String, String> files = new TreeMap<>();

  Transcript(Sandbox project, String name) {
    this.project = project;
    golden = GOLDEN.resolve(name);
  }

  /** Runs a command, and keeps what it prints. */
  void type(String... arguments) {
    Sandbox.Result result = project.ranksum(arguments);
    files.merge(
        "terminal.txt",
        "$ ranksum %s\n%sexit code %d\n\n"
            .formatted(String.join(" ", arguments), result.output(), result.exitCode()),
        String::concat);
  }

  void keepReports() throws IOException {
    for (String name : List.of("summary.md", "junit.xml", "results.json")) {
      files.put(name, project.read("reports/latest/" + name));
    }
  }

  void keepBaselines() throws IOException {
    project.baselines().forEach((name, text) -> files.put("baselines/" + name, text));
  }

  void assertAsGolden() throws IOException {
    files.replaceAll((name, text) -> steady(text));
    if (REWRITE) {
      Trees.delete(golden);
      for (Map.Entry<String, String> file : files.entrySet()) {
        new Sandbox(golden).write(file.getKey(), file.getValue());
      }
    }
    assertThat(Trees.files(golden, path -> false))
        .map(path -> golden.relativize(path).toString())
        .containsExactlyInAnyOrderElementsOf(files.keySet());
    for (Map.Entry<String, String> file : files.entrySet()) {
      assertThat(golden.resolve(file.getKey()))
          .as("If this change is meant, run harness/scripts/golden")
          .hasContent(file.getValue());
    }
  }

  private String steady(String text) {
    String result = text.replace(project.root.toString(), "PROJECT");
    for (Map.Entry<String, String> unsteady : UNSTEADY) {
      result = result.replaceAll(unsteady.getKey(), unsteady.getValue());
    }
    return result;
  }
}
