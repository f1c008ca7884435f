package dev.ranksum.explain;

import dev.ranksum.model.baseline.Provenance;
import dev.ranksum.text.Words;
import java.util.Arrays;
import java.util.List;

/** Says how two recipes, or two installations, differ. */
public final class Differences {
  private static final int MOST_NAMED = 3;
  private static final int CONTEXT = 20;
  private static final int LONGEST = 80;

  private Differences() {}

  public static String of(List<Provenance.Difference> differences) {
    return Words.some(differences.stream().map(Differences::of).toList(), MOST_NAMED);
  }

  private static String of(Provenance.Difference difference) {
    String before = difference.before();
    String now = difference.now();
    if (difference.isHash()) {
      return difference.part()
          + (before.isEmpty() ? " is new" : now.isEmpty() ? " is gone" : " has changed");
    }
    // Of a long command, the part that differs must be in sight.
    int same = Math.max(0, Arrays.mismatch(before.toCharArray(), now.toCharArray()));
    int from = Math.max(before.length(), now.length()) <= LONGEST ? 0 : Math.max(0, same - CONTEXT);
    return difference.part() + " " + excerpt(before, from) + " -> " + excerpt(now, from);
  }

  private static String excerpt(String text, int from) {
    return text.isEmpty()
        ? "none"
        : Words.quoted(
            (from > 0 ? "..." : "")
                + Words.shortened(text.substring(from).replaceAll("\\s+", " "), LONGEST));
  }
}
