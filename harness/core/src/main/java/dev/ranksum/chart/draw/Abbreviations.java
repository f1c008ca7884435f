package dev.ranksum.chart.draw;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Cuts names to a length, and keeps of each what tells it from the others. */
public final class Abbreviations {
  private static final String GAP = "\u2026";

  private Abbreviations() {}

  /** Names that differ give abbreviations that differ. */
  public static List<String> of(List<String> names, int most) {
    Map<String, List<String>> alike =
        names.stream().distinct().collect(groupingBy(name -> ends(name, most)));
    Map<String, String> cut = new HashMap<>();
    // A name that fits is never altered, so the others give way to it.
    Set<String> taken = new HashSet<>(names);
    for (String name : names.stream().distinct().toList()) {
      String text = ends(name, most);
      if (!text.equals(name)) {
        List<String> rivals = alike.getOrDefault(text, List.of());
        String telling = rivals.size() > 1 ? fromDifference(name, rivals, most) : text;
        text = telling;
        for (int number = 2; !taken.add(text); number++) {
          String suffix = " #" + number;
          text = first(telling, most - suffix.length()) + suffix;
        }
      }
      cut.put(name, text);
    }
    return names.stream().map(name -> requireNonNull(cut.get(name))).toList();
  }

  /** A class or a namespace leads a name, and its own part and its labels end it. */
  private static String ends(String name, int most) {
    int head = most / 3;
    return length(name) <= most
        ? name
        : first(name, head) + GAP + from(name, length(name) - (most - head - 1));
  }

  private static String fromDifference(String name, List<String> rivals, int most) {
    int[] letters = name.codePoints().toArray();
    int shared =
        rivals.stream()
            .mapToInt(rival -> Arrays.mismatch(letters, rival.codePoints().toArray()))
            .max()
            .orElse(0);
    int start = Math.max(0, shared - most / 3);
    String rest = start == 0 ? name : GAP + from(name, start);
    return length(rest) <= most ? rest : first(rest, most - 1) + GAP;
  }

  private static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  private static String first(String text, int count) {
    return text.substring(0, text.offsetByCodePoints(0, Math.min(count, length(text))));
  }

  private static String from(String text, int start) {
    return text.substring(text.offsetByCodePoints(0, start));
  }
}
