package dev.ranksum.bisect.outcome;

import dev.ranksum.field.store.Archive;
import dev.ranksum.files.AtomicFile;
import dev.ranksum.files.Trees;
import dev.ranksum.history.History;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.Version;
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
  private static final Pattern OWN =
      Pattern.compile("bisect\\.json|index\\.html|\\.gitignore|\\w+\\.(css|js)|logs|step-\\d+");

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
        || (!Trees.children(target).isEmpty() && !Files.exists(target.resolve(DATA)))) {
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
   * @param draft the folder that has the logs
   */
  public Path write(Conclusion conclusion, Path draft, Archive fields) throws IOException {
    for (Path old : Trees.children(target)) {
      if (OWN.matcher(String.valueOf(old.getFileName())).matches()) {
        Trees.delete(old);
      }
    }
    AtomicFile.write(
        target.resolve(DATA),
        Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(BisectJson.of(conclusion))
            + "\n");
    if (usual) {
      Files.writeString(target.resolve(".gitignore"), "*\n");
    }
    if (Files.exists(draft.resolve(Execution.LOGS))) {
      Trees.copy(draft.resolve(Execution.LOGS), target.resolve(Execution.LOGS));
    }
    List<Blame> steps = conclusion.findings().steps();
    for (int i = 0; i < steps.size(); i++) {
      Path folder = Files.createDirectories(target.resolve(stepFolder(i)));
      fields.export(steps.get(i).evidence().notableFiles().distinct().toList(), folder);
      Reports.write(asRun(steps.get(i), String.valueOf(draft.getFileName())), History.NONE, folder);
    }
    Reports.writePage("bisect.html.peb", new BisectPage(conclusion, target), target.resolve(INDEX));
    return target.resolve(INDEX);
  }

  private RunResult asRun(Blame blame, String id) {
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
