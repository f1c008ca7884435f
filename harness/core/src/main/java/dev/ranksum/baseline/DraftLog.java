package dev.ranksum.baseline;

import java.util.ArrayList;
import java.util.List;

/** What an approval has done to one file: the first changes in words, and a count of the rest. */
final class DraftLog {
  private static final int MOST_LINES = 40;

  private final List<String> lines = new ArrayList<>();
  private int more;

  void add(String line) {
    insert(lines.size(), line);
  }

  void addFirst(String line) {
    insert(0, line);
  }

  private void insert(int position, String line) {
    lines.add(position, line);
    if (lines.size() > MOST_LINES) {
      lines.remove(MOST_LINES);
      more++;
    }
  }

  boolean isEmpty() {
    return lines.isEmpty();
  }

  ApprovalLog.Change of(String caseId, String file) {
    return new ApprovalLog.Change(caseId, file, List.copyOf(lines), more);
  }
}
