package dev.ranksum.field.compare;

import static java.util.stream.Collectors.joining;

import dev.ranksum.field.array.Box;
import dev.ranksum.field.array.Positions;
import dev.ranksum.model.field.Dimension;
import dev.ranksum.model.field.Picture;
import dev.ranksum.text.Numbers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the plane through one cell out of a part. A mesh is seen along its thinnest axis, from the
 * slab of that cell.
 */
record Slice(Part part, long flat, Allowed allowed) {
  private static final int MOST_PIXELS = 128;
  private static final int MOST_ON_A_LINE = 400;

  /** Of a larger plane, only the cells around the worst are shown. */
  private static final int WIDEST = 2048;

  /** An axis no longer than this holds components, and makes no picture beside a longer one. */
  private static final int COMPONENTS = 3;

  private static final Picture.Span NO_AXIS = new Picture.Span("", 0, 0, 1);

  Picture draw(Picture.@Nullable Steps steps) throws IOException {
    long[] worst = part.shape().index(flat);
    Optional<Positions> mesh = part.now().positions();
    return mesh.isPresent() ? ofMesh(mesh.get(), worst, steps) : ofGrid(worst, steps);
  }

  private Picture ofGrid(long[] worst, Picture.@Nullable Steps steps) throws IOException {
    List<Dimension> dimensions = part.now().dimensions();
    List<Integer> axes = planeOf(dimensions);
    Box window = oneCell(worst);
    List<Picture.Span> spans = new ArrayList<>(List.of(NO_AXIS, NO_AXIS));
    for (int axis : axes) {
      long size = dimensions.get(axis).size();
      int count = (int) Math.min(size, axes.size() == 1 ? WIDEST * WIDEST : WIDEST);
      long from = Math.max(0, Math.min(size - count, worst[axis] - count / 2));
      window = window.with(axis, from, count);
      String name = dimensions.get(axis).name();
      spans.add(
          0,
          new Picture.Span(
              name.isEmpty() ? "axis " + axis : name,
              (double) from,
              (double) (from + count - 1),
              Math.min(count, axes.size() == 1 ? MOST_ON_A_LINE : MOST_PIXELS)));
    }
    Raster raster = new Raster(spans.get(0), spans.get(1), allowed);
    Box plane = window;
    ToIntFunction<long[]> pixelOf =
        index -> {
          int pixel = 0;
          for (int i = 0; i < axes.size(); i++) {
            int axis = axes.get(i);
            int pixels = spans.get(axes.size() - 1 - i).pixels();
            pixel =
                pixel * pixels
                    + (int) ((index[axis] - plane.start(axis)) * pixels / plane.count(axis));
          }
          return pixel;
        };
    paint(window, pixelOf, raster);
    return raster.picture(
        fixed(part.shape().spell(worst, axis -> !axes.contains(axis))),
        pixelOf.applyAsInt(worst),
        steps);
  }

  /** The two longest axes of space, in their order; the steps only where there is nothing else. */
  private List<Integer> planeOf(List<Dimension> dimensions) {
    int stepAxis = part.shape().stepAxis();
    List<Integer> longestFirst =
        IntStream.range(0, dimensions.size())
            .boxed()
            .filter(axis -> dimensions.get(axis).size() > 1)
            .sorted(
                Comparator.comparing((Integer axis) -> dimensions.get(axis).size() <= COMPONENTS)
                    .thenComparing(axis -> axis == stepAxis)
                    .thenComparing(axis -> -dimensions.get(axis).size())
                    .thenComparing(axis -> -axis))
            .limit(2)
            .toList();
    boolean line =
        longestFirst.size() == 2
            && dimensions.get(longestFirst.get(1)).size() <= COMPONENTS
            && dimensions.get(longestFirst.get(0)).size() > 4 * COMPONENTS;
    return longestFirst.stream().limit(line ? 1 : 2).sorted().toList();
  }

