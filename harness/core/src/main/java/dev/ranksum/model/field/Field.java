package dev.ranksum.model.field;

import java.util.regex.Pattern;

/**
 * One variable of some output files.
 *
 * @param approved whether a baseline names it, so that its files are among the references
 */
public record Field(String variable, FieldSummary summary, Snapshot snapshot, boolean approved) {
  /** The measure of every field, and the format that yields them. */
  public static final String NAME = "field";

  private static final Pattern NUMBERED = Pattern.compile(" \\(collector \\d+\\)$");

  /** The same attribute under another name, since an earlier collector has one of its name. */
  public Field numbered(int number) {
    return new Field(nameInFile() + " (collector " + number + ")", summary, snapshot, approved);
  }

  public String nameInFile() {
    return NUMBERED.matcher(variable).replaceFirst("");
  }

  public boolean hasValuesOf(Field other) {
    return summary.digest().equals(other.summary.digest());
  }
}
