package dev.ranksum.experiment.outline;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** What each line of a source file is. Lines count from 1. */
public final class Outline {
  /** A line with several parts is of the last of their kinds. */
  public enum Content {
    /** It is blank, a comment, a brace or the like. */
    NOTHING,
    /** It is code only if the compiler has made some of it, as of a constructor's call. */
    DECLARATION,
    STATEMENT
  }

  private record Part(int first, int last) {}

  private final List<String> code;
  private final Content[] contents;
  private final Part[] parts;

  Outline(List<String> code) {
    this.code = List.copyOf(code);
    contents = new Content[code.size() + 1];
    parts = new Part[code.size() + 1];
    Arrays.fill(contents, Content.NOTHING);
    Arrays.fill(parts, new Part(1, code.size()));
  }

  /** The lines without their comments, and without blanks that mean nothing. */
  public List<String> code() {
    return code;
  }

  public Content of(int line) {
    return contents[line];
  }

  /**
   * Whether the innermost part around a line has any of some lines. A part is all there or all
   * absent: a function, a branch of an {@code #if}, or a statement of Python.
   */
  public boolean isInAPartWith(int line, BitSet lines) {
    int next = lines.nextSetBit(parts[line].first());
    return next >= 0 && next <= parts[line].last();
  }

  void mark(int line, Content content) {
    contents[line] = content.compareTo(contents[line]) > 0 ? content : contents[line];
  }

  void addPart(int first, int last) {
    Part part = new Part(first, last);
    for (int line = first; line <= last; line++) {
      if (last - first < parts[line].last() - parts[line].first()) {
        parts[line] = part;
      }
    }
  }
}
