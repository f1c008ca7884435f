package dev.ranksum.field.compare;

import static java.util.stream.Collectors.joining;

import dev.ranksum.model.field.Dimension;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The axes of an array, and its cells by their place in row-major order. */
record Shape(List<Dimension> dimensions) {
  private static final Pattern NAMES_STEPS = Pattern.compile("(?i)t|times?|(time_?)?steps?|row");

  long cells() {
    return dimensions.stream().mapToLong(Dimension::size).reduce(1, Math::multiplyExact);
  }

  long flat(long[] index) {
    long flat = 0;
    for (int axis = 0; axis < index.length; axis++) {
      flat = flat * dimensions.get(axis).size() + index[axis];
    }
    return flat;
  }

  long[] index(long flat) {
    long[] index = new long[dimensions.size()];
    long rest = flat;
    for (int axis = index.length - 1; axis >= 0; axis--) {
      index[axis] = rest % dimensions.get(axis).size();
      rest /= dimensions.get(axis).size();
    }
    return index;
  }

  /** -1 if no axis is one of steps. */
  int stepAxis() {
    return IntStream.range(0, dimensions.size())
        .filter(
            axis ->
                dimensions.get(axis).steps()
                    || NAMES_STEPS.matcher(dimensions.get(axis).name()).matches())
        .findFirst()
        .orElse(-1);
  }

  /** Axes may be renamed, but not trade their names: that transposes a square. */
  boolean fits(Shape other) {
    return sizes().equals(other.sizes())
        && (names().equals(other.names())
            || !Set.copyOf(names()).equals(Set.copyOf(other.names())));
  }

  Shape withoutFirst() {
    return new Shape(dimensions.subList(1, dimensions.size()));
  }

  /** As in {@code t=2, z=17}, for the axes that are wanted. */
  String spell(long[] index, IntPredicate wanted) {
    return IntStream.range(0, index.length)
        .filter(wanted)
        .mapToObj(axis -> new Dimension(dimensions.get(axis).name(), index[axis]).toString())
        .collect(joining(", "));
  }

  private List<Long> sizes() {
    return dimensions.stream().map(Dimension::size).toList();
  }

  private List<String> names() {
    return dimensions.stream().map(Dimension::name).toList();
  }

  @Override
  public String toString() {
    return dimensions.stream().map(Dimension::toString).collect(joining(", ", "(", ")"));
  }
}
