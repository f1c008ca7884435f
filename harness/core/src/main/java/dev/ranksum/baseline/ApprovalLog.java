package dev.ranksum.baseline;

import dev.ranksum.model.result.Problem;
import java.util.List;
import java.util.Map;

/**
 * What an approval did, or would do.
 *
 * @param answers one line for each changed answer that became the baseline
 * @param defects by the sentence of each defect that it accepts, the cases that have it
 */
public record ApprovalLog(
    List<String> answers,
    Map<String, List<String>> defects,
    List<Change> changes,
    List<Problem> refusals,
    List<String> notes) {
  /**
   * One file that was written or deleted.
   *
   * @param lines one for each of the first metrics that changed
   * @param more how many others did
   */
  public record Change(String subject, String file, List<String> lines, int more) {}
}
