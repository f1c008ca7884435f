package dev.ranksum.suite.ctest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * CMake's regular expressions. They have no classes such as {@code \\d} and no counts in braces. A
 * dot also matches the end of a line, and {@code ^} and {@code $} only the ends of the whole text.
 */
final class CMakeRegex {
  private static final String NOTHING = "[^\\x00-\\x{10FFFF}]";

  private CMakeRegex() {}

  /** One that CMake cannot compile matches nothing, as in CTest. */
  static String toRe2(String written) {
    String bytes = new String(written.getBytes(UTF_8), ISO_8859_1);
    StringBuilder regex = new StringBuilder("(?s)");
    boolean repeatable = false;
    int depth = 0;
    int at = 0;
    while (at < bytes.length()) {
      char c = bytes.charAt(at++);
      if (c == '[') {
        at = addSet(bytes, at, regex);
      } else if (c == '\\') {
        if (at == bytes.length()) {
          return NOTHING;
        }
        regex.append(literal(bytes.charAt(at++)));
      } else {
        regex.append("^$.()|*+?".indexOf(c) >= 0 ? String.valueOf(c) : literal(c));
      }
      depth += c == '(' ? 1 : c == ')' ? -1 : 0;
      if (at < 0 || depth < 0 || (!repeatable && "*+?".indexOf(c) >= 0)) {
        return NOTHING;
      }
      repeatable = "(|*+?".indexOf(c) < 0;
    }
    return depth == 0 ? regex.toString() : NOTHING;
  }

  /**
   * Returns where the set ends, or -1 if it is malformed. In a set, a backslash stands for itself.
   */
  private static int addSet(String bytes, int start, StringBuilder regex) {
    int first = bytes.startsWith("^", start) ? start + 1 : start;
    int end = bytes.indexOf(']', first + 1);
    regex.append(first > start ? "[^" : "[");
    for (int at = first; at < end; at++) {
      if (bytes.charAt(at) != '-' || at == first || at == end - 1) {
        regex.append(literal(bytes.charAt(at)));
      } else if (bytes.charAt(at - 1) > bytes.charAt(at + 1)) {
        return -1;
      } else {
        regex.append(literal(bytes.charAt(at - 1))).append('-').append(literal(bytes.charAt(++at)));
      }
    }
    regex.append(']');
    return end < 0 ? -1 : end + 1;
  }

  private static String literal(char c) {
    return c < 128 && Character.isLetterOrDigit(c)
        ? String.valueOf(c)
        : "\\x{" + Integer.toHexString(c) + "}";
  }
}
