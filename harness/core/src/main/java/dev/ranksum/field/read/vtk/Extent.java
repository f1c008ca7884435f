package dev.ranksum.field.read.vtk;

import dev.ranksum.field.read.vtk.xml.Document;
import dev.ranksum.field.read.vtk.xml.XmlElement;
import dev.ranksum.input.Fields;
import java.util.List;
import java.util.function.IntFunction;

/** A block of a grid's indices. Axis 0 is x, which varies fastest. */
record Extent(Range x, Range y, Range z) {
  /** {@code end} is exclusive. */
  record Range(long start, long end) {
    long size() {
      return Math.max(0, end - start);
    }

    boolean has(long index) {
      return index >= start && index < end;
    }
  }

  /** The points that an attribute names. */
  static Extent of(Document document, XmlElement element, String key) {
    List<String> words = Fields.of(document.required(element, key));
    if (words.size() != 6 || !words.stream().allMatch(word -> word.matches("[+-]?\\d{1,10}"))) {
      throw document.invalid(element, key, "six indices");
    }
    return of(
        axis ->
            new Range(
                Long.parseLong(words.get(2 * axis)), Long.parseLong(words.get(2 * axis + 1)) + 1));
  }

  static Extent of(IntFunction<Range> ranges) {
    return new Extent(ranges.apply(0), ranges.apply(1), ranges.apply(2));
  }

  Range on(int axis) {
    return axis == 0 ? x : axis == 1 ? y : z;
  }

  /** A double, since a damaged header's would overflow a long. */
  double size() {
    return (double) x.size() * (double) y.size() * (double) z.size();
  }

  boolean isEmpty() {
    return size() == 0;
  }

  boolean overlaps(Extent other) {
    for (int axis = 0; axis < 3; axis++) {
      if (Math.max(on(axis).start, other.on(axis).start)
          >= Math.min(on(axis).end, other.on(axis).end)) {
        return false;
      }
    }
    return true;
  }

  Extent within(Extent other) {
    return of(
        axis ->
            new Range(
                Math.max(on(axis).start, other.on(axis).start),
                Math.min(on(axis).end, other.on(axis).end)));
  }

  /** The cells between these points. Where the whole grid is flat, it has one layer of them. */
  Extent cells(Extent whole) {
    return of(
        axis ->
            whole.on(axis).size() == 1 ? on(axis) : new Range(on(axis).start, on(axis).end - 1));
  }

  /** Without some layers on each side that faces another piece. */
  Extent inner(long layers, Extent whole) {
    return of(
        axis ->
            new Range(
                on(axis).start + (on(axis).start > whole.on(axis).start ? layers : 0),
                on(axis).end - (on(axis).end < whole.on(axis).end ? layers : 0)));
  }

  /** One line along an axis. */
  Extent along(int wanted) {
    return of(axis -> axis == wanted ? on(axis) : new Range(0, 1));
  }

  /** Where an entry comes in an array that covers this extent. */
  long indexOf(long i, long j, long k) {
    return ((k - z.start) * y.size() + j - y.start) * x.size() + i - x.start;
  }
}
