package dev.ranksum.stored.field;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.ranksum.model.field.Field;
import dev.ranksum.model.field.FieldSummary;
import dev.ranksum.model.field.Snapshot;
import java.util.List;

/**
 * A variable's summary.
 *
 * @param set the position of its files among those of its case
 */
public record FieldJson(String variable, @JsonUnwrapped FieldSummary summary, int set) {
  /** Adds the field's files to {@code sets}, unless they are there. */
  public static FieldJson of(Field field, List<Snapshot> sets) {
    if (!sets.contains(field.snapshot())) {
      sets.add(field.snapshot());
    }
    return new FieldJson(field.variable(), field.summary(), sets.indexOf(field.snapshot()));
  }

  /** For the constructor of the record that holds both. */
  public void requireAmong(List<?> sets) {
    if (set < 0 || set >= sets.size()) {
      throw new IllegalArgumentException(
          "the field " + variable + " refers to a set of files that is not there");
    }
  }

  /** A baseline finds its reference by the hashes of the files. */
  public static void requireHashes(Snapshot reference) {
    if (reference.files().stream().anyMatch(file -> file.hash().isEmpty())) {
      throw new IllegalArgumentException("\"sha256\" is missing");
    }
  }

  public Field toModel(List<Snapshot> sets, boolean approved) {
    return new Field(variable, summary, sets.get(set), approved);
  }
}
