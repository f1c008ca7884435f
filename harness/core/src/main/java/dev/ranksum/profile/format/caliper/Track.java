package dev.ranksum.profile.format.caliper;

import dev.ranksum.model.metric.Reduce;
import dev.ranksum.profile.Rank;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The values of one measure of one path: a slot for each reduction, one for no rank, and one a
 * rank.
 */
final class Track {
  private static final List<Reduce> REDUCTIONS = List.of(Reduce.values());

  static final int NO_RANK = REDUCTIONS.size();

  /** NaN where there is no value. */
  private double[] values = new double[0];

  double resolution;

  static int slotOf(Reduce by) {
    return REDUCTIONS.indexOf(by);
  }

  static int slotOf(int rank) {
    return NO_RANK + 1 + rank;
  }

  static Rank rankOf(int slot) {
    if (slot == NO_RANK) {
      return Rank.none();
    }
    return slot < NO_RANK ? Rank.of(REDUCTIONS.get(slot)) : Rank.of(slot - NO_RANK - 1);
  }

  /** Whether values in this slot may be added to and taken from each other. */
  static boolean isAdditive(int slot) {
    return slot >= NO_RANK || slot == slotOf(Reduce.SUM);
  }

  int slots() {
    return values.length;
  }

  boolean has(int slot) {
    return slot < values.length && !Double.isNaN(values[slot]);
  }

  /** Zero where there is no value. */
  double get(int slot) {
    return has(slot) ? values[slot] : 0;
  }

  void set(int slot, double value) {
    int before = values.length;
    if (slot >= before) {
      values = Arrays.copyOf(values, Math.max(slot + 1, before + before / 4));
      Arrays.fill(values, before, values.length, Double.NaN);
    }
    values[slot] = value;
  }

  /** Takes a second row's value. Two means cannot be combined, and give infinity. */
  void combine(int slot, double value, Reduce by) {
    if (!has(slot)) {
      set(slot, value);
      return;
    }
    values[slot] =
        switch (by) {
          case SUM -> values[slot] + value;
          case MAX -> Math.max(values[slot], value);
          case MIN -> Math.min(values[slot], value);
          case MEAN -> Double.POSITIVE_INFINITY;
        };
  }

  boolean hasRanks() {
    return IntStream.range(NO_RANK + 1, slots()).anyMatch(this::has);
  }

  /** The sum over the ranks, or else the value that best stands for one rank. */
  double weight() {
    if (hasRanks()) {
      return IntStream.range(NO_RANK + 1, slots()).mapToDouble(this::get).sum();
    }
    return IntStream.of(NO_RANK, slotOf(Reduce.MEAN), slotOf(Reduce.MAX), slotOf(Reduce.SUM))
        .filter(this::has)
        .mapToDouble(this::get)
        .findFirst()
        .orElse(0);
  }
}
