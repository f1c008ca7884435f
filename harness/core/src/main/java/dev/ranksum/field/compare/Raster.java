package dev.ranksum.field.compare;

import dev.ranksum.model.field.Picture;
import dev.ranksum.stats.Doubles;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The pixels of a slice. Each keeps the worst of its cells, so that one wrong cell in a million
 * shows.
 */
final class Raster {
  private enum Rank {
    NO_CELL,
    TOLERATED,
    DIFFERING,
    ONE_SIDED
  }

  private record Pixel(Rank rank, double before, double now, double change) {}

  private final Picture.Span across;
  private final Picture.Span up;
  private final Allowed allowed;
  private final Pixel[] pixels;

  Raster(Picture.Span across, Picture.Span up, Allowed allowed) {
    this.across = across;
    this.up = up;
    this.allowed = allowed;
    pixels = new Pixel[across.pixels() * up.pixels()];
    Arrays.fill(pixels, new Pixel(Rank.NO_CELL, Double.NaN, Double.NaN, Double.NaN));
  }

  void offer(int pixel, double before, double now, double change) {
    Rank rank =
        Double.isNaN(change)
            ? Rank.ONE_SIDED
            : allowed.covers(before, Math.abs(change)) ? Rank.TOLERATED : Rank.DIFFERING;
    int order = rank.compareTo(pixels[pixel].rank);
    if (order > 0 || (order == 0 && Math.abs(change) > Math.abs(pixels[pixel].change))) {
      pixels[pixel] = new Pixel(rank, before, now, change);
    }
  }

  Picture picture(String fixed, int worst, Picture.@Nullable Steps steps) {
    DoubleSummaryStatistics range =
        Stream.of(pixels)
            .flatMapToDouble(pixel -> DoubleStream.of(pixel.before, pixel.now))
            .filter(Double::isFinite)
            .summaryStatistics();
    double low = range.getCount() == 0 ? 0 : range.getMin();
    double high = range.getCount() == 0 ? 0 : range.getMax();
    double largest =
        Stream.of(pixels)
            .mapToDouble(pixel -> Math.abs(pixel.change))
            .filter(Double::isFinite)
            .max()
            .orElse(0);
    // Halves, since the range of two doubles may be none.
    DoubleUnaryOperator level =
        value ->
            high / 2 == low / 2
                ? 0
                : Math.rint(Picture.LEVELS * ((value / 2 - low / 2) / (high / 2 - low / 2)));
    return new Picture(
        fixed,
        across,
        up,
        low,
        high,
        largest,
        levels(Pixel::before, level),
        levels(Pixel::now, level),
        levels(
            Pixel::change,
            change ->
                change == 0
                    ? 0
                    : Math.copySign(
                        Math.max(1, Math.rint(Picture.LEVELS * (Math.abs(change) / largest))),
                        change)),
        worst,
        steps);
  }

  private Doubles levels(ToDoubleFunction<Pixel> side, DoubleUnaryOperator level) {
    return Doubles.of(
        Stream.of(pixels)
            .mapToDouble(
                pixel -> {
                  double value = side.applyAsDouble(pixel);
                  return pixel.rank == Rank.NO_CELL
                      ? Picture.EMPTY
                      : Double.isFinite(value) ? level.applyAsDouble(value) : Picture.NO_NUMBER;
                }));
  }
}
