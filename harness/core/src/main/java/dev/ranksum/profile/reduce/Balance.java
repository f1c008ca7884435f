package dev.ranksum.profile.reduce;

import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.text.Numbers;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * How evenly the ranks share the work. Waiting in MPI evens out their total times, so the work is
 * the time outside MPI.
 */
public final class Balance {
  private static final Measure IMBALANCE = Measure.cost("imbalance", "").gated(Gate.WHEN_NAMED);
  private static final Measure MPI_SHARE =
      Measure.cost("mpi_share", "").reducedBy(Reduce.MEAN).gated(Gate.WHEN_NAMED);

  private final BitSet ranks = new BitSet();
  private double[] work = new double[16];
  private double inMpi;

  Balance() {}

  public static boolean isDerived(MetricKey key) {
    return key.equals(key(IMBALANCE)) || key.equals(key(MPI_SHARE));
  }

  /** Adds exclusive time of a rank's main thread. */
  void add(int rank, double seconds, boolean mpi) {
    if (rank >= work.length) {
      work = Arrays.copyOf(work, 2 * rank);
    }
    ranks.set(rank);
    if (mpi) {
      inMpi += seconds;
    } else {
      work[rank] += seconds;
    }
  }

  Stream<Sample.Reading> readings() {
    return Stream.of(reading(IMBALANCE, imbalance()), reading(MPI_SHARE, mpiShare()))
        .flatMap(Optional::stream);
  }

  String describe() {
    StringJoiner text = new StringJoiner("; ");
    mpiShare().ifPresent(share -> text.add(Numbers.percent(share) + " % of the time in MPI"));
    imbalance()
        .ifPresent(
            ratio ->
                text.add(
                    String.format(
                        Locale.ROOT,
                        "load imbalance %.2f (max / mean outside MPI); slowest is rank %d",
                        ratio,
                        slowest())));
    return text.toString();
  }

  private OptionalDouble imbalance() {
    double total = Arrays.stream(work).sum();
    return ranks.cardinality() > 1 && total > 0
        ? OptionalDouble.of(work[slowest()] * ranks.cardinality() / total)
        : OptionalDouble.empty();
  }

  private OptionalDouble mpiShare() {
    return inMpi > 0
        ? OptionalDouble.of(inMpi / (inMpi + Arrays.stream(work).sum()))
        : OptionalDouble.empty();
  }

  private int slowest() {
    return ranks.stream().reduce((one, other) -> work[other] > work[one] ? other : one).orElse(0);
  }

  private static Optional<Sample.Reading> reading(Measure measure, OptionalDouble value) {
    return value.stream()
        .mapToObj(
            number -> new Sample.Reading(key(measure), measure, number, 0, null, Optional.empty()))
        .findFirst();
  }

  private static MetricKey key(Measure measure) {
    return new MetricKey(
        MetricKey.TOTAL_TIME.region(), Labels.NONE, measure.name(), measure.reduce());
  }
}
