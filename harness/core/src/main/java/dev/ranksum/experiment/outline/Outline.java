package dev.ranksum.experiment.outline;

import java.util.ArrayList;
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

  private record Definition(Part lines, List<String> names) {}

  private final List<Definition> functions = new ArrayList<>();
  private final BitSet continuations = new BitSet();
  private final BitSet afterACase = new BitSet();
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

  /** The first line of the statement that a line belongs to. */
  public int startOf(int line) {
    return continuations.previousClearBit(line);
  }

  public int endOf(int line) {
    return continuations.nextClearBit(line + 1) - 1;
  }

  /**
   * Whether a line belongs to the first statement of a {@code case} of Fortran, unless it branches.
   */
  public boolean followsACase(int line) {
    return afterACase.get(startOf(line));
  }

  /** The words of which one is the name of the function around a line. */
  public List<String> namesAround(int line) {
    return functions.stream()
        .filter(function -> function.lines.first <= line && line <= function.lines.last)
        .findFirst()
        .map(Definition::names)
        .orElse(List.of());
  }

  void continueAt(int line) {
    continuations.set(line);
  }

  void startACaseAt(int line) {
    afterACase.set(line);
  }

  /** An inner function is added before that around it. */
  void addFunction(int first, int last, List<String> names) {
    functions.add(new Definition(new Part(first, last), names));
    addPart(first, last);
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
