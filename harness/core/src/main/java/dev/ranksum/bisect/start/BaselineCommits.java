package dev.ranksum.bisect.start;

import static java.util.Objects.requireNonNull;

import dev.ranksum.baseline.BaselineStore;
import dev.ranksum.files.AtomicFile;
import dev.ranksum.files.TempFolder;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.baseline.Approval;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.baseline.Scope;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.vcs.Git;
import dev.ranksum.vcs.GitLog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds the commits that a metric's baseline may hold for. The last commit that changed the file
 * may not do: it may have approved another metric while this one was already bad.
 *
 * @param key empty for a case that has failed, which passed whenever anything of it was approved
 */
record BaselineCommits(Project project, CaseResult result, Optional<MetricKey> key) {
  /**
   * Newest first. Each has today's approved value, so a search from one cannot blame an approved
   * change.
   */
  List<String> upTo(String bad) throws IOException {
    Git git = new Git(project.root());
    String testbed = requireNonNull(result.execution().testbed());
    Optional<BaselineMetric> today = lineIn(project, testbed);
    List<Path> files =
        Stream.of(new Scope.Portable(), new Scope.Testbed(testbed))
            .flatMap(scope -> BaselineStore.pathsOf(result.ids(), scope).stream())
            .map(path -> project.root().relativize(project.baselines().resolve(path)))
            .toList();
    GitLog log = new GitLog(git);
    Deque<String> holding = new ArrayDeque<>();
    for (String commit : log.changesOf(files, bad)) {
      if (!holds(log, commit, files, testbed, today)) {
        break;
      }
      holding.add(commit);
    }
    // A run with uncommitted changes measured code that no commit has.
    Optional<String> measured =
        today
            .flatMap(BaselineMetric::approval)
            .map(Approval::commit)
            .filter(commit -> !commit.endsWith("-dirty"))
            .flatMap(git::commitOf)
            .filter(commit -> log.fork(commit, bad).equals(Optional.of(commit)));
    return Stream.of(
            Stream.ofNullable(holding.peekFirst()),
            Stream.ofNullable(holding.peekLast()),
            measured.stream())
        .flatMap(commits -> commits)
        .distinct()
        .toList();
  }

  private boolean holds(
      GitLog log, String commit, List<Path> files, String testbed, Optional<BaselineMetric> today)
      throws IOException {
    try (TempFolder folder = new TempFolder()) {
      Project then = new Project(folder.path());
      for (Path file : files) {
        Optional<String> text = log.textAt(commit, file);
        if (text.isPresent()) {
          AtomicFile.write(then.root().resolve(file), text.get());
        }
      }
      Optional<BaselineMetric> line = lineIn(then, testbed);
      // A count that a baseline lacks is zero.
      return today.isEmpty() ? line.isEmpty() : line.filter(today.get()::hasValueOf).isPresent();
    } catch (InputException damaged) {
      return false;
    }
  }

  private Optional<BaselineMetric> lineIn(Project revision, String testbed) {
    Map<MetricKey, BaselineMetric> lines =
        new BaselineStore(revision).load(result.ids(), testbed).baseline().byKey();
    return key.isPresent()
        ? key.map(lines::get)
        : lines.values().stream()
            .max(Comparator.comparing(line -> line.approval().map(Approval::run).orElse("")));
  }
}
