package dev.ranksum.profile.format.timing;

import dev.ranksum.input.Fields;
import dev.ranksum.input.Lines;
import dev.ranksum.input.Printed;
import dev.ranksum.input.Source;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.text.Words;
import java.io.Closeable;
import java.io.IOException;
import java.util.regex.Matcher;

/** The lines of a profiler's printed report, with their indentation, among a program's output. */
public final class PrintedReport implements Closeable {
  private final Lines lines;
  private final Matcher anyTag = Scan.RANK_TAG.matcher("");
  private String line = "";
  private String tag = "";
  private boolean following;

  public PrintedReport(Source source) throws IOException {
    lines = new Lines(source);
  }

  /** Moves to the next line, and says whether there is one. */
  public boolean next() throws IOException {
    for (String text = lines.nextPlain(); text != null; text = lines.nextPlain()) {
      if (!following) {
        tag = anyTag.reset(text).lookingAt() ? anyTag.group() : "";
      }
      if (text.startsWith(tag) || text.equals(tag.stripTrailing())) {
        line = text.substring(Math.min(tag.length(), text.length()));
        return true;
      }
    }
    line = "";
    return false;
  }

  /** Moves to the next line, which a whole report has. */
  public void nextOf(String part) throws IOException {
    requireWhole(next(), part + " does not end");
  }

  /**
   * From here on, takes only the lines that have the launcher's rank tag of this one. Where it has
   * none, nothing is taken for a tag: PETSc numbers its stages as {@code srun} does its ranks.
   */
  public void followThisRank() {
    following = true;
  }

  public void followAllRanks() {
    following = false;
  }

  public String line() {
    return line;
  }

  /** The current line without blanks at its ends. */
  public String text() {
    return line.strip();
  }

  public int indent() {
    return line.length() - line.stripLeading().length();
  }

  /** Whether it has so many numbers that it is a row, if a damaged one, and no other output. */
  public boolean hasNumbers(int least) {
    return Fields.of(line).stream().filter(Fields::isNumber).count() >= least;
  }

  public boolean hasLineEnd() {
    return !lines.isUnterminated();
  }

  /** Fails if the file ends within the current line, where a number may have lost digits. */
  public void requireLineEnd() {
    requireWhole(hasLineEnd(), "the last row has no line end");
  }

  public void requireWhole(boolean condition, String missing) {
    if (!condition) {
      throw lines.cutShort(missing);
    }
  }

  public CaseFailure unknownRow(String tool) {
    return error(
        Words.quoted(text())
            + " is no row of "
            + tool
            + " that Ranksum knows. It is damaged, or its layout is new.");
  }

  public Printed number(String text) {
    return Printed.parse(text, "a value", this::error);
  }

  public CaseFailure error(String message) {
    return lines.error(message);
  }

  public Source source() {
    return lines.source();
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
