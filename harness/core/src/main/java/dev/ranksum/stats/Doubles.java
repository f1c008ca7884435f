package dev.ranksum.stats;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.jspecify.annotations.Nullable;

/** An immutable list of numbers, unboxed: a large profile holds millions. */
public final class Doubles {
  public static final Doubles NONE = of();

  private final double[] values;

  private Doubles(double[] values) {
    this.values = values;
  }

  public static Doubles of(double... values) {
    return new Doubles(values.clone());
  }

  public static Doubles of(DoubleStream values) {
    return new Doubles(values.toArray());
  }

  public static Doubles zeros(int size) {
    return new Doubles(new double[size]);
  }

  public int size() {
    return values.length;
  }

  public double get(int index) {
    return values[index];
  }

  public DoubleStream stream() {
    return Arrays.stream(values);
  }

  public double[] toArray() {
    return values.clone();
  }

  public boolean allEqual() {
    for (double value : values) {
      if (value != values[0]) {
        return false;
      }
    }
    return true;
  }

  public double median() {
    return allEqual() && values.length > 0 ? values[0] : new Median().evaluate(values);
  }

  public double min() {
    return stream().min().orElseThrow();
  }

  public double max() {
    return stream().max().orElseThrow();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Doubles that && Arrays.equals(values, that.values);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(values);
  }

  @Override
  public String toString() {
    return Arrays.toString(values);
  }
}
