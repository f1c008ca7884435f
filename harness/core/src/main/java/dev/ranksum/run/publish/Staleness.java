package dev.ranksum.run.publish;

import dev.ranksum.model.Project;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.report.ResultsFile;
import dev.ranksum.text.Words;
import dev.ranksum.vcs.Git;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Why a run's results may not be those of the project as it is now. */
public record Staleness(Project project, RunResult run) {
  private static final int MOST_NAMED = 5;
  private static final String DIRTY = "-dirty";

  /**
   * A sentence for each cause.
   *
   * @param copies the files or folders that the results were read from, which are no sources
   */
  public List<String> warnings(List<Path> copies) throws IOException {
    List<String> warnings = new ArrayList<>();
    Optional<List<String>> changed = Optional.empty();
    for (Path folder : RunFolder.all(project)) {
      int order = String.valueOf(folder.getFileName()).compareTo(run.id());
      if (order == 0) {
        changed = Sources.changedSince(project, folder);
      } else if (order > 0 && !Files.exists(folder.resolve(ResultsFile.NAME))) {
        warnings.add(
            "a later run, "
                + folder.getFileName()
                + (RunFolder.isInUse(folder)
                    ? ", is still going"
                    : ", was killed or did not finish")
                + ". These are the results of the earlier run "
                + run.id()
                + ".");
      }
    }
    String commit = run.commit();
    if (changed.isEmpty() && commit != null) {
      changed =
          commit.endsWith(DIRTY) ? Optional.empty() : new Git(project.root()).changedSince(commit);
      if (changed.isEmpty()) {
        warnings.add(
            "the sources may have changed since the run, which "
                + (commit.endsWith(DIRTY)
                    ? "had uncommitted changes."
                    : "was of commit "
                        + Words.shortened(commit, 15)
                        + ". This checkout lacks that commit: fetch it to compare."));
      }
    }
    List<Path> noSources = new ArrayList<>(copies);
    noSources.addAll(List.of(project.baselines(), project.reports()));
    List<String> files =
        changed.orElse(List.of()).stream()
            .filter(name -> noSources.stream().noneMatch(place -> isPartOf(place, name)))
            .toList();
    if (!files.isEmpty()) {
      warnings.add(
          "the sources have changed since the run: "
              + Words.some(files, MOST_NAMED)
              + ". To approve what they give now, run again.");
    }
    return warnings;
  }

  private boolean isPartOf(Path place, String name) {
    return (name + "/").startsWith(project.show(place) + "/");
  }
}
