package dev.ranksum.run.review;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ranksum.model.Project;
import dev.ranksum.model.baseline.Approval;
import dev.ranksum.model.baseline.BaselineFile;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.baseline.Provenance;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.review.Since;
import dev.ranksum.model.spec.Case;
import dev.ranksum.run.base.Base;
import dev.ranksum.run.base.Recipe;
import dev.ranksum.run.cases.Bases;
import dev.ranksum.scenario.locate.ScenarioFiles;
import dev.ranksum.vcs.Git;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Finds what differs about a red case, so that a changed input does not read as a fault in the
 * code.
 */
final class SinceReference {
  private final Project project;
  private final Git git;
  private final Bases bases;
  private final StoredLines.Shelf baselines;
  private final Optional<String> head;
  private final Map<String, List<String>> changedFiles = new HashMap<>();
  private final Map<String, Integer> counts = new HashMap<>();

  /** The tests of a suite share an approval, and git takes long to find it. */
  private final Map<Approval, Optional<Base>> approvedAt = new HashMap<>();

  SinceReference(Project project, Bases bases) throws IOException {
    this.project = project;
    this.bases = bases;
    git = new Git(project.root());
    baselines = new StoredLines.Shelf(project);
    head = git.describeCommit();
  }

  /** Empty for a case that was held to no reference. */
  Optional<Since> of(Case ours, CaseResult result) throws IOException {
    Optional<MetricResult> worst =
        result.metrics().stream()
            .filter(metric -> metric.red() && metric.baseline() != null)
            .findFirst();
    if (worst.isEmpty()) {
      return Optional.empty();
    }
    Optional<Base> against = bases.against();
    if (worst.get().against().isPresent() && against.isPresent()) {
      // Its findings already say how the two recipes differ.
      return Optional.of(
          new Since(false, commitsSince(against.get()), files(ours, against.get()), List.of()));
    }
    String testbed =
        worst.get().definition().portable()
            ? ""
            : requireNonNullElse(result.execution().testbed(), "");
    Map<StoredLines.Entry, BaselineMetric> lines =
        baselines.of(ours).map(StoredLines::metrics).orElse(Map.of());
    Optional<BaselineFile> file =
        result.baselines().stream()
            .filter(one -> one.scope().isPortable() == testbed.isEmpty())
            .findFirst();
    // A new call has no entry in the baseline.
    Optional<Approval> approval =
        Optional.ofNullable(lines.get(new StoredLines.Entry(testbed, worst.get().key())))
            .flatMap(BaselineMetric::approval)
            .or(() -> file.map(BaselineFile::approved));
    if (file.isEmpty() || approval.isEmpty()) {
      return Optional.empty();
    }
    List<Provenance.Difference> tools =
        approval.get().tools().isEmpty()
            ? List.of()
            : Recipe.softwareChanges(approval.get(), result.execution().tools());
    // Other commits may have changed the file too: for another metric, or to rename it.
    if (!approvedAt.containsKey(approval.get())) {
      approvedAt.put(
          approval.get(),
          bases.at(
              bases
                  .commitThatBrought(approval.get(), ours, file.get().scope())
                  .or(() -> commitOf(approval.get(), file.get()))));
    }
    Optional<Base> then = requireNonNull(approvedAt.get(approval.get()));
    if (then.isEmpty()) {
      return Optional.of(new Since(true, Optional.empty(), List.of(), tools))
          .filter(unused -> !tools.isEmpty());
    }
    Stream<Provenance.Difference> recipe =
        then.get().ownUnbuilt(ours).stream()
            .flatMap(theirs -> Recipe.written(ours).changesSince(Recipe.written(theirs)).stream());
    return Optional.of(
        new Since(
            true,
            commitsSince(then.get()),
            files(ours, then.get()),
            Stream.concat(recipe, tools.stream()).toList()));
  }

  /** What was approved with uncommitted changes was committed together with its baseline. */
  private Optional<String> commitOf(Approval approval, BaselineFile file) {
    Path path = project.baselines().resolve(file.path());
    Optional<String> ran = Optional.ofNullable(approval.commit());
    Optional<String> ancestor =
        ran.map(Git::withoutDirt)
            .flatMap(git::commitOf)
            .filter(commit -> git.forkOf(commit).equals(Optional.of(commit)));
    if (ancestor.isEmpty()) {
      // A squash or a rebase has replaced that commit.
      return git.lastChangeOf(path).filter(commit -> !git.isWhereHistoryEnds(commit));
    }
    return git.commitsSince(ancestor.get(), path).stream()
        .findFirst()
        .or(() -> ancestor.filter(unused -> ran.equals(ancestor)));
  }

  private Optional<Since.Commits> commitsSince(Base then) {
    String from = then.checkout().commit();
    return from == null
        ? Optional.empty()
        : head.map(
            now ->
                new Since.Commits(
                    from,
                    Git.withoutDirt(now),
                    counts.computeIfAbsent(from, commit -> git.commitsSince(commit).size()),
                    !now.equals(Git.withoutDirt(now))));
  }

  private List<String> files(Case ours, Base then) throws IOException {
    Map<String, Path> mine = inputsOf(ours);
    Map<String, Path> theirs =
        inputsOf(
            then.ownUnbuilt(ours).orElse(ours.builtFrom(then.checkout().root(), Files::exists)));
    Set<Path> differing = new LinkedHashSet<>();
    for (Map.Entry<String, Path> input : mine.entrySet()) {
      Path old = theirs.remove(input.getKey());
      if (old == null || Files.mismatch(old, input.getValue()) >= 0) {
        differing.add(input.getValue());
      }
    }
    theirs
        .values()
        .forEach(
            gone -> differing.add(project.root().resolve(then.checkout().root().relativize(gone))));
    String commit = then.checkout().commit();
    if (ours.needsSource() && commit != null) {
      changedFiles
          .computeIfAbsent(commit, one -> git.changedSince(one).orElse(List.of()))
          .forEach(name -> differing.add(project.root().resolve(name)));
    }
    return differing.stream()
        .filter(
            file ->
                !ScenarioFiles.isScenario(file)
                    && !file.startsWith(project.baselines())
                    && !file.equals(project.settingsFile()))
        .map(project::show)
        .toList();
  }

  /** By their places in the work folder. */
  private static Map<String, Path> inputsOf(Case wanted) throws IOException {
    Map<String, Path> files = new TreeMap<>();
    Recipe.filesOf(wanted.preparation().inputs())
        .forEach(file -> files.put(file.target(), file.source()));
    return files;
  }
}
