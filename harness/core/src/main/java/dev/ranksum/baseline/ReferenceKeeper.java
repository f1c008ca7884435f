package dev.ranksum.baseline;

import static java.util.stream.Collectors.groupingBy;

import dev.ranksum.field.store.ReferenceStore;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.field.Field;
import dev.ranksum.model.field.Snapshot;
import dev.ranksum.model.field.StoredFile;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Stores the files that an approval's baselines refer to, and deletes those that none does.
 *
 * @param reports the folders in which a report of the run may lie
 */
public record ReferenceKeeper(Project project, ReferenceStore store, List<Path> reports) {
  /** Git keeps every version of a file for ever, in every clone. */
  private static final long MOST_BYTES_IN_GIT = 20_000_000;

  private static final int MOST_NAMED = 3;

  /**
   * Stores what the fields that were taken from a run need, and says what that is.
   *
   * @throws InputException if a file is not at hand, or they are too large for git
   */
  List<String> keep(Stream<BaselineMetric> lines, boolean dryRun) throws IOException {
    Map<String, StoredFile> lacking = new LinkedHashMap<>();
    for (Snapshot snapshot :
        lines
            .flatMap(line -> line.field().stream())
            .filter(field -> !field.approved())
            .map(Field::snapshot)
            .distinct()
            .toList()) {
      for (StoredFile file : snapshot.files()) {
        if (store.fault(file, true).isPresent()) {
          lacking.putIfAbsent(file.hash(), file);
        }
      }
    }
    long bytes = lacking.values().stream().mapToLong(StoredFile::bytes).sum();
    if (bytes > MOST_BYTES_IN_GIT && !store.takesAnySize()) {
      throw new InputException(
          "its references have "
              + Numbers.quantity((double) bytes, Unit.BYTES)
              + ", and more than "
              + Numbers.quantity((double) MOST_BYTES_IN_GIT, Unit.BYTES)
              + " would burden git. Name a folder outside git in ranksum.yaml, as in \"references: /data/references\", or use Git LFS: git lfs track 'baselines/references/[0-9a-f]*'. Or write less, or run --against a revision, which needs no reference.");
    }
    List<String> log = new ArrayList<>();
    for (StoredFile file : lacking.values()) {
      Path source = source(file);
      if (!dryRun) {
        store.add(file, source);
      }
    }
    if (!lacking.isEmpty()) {
      log.add(
          "stored "
              + Words.some(lacking.values().stream().map(StoredFile::name).toList(), MOST_NAMED)
              + " ("
              + Numbers.quantity((double) bytes, Unit.BYTES)
              + ") in "
              + project.show(store.folder()));
    }
    return log;
  }

  private Path source(StoredFile file) {
    return reports.stream()
        .map(report -> report.resolve(StoredFile.FOLDER).resolve(file.keptName()))
        .filter(Files::isRegularFile)
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    "its "
                        + file.name()
                        + " is not beside the results, as "
                        + StoredFile.FOLDER
                        + "/"
                        + file.keptName()
                        + ". Fetch the report's whole folder, or run again."));
  }

  /**
   * The references whose hash stands in no baseline's text. A baseline that is damaged thus still
   * keeps its own.
   *
   * @param pending the hashes in each file that a dry run would have written or deleted
   */
  List<Path> unusedBy(BaselineStore baselines, Map<Path, Set<String>> pending) throws IOException {
    Map<String, List<Path>> unused =
        store.all().stream()
            .collect(
                groupingBy(
                    file -> String.valueOf(file.getFileName()), TreeMap::new, Collectors.toList()));
    pending.values().forEach(unused.keySet()::removeAll);
    for (Path file : unused.isEmpty() ? List.<Path>of() : baselines.files()) {
      if (!pending.containsKey(file)) {
        try (BufferedReader text = baselines.text(file).open()) {
          text.lines()
              .flatMap(line -> StoredFile.HASH.matcher(line).results())
              .forEach(hash -> unused.remove(hash.group()));
        }
      }
    }
    return unused.values().stream().flatMap(List::stream).toList();
  }
}
