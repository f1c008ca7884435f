package dev.ranksum.profile.format.timing;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** A row that is split from its end, since its name may hold blanks and numbers. */
public record Tail(String name, List<String> cells) {
  /** Empty if there are too few cells, or no name. Brackets around cells count as blanks. */
  public static Optional<Tail> of(String line, int count) {
    Deque<String> cells = new ArrayDeque<>();
    int at = line.length();
    while (cells.size() < count) {
      while (at > 0 && separates(line.charAt(at - 1))) {
        at--;
      }
      int end = at;
      while (at > 0 && !separates(line.charAt(at - 1))) {
        at--;
      }
      if (at == 0) {
        return Optional.empty();
      }
      cells.addFirst(line.substring(at, end));
    }
    String name = line.substring(0, at).strip();
    return name.isEmpty() ? Optional.empty() : Optional.of(new Tail(name, List.copyOf(cells)));
  }

  private static boolean separates(char character) {
    return character <= ' ' || character == '(' || character == ')';
  }
}
