package dev.ranksum.model.spec;

import dev.ranksum.model.metric.Band;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Words;
import java.util.List;
import java.util.Optional;

/**
 * One entry of a scenario's {@code expect}.
 *
 * @param place where it is written, as file and line
 * @param inherited whether it comes from {@code ranksum.yaml}, and so need not suit every scenario
 */
public record Limit(
    String place, boolean inherited, Tolerance.Selector selector, List<Bound> bounds) {
  public enum Relation {
    BELOW,
    ABOVE,
    EQUALS;

    @Override
    public String toString() {
      return Words.of(this);
    }
  }

  /**
   * What a value must be.
   *
   * @param band how near it must come to be equal; empty where the scenario does not say
   */
  public record Bound(Relation relation, Tolerance.Amount amount, Optional<Band> band) {}

  public boolean namesAttributes() {
    Glob region = selector.region();
    return region != null && region.text().contains("@");
  }
}
