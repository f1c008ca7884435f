package dev.ranksum.run.publish;

import dev.ranksum.experiment.side.CaseLog;
import dev.ranksum.files.AtomicFile;
import dev.ranksum.files.Lock;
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
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Puts a finished report where users look for it, and remembers which run was the last. */
public final class Publisher {
  /**
   * Lists the files that Ranksum put in a folder. Anything else there is the user's, and is never
   * touched.
   */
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
      requireFree(Reports.entries(), published());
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
    Path draft = Files.createTempDirectory("ranksum");
    try {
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
    } finally {
      Trees.discard(draft);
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
    Set<String> names = new LinkedHashSet<>();
    for (String entry : Reports.entries()) {
      if (Files.isDirectory(report.resolve(entry))) {
        Files.createDirectories(target.resolve(entry));
        Trees.children(report.resolve(entry))
            .forEach(file -> names.add(entry + "/" + file.getFileName()));
      } else if (Files.exists(report.resolve(entry))) {
        names.add(entry);
      }
    }
    Set<String> old = published();
    requireFree(names, old);
    for (String name : old) {
      if (!names.contains(name) && target.resolve(name).normalize().startsWith(target)) {
        Files.deleteIfExists(target.resolve(name));
      }
    }
    Files.write(target.resolve(MANIFEST), names);
    for (String name : names) {
      if (name.startsWith(StoredFile.FOLDER + "/")) {
        Trees.share(report.resolve(name), target.resolve(name));
        continue;
      }
      // An approval may be reading the results at this moment.
      Path first =
          name.contains("/") ? target.resolve(name) : target.resolve(AtomicFile.UNFINISHED);
      Files.copy(report.resolve(name), first, StandardCopyOption.REPLACE_EXISTING);
      if (!name.contains("/")) {
        Files.move(first, target.resolve(name), StandardCopyOption.ATOMIC_MOVE);
      }
    }
    return target;
  }

  private Set<String> published() throws IOException {
    return Files.exists(target.resolve(MANIFEST))
        ? Set.copyOf(Files.readAllLines(target.resolve(MANIFEST)))
        : Set.of();
  }

  private void requireFree(Collection<String> names, Set<String> ours) {
    for (String name : target.equals(latest(project)) ? List.<String>of() : names) {
      if (!ours.contains(name) && Files.isRegularFile(target.resolve(name))) {
        throw new InputException(
            project.show(target.resolve(name))
                + " is not part of a Ranksum report, and would be replaced. Give --output a folder of its own.");
      }
    }
  }

  private static Path latest(Project project) {
    return project.reports().resolve("latest");
  }

  private static Path pointer(Project project) {
    return project.runs().resolve("last");
  }
}
