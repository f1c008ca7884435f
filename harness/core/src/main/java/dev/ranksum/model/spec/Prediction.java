package dev.ranksum.model.spec;

import dev.ranksum.stats.Doubles;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * What {@code predict} asks of a case. Its family is the cases that differ only on the axes.
 *
 * @param target the size of the real runs, with a number for each axis
 * @param size that of this case
 * @param family how many cases the family has
 */
public record Prediction(List<String> axes, Doubles target, Doubles size, int family) {
  /** By the first axis, and then by the next. */
  public static final Comparator<Doubles> BY_SIZE =
      Comparator.comparing(Doubles::toArray, Arrays::compare);

  public CaseId familyOf(CaseId id) {
    return id.over(Set.copyOf(axes));
  }
}
