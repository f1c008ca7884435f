package dev.ranksum.model.metric;

/**
 * How finely some numbers are printed. One form serves {@code %f}, {@code %e} and {@code %g}.
 *
 * @param finest the smallest step that the last digit of any of them has
 * @param share the smallest such step, as a share of the number's power of ten
 */
public record Digits(double finest, double share) {
  /** For numbers that are exact. */
  public static final Digits NONE = new Digits(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);

  /** Of one number, whose last digit has this step; 0 if it is exact. */
  public static Digits of(double value, double step) {
    return step > 0 ? new Digits(step, step / powerOfTen(value)) : NONE;
  }

  /** The finer of the two, since {@code %g} drops the zeros at the end of a number. */
  public Digits and(Digits other) {
    return new Digits(Math.min(finest, other.finest), Math.min(share, other.share));
  }

  /** The step of the last digit that a value would be printed with; 0 if it is exact. */
  public double stepAt(double value) {
    if (Double.isInfinite(finest)) {
      return 0;
    }
    return Double.isInfinite(share) ? finest : Math.max(finest, share * powerOfTen(value));
  }

  private static double powerOfTen(double value) {
    return Math.pow(10, Math.floor(Math.log10(Math.abs(value))));
  }
}
