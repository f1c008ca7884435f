package dev.ranksum.model.metric;

import dev.ranksum.text.NaturalOrder;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Pattern;

/** Names a metric within its case. */
public record MetricKey(String region, Labels labels, String measure, Reduce reduce)
    implements Comparable<MetricKey> {
  /** The time of a whole launch, which every case yields. */
  public static final MetricKey TOTAL_TIME =
      new MetricKey("total", Labels.NONE, "time", Reduce.MAX);

  public static final MetricKey TEST_PASSED =
      new MetricKey("test", Labels.NONE, "passed", Reduce.SUM);

  /** The probe gives this even if it is zero. It gives each kind's count only above zero. */
  public static final MetricKey HANDLES =
      new MetricKey("handles", Labels.NONE, "never_freed", Reduce.SUM);

  /** The region that a profile of MPI calls gives all the rest of the time. */
  public static final String OUTSIDE_MPI = "outside MPI";

  /** The measure of every defect. */
  public static final String DEFECTS = "defects";

  /** The label that has a hash of the text of a defect's lines. */
  private static final String LINES = "lines";

  private static final String PREDICTED = "predicted_";

  private static final int HASH_LENGTH = 10;
  private static final Pattern HASH = Pattern.compile("[0-9a-f]{" + HASH_LENGTH + "}");

  private static final Comparator<MetricKey> ORDER =
      Comparator.comparing(MetricKey::region, NaturalOrder::compare)
          .thenComparing(MetricKey::measure)
          .thenComparing(MetricKey::labels)
          .thenComparing(MetricKey::reduce);

  /** With a hexadecimal digest of the text of its lines. */
  public static MetricKey ofDefect(String kind, String digest) {
    return new MetricKey(
        kind, Labels.of(LINES, digest.substring(0, HASH_LENGTH)), DEFECTS, Reduce.SUM);
  }

  /** Says that a format has checked a launch to its end, so that a clean case has a baseline. */
  public static MetricKey ofCheck(String source) {
    return new MetricKey(source, Labels.NONE, "checked", Reduce.SUM);
  }

  /** A user's own measure may be called {@code defects} too, but has no such label. */
  public boolean isDefect() {
    return measure.equals(DEFECTS)
        && HASH.matcher(labels.values().getOrDefault(LINES, "")).matches();
  }

  public boolean isOfHandles() {
    return region.equals(HANDLES.region) && measure.equals(HANDLES.measure);
  }

  /**
   * The metric which shows that its source has looked for this count, where the source's name does
   * not. An older probe has listed every call, and no handles.
   */
  public Optional<MetricKey> witness(String source) {
    return isDefect()
        ? Optional.of(ofCheck(source))
        : Optional.of(HANDLES).filter(unused -> isOfHandles());
  }

  /** Whether it is a defect, or the check for defects that its source makes. */
  public boolean isAboutDefects(String source) {
    return isDefect() || (region.equals(source) && equals(ofCheck(source)));
  }

  /** That of this count at the size of the real runs. */
  public MetricKey predicted() {
    return new MetricKey(region, labels, PREDICTED + measure, reduce);
  }

  /** That of the count behind this prediction. */
  public MetricKey counted() {
    return new MetricKey(region, labels, measure.replaceFirst("^" + PREDICTED, ""), reduce);
  }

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
