package dev.ranksum.text;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A pattern in which {@code *} and {@code ?} are wild unless a backslash precedes them. All else,
 * brackets included, is literal.
 */
public record Glob(String text) {
  private static final String ESCAPABLE = "*?\\-";

  /** A pattern for this very name, which can be typed and is not taken for an option. */
  public static String literal(String name) {
    return name.replaceAll("[*?\\\\]|^-", "\\\\$0").replaceAll("[\\p{Cc}\\uFFFE\\uFFFF]", "?");
  }

  public boolean matches(String candidate) {
    int at = 0;
    int star = -1;
    int resume = 0;
    int position = 0;
    while (position < candidate.length()) {
      boolean escaped =
          at + 1 < text.length()
              && text.charAt(at) == '\\'
              && ESCAPABLE.indexOf(text.charAt(at + 1)) >= 0;
      int letter = escaped ? at + 1 : at;
      if (at < text.length() && text.charAt(at) == '*') {
        star = at++;
        resume = position;
      } else if (at < text.length()
          && (text.charAt(at) == '?' || text.charAt(letter) == candidate.charAt(position))) {
        at = letter + 1;
        position++;
      } else if (star >= 0) {
        at = star + 1;
        position = ++resume;
      } else {
        return false;
      }
    }
    while (at < text.length() && text.charAt(at) == '*') {
      at++;
    }
    return at == text.length();
  }

  /**
   * Matches a relative path. Wildcards stop at a slash, and a {@code **} segment is any number of
   * folders.
   */
  public boolean matchesPath(String path) {
    return matchesSegments(segments(text), segments(path));
  }

  /** As {@link #matchesPath}, but a glob that matches a folder stands for all that is in it. */
  public boolean covers(String path) {
    return new Glob(text + "/**").matchesPath(path);
  }

  public boolean isLiteral() {
    return text.indexOf('*') < 0 && text.indexOf('?') < 0;
  }

  /** Whether it has any letter of a name, and not only wildcards. */
  public boolean namesSomething() {
    return text.chars().anyMatch(c -> c != '*' && c != '?');
  }

  public boolean matchesEverything() {
    return text.chars().allMatch(c -> c == '*');
  }

  private static List<String> segments(String path) {
    return Arrays.stream(path.split("/", -1))
        .filter(part -> !part.isEmpty() && !part.equals("."))
        .toList();
  }

  private static boolean matchesSegments(List<String> globs, List<String> parts) {
    if (globs.isEmpty()) {
      return parts.isEmpty();
    }
    List<String> rest = globs.subList(1, globs.size());
    if (globs.get(0).equals("**")) {
      return IntStream.rangeClosed(0, parts.size())
          .anyMatch(skip -> matchesSegments(rest, parts.subList(skip, parts.size())));
    }
    return !parts.isEmpty()
        && new Glob(globs.get(0)).matches(parts.get(0))
        && matchesSegments(rest, parts.subList(1, parts.size()));
  }
}
