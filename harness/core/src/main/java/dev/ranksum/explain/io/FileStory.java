package dev.ranksum.explain.io;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.model.code.FileShare;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Names the files behind a count of I/O, and says how their use has changed.
 *
 * @param all the metrics of its case
 */
public record FileStory(MetricResult metric, List<MetricResult> all) {
  private static final int MOST_NAMED = 3;

  /** A file is named if it has moved by this share of what the leading one has. */
  private static final double NOTABLE = 0.1;

  private static final Map<String, String> BYTES_OF_CALLS =
      Map.of("reads", "bytes_read", "writes", "bytes_written");

  private record Change(FileShare file, double gain, int ranksBefore) {}

  /** A part of a sentence, such as {@code ", for log.txt"}, or nothing. */
  public String files() {
    List<Change> changes = changes();
    List<String> names =
        changes.stream()
            .filter(change -> change.gain() >= NOTABLE * changes.get(0).gain())
            .map(change -> change.file().name())
            .toList();
    return names.isEmpty() ? "" : ", for " + Words.some(names, MOST_NAMED);
  }

  /** The end of a sentence, or nothing. */
  public String pattern() {
    return direction() > 0 ? everyRank().or(this::smallerPieces).orElse("") : "";
  }

  private double direction() {
    return Math.signum(
        requireNonNullElse(metric.current(), 0.0) - requireNonNullElse(metric.baseline(), 0.0));
  }

  /** The files that moved as the metric did, the leading one first. */
  private List<Change> changes() {
    List<FileShare> before = metric.baselineBreakdown().files();
    if (before.isEmpty() && requireNonNullElse(metric.baseline(), 0.0) > 0) {
      return List.of();
    }
    // A file that a full list lacks may have had as much as the last one.
    double unlisted =
        before.size() == FileShare.MOST_OF_A_BASELINE ? before.get(before.size() - 1).value() : 0;
    List<FileShare> gone = new ArrayList<>(before);
    List<FileShare> added = new ArrayList<>();
    List<Change> changes = new ArrayList<>();
    double direction = direction();
    for (FileShare file : metric.breakdown().files()) {
      gone.stream()
          .filter(old -> old.series().equals(file.series()))
          .findFirst()
          .ifPresentOrElse(
              old -> {
                gone.remove(old);
                changes.add(
                    new Change(file, direction * (file.value() - old.value()), old.ranks()));
              },
              () -> added.add(file));
    }
    for (FileShare file : added) {
      // A file that has only got another name is no cause.
      gone.stream()
          .filter(old -> old.value() == file.value())
          .findFirst()
          .ifPresentOrElse(
              gone::remove,
              () ->
                  changes.add(
                      new Change(file, direction * Math.max(0, file.value() - unlisted), 0)));
    }
    if (!metric.breakdown().isEmpty() || requireNonNullElse(metric.current(), 0.0) == 0) {
      gone.forEach(old -> changes.add(new Change(old, -direction * old.value(), old.ranks())));
    }
    return changes.stream()
        .filter(change -> change.gain() > 0)
        .sorted(Comparator.comparingDouble(change -> -change.gain()))
        .toList();
  }

  private Optional<String> everyRank() {
    RankSpread ranks = metric.ranks();
    if (ranks == null || ranks.count() == 1 || !metric.key().measure().equals("opens")) {
      return Optional.empty();
    }
    return changes().stream()
        .filter(change -> change.ranksBefore() == 1 && change.file().ranks() == ranks.count())
        .findFirst()
        .map(change -> "; every rank now opens " + change.file().name() + ", which one rank did");
  }

  private Optional<String> smallerPieces() {
    MetricKey key = metric.key();
    String measure = BYTES_OF_CALLS.get(key.measure());
    if (measure == null || key.reduce() != Reduce.SUM) {
      return Optional.empty();
    }
    MetricKey ofBytes = new MetricKey(key.region(), key.labels(), measure, Reduce.SUM);
    return all.stream()
        .filter(one -> one.key().equals(ofBytes))
        .filter(one -> one.definition().source().equals(metric.definition().source()))
        .findFirst()
        .flatMap(this::smallerPieces);
  }

  private Optional<String> smallerPieces(MetricResult bytes) {
    double bytesBefore = requireNonNullElse(bytes.baseline(), 0.0);
    double bytesNow = requireNonNullElse(bytes.current(), 0.0);
    double callsBefore = requireNonNullElse(metric.baseline(), 0.0);
    double callsNow = requireNonNullElse(metric.current(), 0.0);
    // The band's amount would let a small file double.
    if (bytesBefore == 0
        || callsBefore == 0
        || Math.abs(bytesNow - bytesBefore) > bytes.counting().usualBand() * bytesBefore) {
      return Optional.empty();
    }
    return Optional.of(
        "; the same bytes go in smaller pieces: %s -> %s a call"
            .formatted(size(bytesBefore / callsBefore), size(bytesNow / callsNow)));
  }

  private static String size(double bytes) {
    return Numbers.quantity(Math.rint(bytes), Unit.BYTES);
  }
}
