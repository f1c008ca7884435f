package dev.ranksum.stored.results;

import dev.ranksum.model.result.Reason;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Makes reasons for a metric that has only a note, or whose reasons this release does not know.
 * Nothing else reads the words of a note.
 */
final class NoteMigration {
  /** Results that lack the field {@code busy} have only these words to tell of it. */
  private static final String BUSY = "the machine was busy";

  private NoteMigration() {}

  static List<Reason> reasons(
      @Nullable String note, MetricJson.Detail detail, Optional<Reason.FieldDiffers> field) {
    if (detail.shared()) {
      return List.of(new Reason.BesideOtherCases());
    }
    return note == null
        ? List.of()
        : List.of(
            new Reason.Recorded(
                note, detail.busy() || note.contains(BUSY), detail.unfetched(), field));
  }
}
