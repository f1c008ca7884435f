package dev.ranksum.model.metric;

import dev.ranksum.text.NaturalOrder;
import java.util.Comparator;

/** Names a metric within its case. */
public record MetricKey(String region, Labels labels, String measure, Reduce reduce)
    implements Comparable<MetricKey> {
  /** The time of a whole launch, which every case yields. */
  public static final MetricKey TOTAL_TIME =
      new MetricKey("total", Labels.NONE, "time", Reduce.MAX);

  public static final MetricKey TEST_PASSED =
      new MetricKey("test", Labels.NONE, "passed", Reduce.SUM);

  /** The region that a profile of MPI calls gives all the rest of the time. */
  public static final String OUTSIDE_MPI = "outside MPI";

  private static final Comparator<MetricKey> ORDER =
      Comparator.comparing(MetricKey::region, NaturalOrder::compare)
          .thenComparing(MetricKey::measure)
          .thenComparing(MetricKey::labels)
          .thenComparing(MetricKey::reduce);

  public MetricKey reducedBy(Reduce other) {
    return other == reduce ? this : new MetricKey(region, labels, measure, other);
  }

  /**
   * How {@code approve --metric} names it: {@code REGION/MEASURE}, or {@code
   * REGION[LABELS]/MEASURE}.
   */
  public String selector() {
    return region + (labels.isEmpty() ? "" : "[" + labels + "]") + "/" + measure;
  }

  /** With its reduction, so that no two metrics of a case share it. */
  public String name() {
    return this + " (" + reduce + ")";
  }

  @Override
  public int compareTo(MetricKey other) {
    return ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    return region + (labels.isEmpty() ? "" : " [" + labels + "]") + " " + measure;
  }
}
