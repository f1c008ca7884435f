package dev.ranksum.report.part;

import dev.ranksum.model.review.GateChange;
import java.util.List;
import java.util.Map;

/**
 * A line of the table of what a change did to the gates.
 *
 * @param pages the links of this run's cases, by their ids
 */
public record GateRow(GateChange change, Map<String, String> pages) {
  private static final int MOST_LINKED = 2;
  private static final int MOST_FOLDED = 20;

  /** Empty unless one line is to blame. */
  public String place() {
    return change.place().map(place -> place.file() + ":" + place.line()).orElse("");
  }

  public Few<CaseLink> cases() {
    return Few.of(
        change.cases().stream().map(id -> new CaseLink(id, pages.getOrDefault(id, ""))).toList(),
        MOST_LINKED);
  }

  /** The cases after the first, which are folded. */
  public Few<String> otherCases() {
    List<String> others = change.cases().stream().skip(MOST_LINKED).toList();
    return Few.of(others, MOST_FOLDED);
  }
}
