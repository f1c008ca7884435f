package dev.ranksum.run.plan;

import static java.util.Objects.requireNonNull;

import dev.ranksum.baseline.ReferenceKeeper;
import dev.ranksum.field.store.ReferenceStore;
import dev.ranksum.model.Project;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.scenario.ReferenceFolder;
import dev.ranksum.text.Digest;
import dev.ranksum.vcs.Git;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Finds a project's references, by its settings and those of its repository. */
public final class ProjectReferences {
  private ProjectReferences() {}

  public static ReferenceStore of(Project project) {
    return new ReferenceStore(
        project,
        ReferenceFolder.of(project),
        () -> new Git(project.root()).givesToLfs(project.references().resolve(Digest.of(""))));
  }

  /** For an approval of results that lie in a report, or else in the run's own folder. */
  public static ReferenceKeeper keeper(Project project, RunResult run, Path results) {
    Path report =
        Files.isDirectory(results) ? results : requireNonNull(results.toAbsolutePath().getParent());
    return new ReferenceKeeper(
        project, of(project), List.of(report, project.runs().resolve(run.id())));
  }
}
