package dev.ranksum.model.field;

/** Compares fields cell by cell, wherever their files are. */
public interface FieldComparer {
  /** For metrics among which there is no field. */
  FieldComparer NONE =
      (before, now, tolerance) -> new Difference.Unavailable("its files are not at hand");

  /**
   * How one field differs from another.
   *
   * @throws CaseFailure if a file cannot be read
   */
  Difference compare(Field before, Field now, FieldTolerance tolerance);
}
