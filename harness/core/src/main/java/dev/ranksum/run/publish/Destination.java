package dev.ranksum.run.publish;

import dev.ranksum.files.Writing;
import dev.ranksum.history.History;
import dev.ranksum.history.HistoryFolder;
import dev.ranksum.model.Project;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.report.Reports;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a run's reports go.
 *
 * @param output null for {@code reports/latest}
 * @param history the folder with a record of each run; null to keep none
 */
public record Destination(@Nullable Path output, @Nullable Path history) {

  /** With paths that start from a project's root. */
  public static Destination in(Project project, @Nullable Path output, @Nullable Path history) {
    return new Destination(
        output == null ? null : project.root().resolve(output),
        history == null ? null : project.root().resolve(history));
  }

  /** Writes a run's reports into a folder, and returns the run with what its history had to say. */
  public RunResult render(RunResult run, Path folder) throws IOException {
    List<String> warnings = new ArrayList<>();
    History past =
        history == null ? History.NONE : HistoryFolder.extend(history, run, warnings::add);
    RunResult warned = run.withWarnings(warnings);
    return Writing.to(
        folder,
        () -> {
          Reports.write(warned, past, folder);
          return warned;
        });
  }
}
