package dev.ranksum.model.metric;

/**
 * How a count behaves. Its reader declares that on its measure.
 *
 * @param usualBand the share by which the count may move where no tolerance says; 0 if it repeats
 *     exactly
 * @param byFunction whether it is one total for a program, which a profile splits over all its
 *     functions. Such counts of one source describe the same thing, and share one finding
 * @param usualAmount what it may move by where no tolerance says, however small it is
 */
public record Counting(double usualBand, boolean byFunction, double usualAmount) {
  /** Also stands for all that is no count. */
  public static final Counting EXACT = new Counting(0, false);

  public Counting(double usualBand, boolean byFunction) {
    this(usualBand, byFunction, 0);
  }

  /** Whether two launches give the same count but for its last digits. */
  public boolean jitters() {
    return usualBand > 0;
  }
}
