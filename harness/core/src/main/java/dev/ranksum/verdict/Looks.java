package dev.ranksum.verdict;

/**
 * When a case's timings are looked at, and how much of its false-alarm rate each look may spend.
 * Early looks get little, so that the last has nearly the power of a single one.
 */
public record Looks(int min, int max) {
  public static final int FEWEST_SAMPLES = 3;

  private static final int STEEPNESS = 5;
  private static final int SHORTEST_STEP = 5;

  /** The number of repetitions at the look after one at {@code repetitions}. */
  public int next(int repetitions) {
    return repetitions < min
        ? min
        : Math.min(max, repetitions + Math.max(SHORTEST_STEP, (max - min + 1) / 2));
  }

  /**
   * The share of the false-alarm rate for a look.
   *
   * @param previous the repetitions at the look before; 0 for the first
   * @param last whether no look will follow, so that this one gets all that is left
   */
  public double share(int previous, int repetitions, boolean last) {
    return (last ? 1 : spent(repetitions)) - spent(previous);
  }

  private double spent(int repetitions) {
    return Math.pow((double) repetitions / max, STEEPNESS);
  }
}
