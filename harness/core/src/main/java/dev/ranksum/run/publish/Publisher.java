package dev.ranksum.run.publish;

import dev.ranksum.experiment.side.CaseLog;
import dev.ranksum.files.AtomicFile;
import dev.ranksum.files.Lock;
import dev.ranksum.files.Manifest;
import dev.ranksum.files.TempFolder;
import dev.ranksum.files.Trees;
import dev.ranksum.files.Writing;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.field.StoredFile;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.report.Reports;
import dev.ranksum.report.ResultsFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Puts a finished report where users look for it, and remembers which run was the last. */
public final class Publisher {
  private static final String MANIFEST = ".ranksum-files";

  private final Project project;
  private final Path target;

  /**
   * Checks the place before any work is done.
   *
   * @param output null for {@code reports/latest}
   * @throws InputException if the report would overwrite files that are not a report's
   */
  public Publisher(Project project, @Nullable Path output) throws IOException {
    this.project = project;
    target = output == null ? latest(project) : output.toAbsolutePath().normalize();
    Files.createDirectories(target);
    Lock lock = lock(project);
    try (lock) {
      Optional<Path> taken = new Manifest(target, MANIFEST).firstTaken(Reports.entries());
      if (taken.isPresent() && !target.equals(latest(project))) {
        throw new InputException(
            project.show(taken.get())
                + " is not part of a Ranksum report, and would be replaced. Give --output a folder of its own.");
      }
    }
  }

  /** Where the last run or comparison put its report. */
  public static Path lastReport(Project project) throws IOException {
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

  /** The results of the last run, also where a comparison has been made since. */
  public static RunResult lastRun(Project project) throws IOException {
    RunResult last = ResultsFile.read(lastReport(project));
    List<Path> newestFirst = new ArrayList<>(Trees.children(project.runs()));
    Collections.reverse(newestFirst);
    return last.origin() == RunResult.Origin.RUN
        ? last
        : newestFirst.stream()
            .filter(run -> Files.exists(run.resolve(ResultsFile.NAME)))
            .map(ResultsFile::read)
            .filter(run -> run.origin() == RunResult.Origin.RUN)
            .findFirst()
            .orElse(last);
  }

  /**
   * Renders stored results again, and returns the report's folder. Joined shards become the last
   * run, since no command has published them as one.
   *
   * @param beside the folders that the results lay in, with their logs and the files of their
   *     fields
   */
  public static Path render(
      Project project,
      RunResult run,
      List<Path> beside,
      Destination destination,
      Consumer<String> warn)
      throws IOException {
    Path output = destination.output();
    // A shard's own report is left as it is, for a later joining.
    boolean inPlace =
        output == null && run.sharding().isEmpty() && Files.exists(beside.get(0).resolve(MANIFEST));
    Publisher publisher = new Publisher(project, inPlace ? beside.get(0) : output);
    try (TempFolder temporary = new TempFolder()) {
      Path draft = temporary.path();
      for (Path folder : beside) {
        takeFiles(run, folder, draft);
      }
      destination.render(run, draft).warnings().stream()
          .filter(warning -> !run.warnings().contains(warning))
          .forEach(warn);
      if (run.sharding().isPresent()) {
        return publisher.publishAsLast(draft);
      }
      Lock lock = lock(project);
      try (lock) {
        return publisher.copy(draft);
      }
    }
  }

  private static void takeFiles(RunResult run, Path folder, Path draft) throws IOException {
    List<Path> logs =
        run.cases().stream().map(result -> folder.resolve(CaseLog.nameOf(result.id()))).toList();
    for (Path log : logs) {
      Path copy = draft.resolve(folder.relativize(log));
      if (Files.exists(log) && !Files.exists(copy)) {
        Trees.copy(log, copy);
      }
    }
    for (Path file : Trees.children(folder.resolve(StoredFile.FOLDER))) {
      Path copy = draft.resolve(folder.relativize(file));
      if (!Files.exists(copy)) {
        Trees.share(file, copy);
      }
    }
  }

  static Lock lock(Project project) throws IOException {
    return Lock.acquire(project.runs().resolve(".lock"));
  }

  /** Copies a report into place, and returns that place. */
  public Path publishAsLast(Path report) throws IOException {
    Lock lock = lock(project);
    try (lock) {
      copy(report);
      AtomicFile.write(pointer(project), project.show(target));
    }
    return target;
  }

  private Path copy(Path report) throws IOException {
    return Writing.to(target, () -> copyFiles(report));
  }

  private Path copyFiles(Path report) throws IOException {
    new Manifest(target, MANIFEST)
        .replaceBy(
            report,
            Trees.names(report, Reports.entries()),
            name -> name.startsWith(StoredFile.FOLDER + "/"));
    return target;
  }

  private static Path latest(Project project) {
    return project.reports().resolve("latest");
  }

  private static Path pointer(Project project) {
    return project.runs().resolve("last");
  }
}
