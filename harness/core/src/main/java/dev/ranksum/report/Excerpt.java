package dev.ranksum.report;

import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Finding;
import dev.ranksum.model.result.Verdict;
import java.util.ArrayList;
import java.util.List;

/** A case's findings, cut for a place with little room. No changed answer is cut. */
public record Excerpt(List<Finding> shown, List<Finding> rest) {
  /**
   * The changed answers, and then others up to {@code most} in all. There is always room for one
   * other, which says why a case with many changed answers also failed. Beside a regression, what
   * could not be decided is only a distraction.
   */
  public static Excerpt of(CaseResult result, int most) {
    Excerpt answers = answersOf(result);
    int room = Math.max(1, most - answers.shown.size());
    List<Finding> shown = new ArrayList<>(answers.shown);
    List<Finding> rest = new ArrayList<>();
    for (Finding finding : answers.rest) {
      boolean fits =
          shown.size() - answers.shown.size() < room
              && (finding.verdict().isRed() || !result.verdict().isRed());
      (fits ? shown : rest).add(finding);
    }
    return new Excerpt(shown, rest);
  }

  /** The changed answers alone. A case without findings has its message in their place. */
  static Excerpt answersOf(CaseResult result) {
    List<Finding> all =
        result.findings().isEmpty()
            ? List.of(new Finding(result.verdict(), result.message()))
            : result.findings();
    return new Excerpt(
        all.stream().filter(finding -> finding.verdict() == Verdict.CHANGED).toList(),
        all.stream().filter(finding -> finding.verdict() != Verdict.CHANGED).toList());
  }

  /** How many things are left out. */
  public int more() {
    return Finding.total(rest.stream());
  }
}
