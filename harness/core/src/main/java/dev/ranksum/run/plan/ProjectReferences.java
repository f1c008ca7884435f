package dev.ranksum.run.plan;

import dev.ranksum.baseline.ReferenceKeeper;
import dev.ranksum.field.store.ReferenceStore;
import dev.ranksum.model.Project;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.scenario.locate.ReferenceFolder;
import dev.ranksum.text.Digest;
import dev.ranksum.vcs.Git;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Finds a project's references, by its settings and those of its repository. */
public final class ProjectReferences {
  private ProjectReferences() {}

  public static ReferenceStore of(Project project) {
    return new ReferenceStore(
        project,
        ReferenceFolder.of(project),
        () -> new Git(project.root()).givesToLfs(project.references().resolve(Digest.of(""))));
  }

  /**
   * For an approval of results whose files lie in some reports, or else in the run's own folders.
   */
  public static ReferenceKeeper keeper(Project project, RunResult run, List<Path> reports) {
    Stream<String> ids =
        run.sharding().map(shards -> shards.runs().values().stream()).orElse(Stream.of(run.id()));
    return new ReferenceKeeper(
        project,
        of(project),
        Stream.concat(reports.stream(), ids.map(project.runs()::resolve)).toList());
  }
}
