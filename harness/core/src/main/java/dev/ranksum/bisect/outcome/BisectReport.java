package dev.ranksum.bisect.outcome;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ranksum.field.store.Archive;
import dev.ranksum.files.AtomicFile;
import dev.ranksum.files.Manifest;
import dev.ranksum.files.Text;
import dev.ranksum.files.Trees;
import dev.ranksum.history.History;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.Version;
import dev.ranksum.model.field.StoredFile;
import dev.ranksum.model.result.Execution;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.review.Review;
import dev.ranksum.report.Reports;
import dev.ranksum.stored.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A bisection's folder of reports. It lies apart from the last run's, which stays the one that
 * {@code approve} takes, and its results name their origin.
 */
public final class BisectReport {
  static final String DATA = "bisect.json";

  private static final String INDEX = "index.html";
  private static final String MANIFEST = ".ranksum-bisect-files";
  private static final Pattern LINK = Pattern.compile("href=\"([^\"#:]+)\"");

  private final Path target;
  private final boolean usual;
  private final Instant started = Instant.now();

  /**
   * Checks the place before any work is done.
   *
   * @throws InputException if it holds anything but a bisection's report
   */
  public BisectReport(Project project, Optional<Path> output) throws IOException {
    usual = output.isEmpty();
    target = output.map(project.root()::resolve).orElse(project.reports().resolve("bisect"));
    if (Files.isRegularFile(target)
        || manifest().firstTaken(List.of(DATA, INDEX, Execution.LOGS)).isPresent()
        || (!Trees.children(target).isEmpty()
            && !Files.exists(target.resolve(DATA))
            && !Files.exists(target.resolve(MANIFEST)))) {
      throw new InputException(
          project.show(target)
              + " holds something other than a bisection's report. Give --output a folder of its own.");
    }
  }

  static String stepFolder(int index) {
    return "step-" + (index + 1);
  }

  /**
   * Replaces the report before it, and returns its page.
   *
   * @param draft a folder that has the logs, and in which the rest is written first
   */
  public Path write(Conclusion conclusion, Path draft, Archive fields) throws IOException {
    List<String> entries = new ArrayList<>(List.of(Execution.LOGS));
    List<Culprit> steps = conclusion.findings().steps();
    for (int i = 0; i < steps.size(); i++) {
      entries.add(stepFolder(i));
      Path folder = Files.createDirectories(draft.resolve(stepFolder(i)));
      fields.export(steps.get(i).evidence().notableFiles().distinct().toList(), folder);
      Reports.write(asRun(steps.get(i), String.valueOf(draft.getFileName())), History.NONE, folder);
    }
    Reports.writePage("bisect.html.peb", new BisectPage(conclusion, draft), draft.resolve(INDEX));
    AtomicFile.write(
        draft.resolve(DATA),
        Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(BisectJson.of(conclusion))
            + "\n");
    entries.addAll(Reports.assets());
    entries.addAll(List.of(INDEX, DATA));
    manifest()
        .replaceBy(
            draft,
            Trees.names(draft, entries),
            name -> name.contains("/" + StoredFile.FOLDER + "/"));
    if (usual && !Files.exists(target.resolve(".gitignore"))) {
      AtomicFile.write(target.resolve(".gitignore"), "*\n");
    }
    return target.resolve(INDEX);
  }

  private Manifest manifest() throws IOException {
    Manifest manifest = new Manifest(target, MANIFEST);
    if (!Files.exists(target.resolve(MANIFEST))) {
      manifest.adopt(writtenWithoutManifest());
    }
    return manifest;
  }

  /** Version 0.1 kept no list. Its data tell the steps, and its page links to the logs. */
  private List<String> writtenWithoutManifest() throws IOException {
    JsonNode data;
    try {
      data = Json.MAPPER.readTree(target.resolve(DATA).toFile());
    } catch (IOException absentOrNoJson) {
      return List.of();
    }
    if (!data.has("schema_version") || !data.has("case_id")) {
      return List.of();
    }
    List<String> names = new ArrayList<>(List.of(DATA, INDEX));
    names.addAll(Reports.assets());
    for (int i = 0; i < data.path("steps").size(); i++) {
      for (String entry : Reports.entries()) {
        names.add(stepFolder(i) + "/" + entry);
      }
    }
    if (Files.isRegularFile(target.resolve(INDEX))) {
      LINK.matcher(Text.read(target.resolve(INDEX)))
          .results()
          .map(link -> link.group(1))
          .filter(name -> name.startsWith(Execution.LOGS + "/") || name.startsWith("step-"))
          .forEach(names::add);
    }
    return names;
  }

  private RunResult asRun(Culprit blame, String id) {
    return new RunResult(
        id,
        RunResult.Origin.BISECT,
        started.truncatedTo(ChronoUnit.SECONDS).toString(),
        Duration.between(started, Instant.now()).toMillis() / 1e3,
        ExitCode.REGRESSED,
        blame.step().to(),
        null,
        Map.of("ranksum", Version.NUMBER),
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        List.of(blame.evidence()),
        Review.NONE,
        Optional.empty());
  }
}
