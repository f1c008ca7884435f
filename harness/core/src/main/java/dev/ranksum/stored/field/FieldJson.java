package dev.ranksum.stored.field;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Field;
import dev.ranksum.model.field.FieldSummary;
import dev.ranksum.model.field.Snapshot;
import dev.ranksum.stored.Json;
import java.util.List;

/**
 * A variable's summary.
 *
 * @param set the position of its files among those of its case
 */
public record FieldJson(
    String variable,
    String shape,
    CellType type,
    int files,
    long cells,
    double min,
    double max,
    double mean,
    double meanSize,
    double rms,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) long notFinite,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) long fills,
    String digest,
    int set) {
  public FieldJson {
    Json.required(variable, "variable");
    Json.required(shape, "shape");
    Json.required(type, "type");
    Json.required(digest, "digest");
  }

  /** Adds the field's files to {@code sets}, unless they are there. */
  public static FieldJson of(Field field, List<Snapshot> sets) {
    if (!sets.contains(field.snapshot())) {
      sets.add(field.snapshot());
    }
    FieldSummary of = field.summary();
    FieldSummary.Sizes sizes = of.sizes();
    return new FieldJson(
        field.variable(),
        of.shape(),
        of.type(),
        of.files(),
        of.cells(),
        sizes.min(),
        sizes.max(),
        sizes.mean(),
        sizes.meanSize(),
        sizes.rms(),
        of.notFinite(),
        of.fills(),
        of.digest(),
        sets.indexOf(field.snapshot()));
  }

  /** For the constructor of the record that holds both. */
  public void requireAmong(List<?> sets) {
    if (set < 0 || set >= sets.size()) {
      throw new IllegalArgumentException(
          "the field " + variable + " refers to a set of files that is not there");
    }
  }

  public Field toModel(List<Snapshot> sets, boolean approved) {
    return new Field(
        variable,
        new FieldSummary(
            shape,
            type,
            files,
            cells,
            new FieldSummary.Sizes(min, max, mean, meanSize, rms),
            notFinite,
            fills,
            digest),
        sets.get(set),
        approved);
  }
}
