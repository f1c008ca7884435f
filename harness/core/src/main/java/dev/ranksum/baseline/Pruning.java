package dev.ranksum.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ranksum.field.store.ReferenceStore;
import dev.ranksum.files.Owned;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.Project;
import dev.ranksum.model.baseline.BaselineFile;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * What {@code approve --prune} deletes beyond metrics: baselines with no case, and references with
 * no baseline.
 */
record Pruning(Project project, RunResult run, ApprovalRequest request, ApprovalLog log) {
  private static final int HEAD_BYTES = 4096;

  /** Returns the files that are gone, or would be. */
  List<Path> orphans() throws IOException {
    List<BaselineFile> chosen = run.orphans().stream().filter(request::prunes).toList();
    if (chosen.isEmpty() && !(request.prune() && run.orphans().isEmpty())) {
      if (!run.orphans().isEmpty()) {
        log.notes()
            .add(
                Words.count(run.orphans().size(), "baseline file")
                    + " with no case stayed. To delete them: approve --prune, with no case or metric named.");
      }
      return List.of();
    }
    Unclaimed unclaimed = Unclaimed.in(project, request.claims());
    log.notes().addAll(unclaimed.kept());
    // The run's paths come from a file that a user may have been sent, so only files that the store
    // itself lists are touched.
    Map<String, BaselineFile> gone =
        unclaimed.gone().stream().collect(Collectors.toMap(BaselineFile::path, file -> file));
    List<Path> deleted = new ArrayList<>();
    for (BaselineFile orphan : chosen) {
      BaselineFile now = gone.get(orphan.path());
      if (now == null) {
        continue;
      }
      Path file = project.baselines().resolve(now.path());
      if (!new Owned(project.root()).mayDelete(file, Pruning::isBaseline)) {
        log.notes()
            .add(
                "kept "
                    + project.show(file)
                    + ", which has no case, since "
                    + (isBaseline(file)
                        ? "a link leads to it and other branches may need it"
                        : "it is no baseline")
                    + ". Move or delete it by hand.");
      } else if (Objects.equals(now.digest(), orphan.digest())) {
        delete("no case", file);
        deleted.add(file);
      } else {
        log.refusals()
            .add(
                new Problem(
                    ExitCode.BAD_INPUT,
                    project.show(file),
                    "it has changed since the run. Run again."));
      }
    }
    return deleted;
  }

  /**
   * What lies outside the baselines, also behind a link, is in no history, and may serve other
   * branches.
   */
  void references(List<Path> unused) throws IOException {
    List<Path> own = new ArrayList<>();
    for (Path file : unused) {
      if (file.startsWith(project.references())
          && new Owned(project.root()).holds(file)
          && new Owned(project.baselines())
              .mayDelete(file, request.prune() ? ReferenceStore::isReference : Owned.KNOWN)) {
        own.add(file);
      }
    }
    if (!request.prune()) {
      if (!own.isEmpty()) {
        log.notes()
            .add(
                "No baseline uses "
                    + Words.count(own.size(), "reference")
                    + " any more. To delete what is unused: approve --prune.");
      }
      return;
    }
    for (Path file : own) {
      delete("unused reference", file);
    }
    List<String> others =
        unused.stream().filter(file -> !own.contains(file)).map(project::show).toList();
    if (!others.isEmpty()) {
      log.notes()
          .add(
              "kept "
                  + Words.some(others, 10)
                  + ", which no baseline here uses, since other branches may. Delete by hand what none needs.");
    }
  }

  private void delete(String subject, Path file) throws IOException {
    log.changes()
        .add(new ApprovalLog.Change(subject, project.show(file), List.of("deleted the file"), 0));
    if (!request.dryRun()) {
      new Owned(project.root()).delete(file, Owned.KNOWN);
    }
  }

  /** Also a damaged one, such as one with the marks of a merge conflict. */
  private static boolean isBaseline(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      String start = new String(in.readNBytes(HEAD_BYTES), UTF_8);
      return start.contains("\"schema_version\"") && start.contains("\"case\"");
    }
  }
}
