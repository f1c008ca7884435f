package dev.ranksum.run.publish;

import dev.ranksum.files.AtomicFile;
import dev.ranksum.files.Lock;
import dev.ranksum.files.Owned;
import dev.ranksum.files.Trees;
import dev.ranksum.model.Project;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.report.ResultsFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;

/**
 * A run's own folder under {@code reports/runs/}, so that runs at the same time do not mix their
 * files.
 */
public final class RunFolder implements Closeable {
  /** The file of a run that can be resumed. */
  public static final String JOURNAL = "journal.json";

  /** After this time, even a run that could be resumed is deleted. No job waits so long. */
  private static final Duration LONGEST_WAIT = Duration.ofDays(30);

  private static final int RUNS_KEPT = 10;
  private static final String IN_USE = ".lock";

  private final Project project;
  private final String id;
  private final Path path;
  private final Lock inUse;

  /** Makes the folder, or takes it over from a process that has ended. */
  public RunFolder(Project project, String id) throws IOException {
    this.project = project;
    this.id = id;
    path = project.runs().resolve(id);
    Lock lock = Publisher.lock(project);
    try (lock) {
      inUse = Lock.acquire(path.resolve(IN_USE));
      Path ignore = project.runs().resolve(".gitignore");
      if (!Files.exists(ignore)) {
        AtomicFile.write(ignore, "*\n");
      }
    }
  }

  public static String newId() {
    return DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss-SSS", Locale.ROOT)
            .withZone(ZoneOffset.UTC)
            .format(Instant.now())
        + "-"
        + UUID.randomUUID().toString().substring(0, 6);
  }

  /** The folders of all runs, oldest first. */
  public static List<Path> all(Project project) throws IOException {
    return Trees.children(project.runs()).stream()
        .filter(run -> RunResult.ID.matcher(String.valueOf(run.getFileName())).matches())
        .filter(RunFolder::wasRunIn)
        .toList();
  }

  /** A report that a user has put here under its run's id has no such file. */
  private static boolean wasRunIn(Path folder) {
    return Files.exists(folder.resolve(IN_USE));
  }

  public static boolean isInUse(Path run) throws IOException {
    Optional<Lock> idle = Lock.tryAcquire(run.resolve(IN_USE));
    if (idle.isPresent()) {
      idle.get().close();
    }
    return idle.isEmpty();
  }

  private static boolean awaitsResuming(Path run) throws IOException {
    return Files.exists(run.resolve(JOURNAL))
        && !Files.exists(run.resolve(ResultsFile.NAME))
        && Files.getLastModifiedTime(run.resolve(JOURNAL))
            .toInstant()
            .plus(LONGEST_WAIT)
            .isAfter(Instant.now());
  }

  public String id() {
    return id;
  }

  public Path path() {
    return path;
  }

  /** For work folders and shared builds. It is no part of the report. */
  public Path scratch() {
    return path.resolve("work");
  }

  /** For a run that leaves nothing worth a look. */
  public void discard() throws IOException {
    new Owned(project.runs()).discard(path, Owned.KNOWN);
  }

  @Override
  public void close() throws IOException {
    inUse.close();
    Lock lock = Publisher.lock(project);
    try (lock) {
      List<Path> runs = all(project);
      for (Path old : runs.subList(0, Math.max(0, runs.size() - RUNS_KEPT))) {
        if (!isInUse(old) && !awaitsResuming(old)) {
          new Owned(project.runs()).discard(old, RunFolder::wasRunIn);
        }
      }
    }
  }
}
