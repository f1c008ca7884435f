package dev.ranksum.trace;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** The words that follow an action's name. Each is read as a number only once. */
public final class Arguments extends AbstractList<String> {
  private final String[] words;
  private final double[] numbers;

  Arguments(List<String> words) {
    this.words = words.toArray(String[]::new);
    numbers = new double[this.words.length];
    Arrays.fill(numbers, Double.NaN);
  }

  @Override
  public String get(int index) {
    return words[index];
  }

  @Override
  public int size() {
    return words.length;
  }

  double number(int index, IntToDoubleFunction reader) {
    if (Double.isNaN(numbers[index])) {
      numbers[index] = reader.applyAsDouble(index);
    }
    return numbers[index];
  }
}
