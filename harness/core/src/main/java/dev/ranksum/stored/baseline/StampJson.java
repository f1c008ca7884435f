package dev.ranksum.stored.baseline;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.ranksum.model.baseline.Approval;
import dev.ranksum.model.baseline.BaselineContent;
import dev.ranksum.model.baseline.Provenance;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An approval. The tools and what ran are given as changes to those of the file's first approval,
 * with null for a part that is gone.
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
record StampJson(
    String run,
    @Nullable Folded reason,
    String date,
    @Nullable String commit,
    @Nullable Map<String, @Nullable Folded> tools,
    @Nullable Map<String, @Nullable Folded> ran) {
  static final List<String> KEYS = List.of("run", "reason", "date", "commit", "tools", "ran");

  /** What the first approval of a file is given as changes to. */
  static final BaselineContent.Origin NOTHING =
      new BaselineContent.Origin(new Approval(null, null, "", "", Map.of()), Provenance.UNKNOWN);

  /** Empty where a line has nothing to add to the file's first approval. */
  static Optional<StampJson> of(Approval approval, Provenance ran, BaselineContent.Origin origin) {
    Map<String, @Nullable Folded> software =
        ran.isKnown() ? changes(origin.ran().parts(), ran.parts()) : null;
    return software == null && approval.equals(origin.approval())
        ? Optional.empty()
        : Optional.of(
            new StampJson(
                approval.run(),
                Folded.of(approval.reason()),
                approval.date(),
                approval.commit(),
                changes(origin.approval().tools(), approval.tools()),
                software));
  }

  BaselineContent.Origin toModel(BaselineContent.Origin origin) {
    return new BaselineContent.Origin(
        new Approval(
            Folded.textOf(reason), commit, date, run, changed(origin.approval().tools(), tools)),
        ran == null ? origin.ran() : new Provenance(changed(origin.ran().parts(), ran)));
  }

  private static @Nullable Map<String, @Nullable Folded> changes(
      Map<String, String> before, Map<String, String> now) {
    if (before.equals(now)) {
      return null;
    }
    Map<String, @Nullable Folded> changes = new TreeMap<>();
    Stream.concat(before.keySet().stream(), now.keySet().stream())
        .filter(name -> !Objects.equals(before.get(name), now.get(name)))
        .forEach(name -> changes.put(name, Folded.of(now.get(name))));
    return changes;
  }

  private static Map<String, String> changed(
      Map<String, String> before, @Nullable Map<String, @Nullable Folded> changes) {
    Map<String, String> now = new HashMap<>(before);
    if (changes != null) {
      changes
          .keySet()
          .forEach(name -> now.compute(name, (unused, old) -> Folded.textOf(changes.get(name))));
    }
    return now;
  }
}
