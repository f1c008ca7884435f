package dev.ranksum.model.field;

import java.util.Optional;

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

  /** An attribute, as it is in the files of an approved field; empty if they do not have it. */
  default Optional<Field> attributeBeside(Field approved, Field like) {
    return Optional.empty();
  }
}
