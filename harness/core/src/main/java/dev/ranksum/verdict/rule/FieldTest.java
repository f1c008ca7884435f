package dev.ranksum.verdict.rule;

import dev.ranksum.model.Defaults;
import dev.ranksum.model.field.Difference;
import dev.ranksum.model.field.Field;
import dev.ranksum.model.field.FieldComparer;
import dev.ranksum.model.field.FieldTolerance;
import dev.ranksum.model.field.Norm;
import dev.ranksum.model.metric.Band;
import java.util.List;

/** Holds the fields of one metric to others, as strictly as its tolerances say. */
public record FieldTest(FieldComparer comparer, Band band, Norm norm) {
  /** One repetition's field, and how it differs. */
  public record Outcome(Field field, Difference difference) {}

  /** The first repetition that does not pass, else the first that is not equal, else the first. */
  public Outcome worstOf(Field reference, List<Field> repetitions) {
    // The usual band is for the rounding of sums, which whole numbers do not have.
    boolean exact =
        reference.summary().type().epsilon() == 0 && band.relative() <= Defaults.RESULT_BAND;
    FieldTolerance tolerance =
        new FieldTolerance(norm, exact ? 0 : band.relative(), band.absolute());
    Outcome worst = new Outcome(repetitions.get(0), new Difference.None());
    for (Field field : repetitions) {
      Outcome outcome = new Outcome(field, comparer.compare(reference, field, tolerance));
      if (!outcome.difference.passes()) {
        return outcome;
      }
      if (worst.difference instanceof Difference.None
          && !(outcome.difference instanceof Difference.None)) {
        worst = outcome;
      }
    }
    return worst;
  }
}