  private Picture ofMesh(Positions mesh, long[] worst, Picture.@Nullable Steps steps)
      throws IOException {
    List<DoubleSummaryStatistics> ranges =
        IntStream.range(0, 3)
            .mapToObj(
                axis ->
                    IntStream.range(0, mesh.size())
                        .mapToDouble(place -> mesh.get(place, axis))
                        .filter(Double::isFinite)
                        .summaryStatistics())
            .toList();
    double[] extent =
        ranges.stream()
            .mapToDouble(range -> Math.max(0, range.getMax() - range.getMin()))
            .toArray();
    int depth = extent[2] <= Math.min(extent[0], extent[1]) ? 2 : extent[1] <= extent[0] ? 1 : 0;
    int across =
        depth == 0 || (depth == 2 && extent[0] == 0) ? 1 : depth == 1 && extent[0] == 0 ? 2 : 0;
    int up = 3 - depth - across;
    int spanned = (int) Arrays.stream(extent).filter(length -> length > 0).count();
    // About as many pixels as places, or the picture would be mostly holes.
    double volume =
        Arrays.stream(extent).filter(length -> length > 0).reduce(1, (one, other) -> one * other);
    double spacing = Math.pow(volume / mesh.size(), 1.0 / Math.max(1, spanned));
    IntFunction<Picture.Span> span =
        axis ->
            extent[axis] == 0
                ? NO_AXIS
                : new Picture.Span(
                    "xyz".substring(axis, axis + 1),
                    ranges.get(axis).getMin(),
                    ranges.get(axis).getMax(),
                    (int)
                        Math.max(
                            2,
                            Math.min(
                                Math.min(mesh.size(), spanned == 1 ? MOST_ON_A_LINE : MOST_PIXELS),
                                Math.floor(extent[axis] / spacing))));
    Picture.Span width = span.apply(across);
    Picture.Span height = span.apply(up);
    double level = mesh.get((int) worst[0], depth);
    ToIntFunction<long[]> pixelOf =
        index ->
            Math.abs(mesh.get((int) index[0], depth) - level) > spacing
                ? -1
                : pixelOn(height, mesh.get((int) index[0], up)) * width.pixels()
                    + pixelOn(width, mesh.get((int) index[0], across));
    Raster raster = new Raster(width, height, allowed);
    paint(oneCell(worst).with(0, 0, mesh.size()), pixelOf, raster);
    String slab =
        extent[depth] == 0 || !Double.isFinite(level)
            ? ""
            : "xyz".charAt(depth) + " near " + Numbers.quantity(level, "", 4);
    return raster.picture(
        fixed(slab, part.shape().spell(worst, axis -> axis > 0)), pixelOf.applyAsInt(worst), steps);
  }

  private static int pixelOn(Picture.Span span, double coordinate) {
    return Math.max(
        0,
        Math.min(
            span.pixels() - 1,
            (int) (span.pixels() * (coordinate - span.first()) / (span.last() - span.first()))));
  }

  private static Box oneCell(long[] index) {
    return new Box(index, IntStream.generate(() -> 1).limit(index.length).toArray());
  }

  private String fixed(String... indices) {
    return Stream.concat(Stream.of(part.file()), Stream.of(indices))
        .filter(text -> !text.isEmpty())
        .collect(joining(", "));
  }

  /** A cell whose pixel is negative is not shown. */
  private void paint(Box window, ToIntFunction<long[]> pixelOf, Raster raster) throws IOException {
    Tiles tiles = Tiles.of(List.of(part.before(), part.now())).within(window);
    Pair pair = new Pair(part.before(), part.now(), tiles.room());
    tiles.visitAll(
        box -> {
          pair.read(box);
          box.forEachRow(
              (first, at, length) -> {
                long[] index = first.clone();
                for (int i = 0; i < length; i++) {
                  if (i > 0) {
                    index[index.length - 1]++;
                  }
                  int pixel = pixelOf.applyAsInt(index);
                  if (pixel >= 0) {
                    raster.offer(pixel, pair.before(at + i), pair.now(at + i), pair.change(at + i));
                  }
                }
              });
        });
  }
}
