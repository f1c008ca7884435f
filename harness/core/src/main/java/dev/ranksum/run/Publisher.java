package dev.ranksum.run;

import static java.util.Objects.requireNonNull;

import dev.ranksum.files.AtomicFile;
import dev.ranksum.files.Lock;
import dev.ranksum.files.Trees;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.RunResult;
import dev.ranksum.report.Reports;
import dev.ranksum.report.ResultsFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.jspecify.annotations.Nullable;

/** Puts a finished report where users look for it, and remembers which run was the last. */
public final class Publisher {
  private final Project project;
  private final Path target;

  /**
   * Checks the place before any work is done.
   *
   * @param output null for {@code reports/latest}
   * @throws InputException if the report would overwrite files that are not a report's
   */
  Publisher(Project project, @Nullable Path output) throws IOException {
    this.project = project;
    target = output == null ? latest(project) : output.toAbsolutePath().normalize();
    Files.createDirectories(target);
    boolean ours = output == null || isReport(target);
    for (String entry : Reports.entries()) {
      if (!ours && Files.exists(target.resolve(entry))) {
        throw new InputException(
            project.show(target.resolve(entry))
                + " is not part of a Ranksum report, and would be replaced. Give --output a folder of its own.");
      }
    }
  }

  /** Where the last run put its report. */
  public static Path lastRun(Project project) throws IOException {
    Path pointer = pointer(project);
    Path report =
        Files.exists(pointer) ? project.root().resolve(Files.readString(pointer)) : latest(project);
    if (!Files.exists(report.resolve(ResultsFile.NAME))) {
      throw new InputException(
          "there are no results in "
              + project.show(report)
              + ". Run the scenarios first, or name a results.json with --from.");
    }
    return report;
  }

  /**
   * Renders stored results again, with the logs that lie beside them. Returns the report's folder.
   */
  public static Path render(Project project, Path results, @Nullable Path output)
      throws IOException {
    RunResult run = ResultsFile.read(results);
    Path beside =
        Files.isDirectory(results) ? results : requireNonNull(results.toAbsolutePath().getParent());
    Publisher publisher =
        new Publisher(
            project,
            output == null && Files.exists(beside.resolve(ResultsFile.NAME)) && isReport(beside)
                ? beside
                : output);
    Path draft = Files.createTempDirectory("ranksum");
    try {
      if (Files.isDirectory(beside.resolve(Reports.LOGS)) && isReport(beside)) {
        Trees.copy(beside.resolve(Reports.LOGS), draft.resolve(Reports.LOGS));
      }
      Reports.write(run, draft);
      return publisher.publish(draft, false);
    } finally {
      Trees.delete(draft);
    }
  }

  static Lock lock(Project project) throws IOException {
    return Lock.acquire(project.runs().resolve(".lock"));
  }

  /** Copies a report into place, and returns that place. */
  Path publish(Path report, boolean asLastRun) throws IOException {
    Lock lock = lock(project);
    try (lock) {
      for (String entry : Reports.entries()) {
        Path draft = target.resolve("." + entry + AtomicFile.UNFINISHED);
        Trees.delete(draft);
        if (Files.isDirectory(target.resolve(entry))) {
          Trees.delete(target.resolve(entry));
        }
        if (Files.exists(report.resolve(entry))) {
          Trees.copy(report.resolve(entry), draft);
          Files.move(draft, target.resolve(entry), StandardCopyOption.ATOMIC_MOVE);
        }
      }
      if (asLastRun) {
        AtomicFile.write(pointer(project), project.show(target));
      }
    }
    return target;
  }

  private static boolean isReport(Path folder) {
    return Files.exists(folder.resolve("report.css"));
  }

  private static Path latest(Project project) {
    return project.reports().resolve("latest");
  }

  private static Path pointer(Project project) {
    return project.runs().resolve("last");
  }
}
