package dev.ranksum.field.compare;

/** Sums up sizes and their squares, scaled so that neither 1e-200 nor 1e200 is lost. */
final class Moments {
  private int exponent = Double.MIN_EXPONENT;
  private double factor = Math.scalb(1.0, -Double.MIN_EXPONENT);
  private double limit = 2 * Double.MIN_NORMAL;
  private double sum;
  private double sizes;
  private double squares;

  /** Adds a finite value. */
  void add(double value) {
    if (Math.abs(value) >= limit) {
      rescale(Math.getExponent(value));
    }
    double scaled = value * factor;
    sum += scaled;
    sizes += Math.abs(scaled);
    squares += scaled * scaled;
  }

  /** Adds finite values, of which none is larger in size than {@code largest}. */
  void addAll(double[] values, int from, int length, double largest) {
    if (largest >= limit) {
      rescale(Math.getExponent(largest));
    }
    // In locals, the sums stay in registers.
    double newSum = sum;
    double newSizes = sizes;
    double newSquares = squares;
    for (int i = from; i < from + length; i++) {
      double scaled = values[i] * factor;
      newSum += scaled;
      newSizes += Math.abs(scaled);
      newSquares += scaled * scaled;
    }
    sum = newSum;
    sizes = newSizes;
    squares = newSquares;
  }

  void add(Moments other) {
    rescale(Math.max(exponent, other.exponent));
    int shift = other.exponent - exponent;
    sum += Math.scalb(other.sum, shift);
    sizes += Math.scalb(other.sizes, shift);
    squares += Math.scalb(other.squares, 2 * shift);
  }

  private void rescale(int larger) {
    int shift = exponent - larger;
    sum = Math.scalb(sum, shift);
    sizes = Math.scalb(sizes, shift);
    squares = Math.scalb(squares, 2 * shift);
    exponent = larger;
    factor = Math.scalb(1.0, -larger);
    limit = Math.scalb(2.0, larger);
  }

  double mean(long count) {
    return unscaled(sum / Math.max(1, count));
  }

  double meanSize(long count) {
    return unscaled(sizes / Math.max(1, count));
  }

  double rms(long count) {
    return unscaled(Math.sqrt(squares / Math.max(1, count)));
  }

  private double unscaled(double scaled) {
    return Math.max(-Double.MAX_VALUE, Math.min(Double.MAX_VALUE, Math.scalb(scaled, exponent)));
  }
}
