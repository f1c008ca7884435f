package dev.ranksum.model.field;

/**
 * One variable of some output files.
 *
 * @param approved whether a baseline names it, so that its files are among the references
 */
public record Field(String variable, FieldSummary summary, Snapshot snapshot, boolean approved) {
  /** The measure of every field, and the format that yields them. */
  public static final String NAME = "field";

  public boolean hasValuesOf(Field other) {
    return summary.digest().equals(other.summary.digest());
  }
}
