package dev.ranksum.run.detach;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.experiment.side.CaseLog;
import dev.ranksum.files.AtomicFile;
import dev.ranksum.files.Lock;
import dev.ranksum.launch.local.Background;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.report.ResultsFile;
import dev.ranksum.run.plan.RunOptions;
import dev.ranksum.run.publish.RunFolder;
import dev.ranksum.stored.Json;
import dev.ranksum.text.Suggestion;
import dev.ranksum.text.Words;
import dev.ranksum.vcs.Git;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A run that can go on without the shell that started it: its folder says how to start it again.
 *
 * @param folder holds the run's reports, once there are any
 */
public record Journal(Project project, Path folder) {
  /** Of {@code run}: the id of the run that the process is to carry out. */
  public static final String WORKER_OPTION = "--detached-as";

  private static final String FILE = RunFolder.JOURNAL;

  private record Entry(List<String> arguments, String directory, String testbed, String commit) {}

  /** A run that has not started yet. */
  public static Journal create(RunOptions options) throws IOException {
    try (RunFolder folder = new RunFolder(options.project(), RunFolder.newId())) {
      write(options, folder);
      return new Journal(options.project(), folder.path());
    }
  }

  public static void write(RunOptions options, RunFolder folder) throws IOException {
    Entry entry =
        new Entry(
            options.arguments(),
            Path.of("").toAbsolutePath().toString(),
            requireNonNullElse(options.values().overrides().testbed(), ""),
            commitOf(options.project()));
    if (options.red().isPresent()) {
      options.red().get().pinIn(folder.path());
    }
    AtomicFile.write(folder.path().resolve(FILE), Json.MAPPER.writeValueAsString(entry));
  }

  /**
   * The run with an id, or the last.
   *
   * @throws InputException if there is none
   */
  public static Journal find(Project project, @Nullable String id) throws IOException {
    List<Journal> all =
        RunFolder.all(project).stream()
            .filter(run -> Files.exists(run.resolve(FILE)))
            .map(run -> new Journal(project, run))
            .toList();
    return all.stream()
        .filter(journal -> id == null || journal.id().equals(id))
        .reduce((earlier, later) -> later)
        .orElseThrow(
            () ->
                new InputException(
                    id == null
                        ? "there is no run to resume in "
                            + project.show(project.runs())
                            + ". Start one with run --detach."
                        : "there is no run "
                            + Words.quoted(id)
                            + " to resume. "
                            + Suggestion.among(id, all.stream().map(Journal::id).toList())));
  }

  public static Path cancelRequest(Path run) {
    return run.resolve("cancel");
  }

  public String id() {
    return String.valueOf(folder.getFileName());
  }

  /** What the processes in the background have printed. */
  public Path output() {
    return folder.resolve("output.txt");
  }

  public boolean isRunning() throws IOException {
    return RunFolder.isInUse(folder);
  }

  public boolean hasResults() {
    return Files.exists(folder.resolve(ResultsFile.NAME));
  }

  public void cancel() throws IOException {
    Files.writeString(cancelRequest(folder), "");
  }

  /**
   * Starts a process for the run, unless it is over or has one, and waits until that has taken it
   * over.
   */
  public void keepRunning(Class<?> main) throws IOException {
    Lock lock = Lock.acquire(folder.resolve(".start.lock"));
    try (lock) {
      if (isRunning() || hasResults()) {
        return;
      }
      Entry entry = Json.MAPPER.readValue(folder.resolve(FILE).toFile(), Entry.class);
      if (!entry.commit().equals(commitOf(project)) && !Files.exists(cancelRequest(folder))) {
        throw new InputException(
            "run "
                + id()
                + " was started at commit "
                + entry.commit()
                + ", and its cases must not mix revisions. Check that commit out and resume, or end the run with resume --cancel.");
      }
      List<String> arguments = new ArrayList<>(entry.arguments());
      arguments.add(
          arguments.contains("--") ? arguments.indexOf("--") : arguments.size(),
          WORKER_OPTION + "=" + id());
      ProcessHandle worker =
          Background.start(
              main,
              arguments,
              Path.of(entry.directory()),
              Map.of("RANKSUM_TESTBED", entry.testbed()),
              output());
      while (worker.isAlive() && !isRunning()) {
        LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
      }
      if (!isRunning() && !hasResults()) {
        throw new InputException("the run could not be started: " + CaseLog.end(output()).strip());
      }
    }
  }

  private static String commitOf(Project project) {
    return new Git(project.root()).commitOf("HEAD").orElse("");
  }
}
