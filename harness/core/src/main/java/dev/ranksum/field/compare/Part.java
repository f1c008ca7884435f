package dev.ranksum.field.compare;

import static java.util.stream.Collectors.joining;

import dev.ranksum.field.array.Positions;
import dev.ranksum.field.array.Variable;
import dev.ranksum.field.mesh.Matching;
import dev.ranksum.model.field.Difference;
import dev.ranksum.text.Numbers;
import java.io.IOException;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * One file's share of two fields, with equal indices for equal places.
 *
 * @param file empty where the fields have no other part
 */
public record Part(String file, Variable before, Variable now) {
  /** Two variables side by side, or why they cannot be. */
  public sealed interface Alignment {}

  public record Aligned(Part part) implements Alignment {}

  public record Unfit(Difference why) implements Alignment {}

  /** Matches the places of meshes. */
  public static Alignment of(
      String file,
      Variable before,
      Variable now,
      BiFunction<Positions, Positions, Matching.Result> matcher)
      throws IOException {
    Shape old = new Shape(before.dimensions());
    Shape fresh = new Shape(now.dimensions());
    boolean meshes = before.positions().isPresent() && now.positions().isPresent();
    if (meshes
        ? !old.withoutFirst().fits(fresh.withoutFirst())
        : !old.fits(fresh) || before.positions().isPresent() || now.positions().isPresent()) {
      return new Unfit(new Difference.OtherShape(file, old.toString(), fresh.toString()));
    }
    if (!meshes) {
      return new Aligned(new Part(file, before, now));
    }
    Matching.Result matching =
        matcher.apply(before.positions().orElseThrow(), now.positions().orElseThrow());
    if (matching instanceof Matching.Unmatched lone) {
      return new Unfit(
          new Difference.OtherMesh(
              file,
              lone.placesBefore(),
              lone.placesNow(),
              "(" + coordinates(lone.at()) + ")",
              lone.inNow()));
    }
    Matching.Aligned both = ((Matching.Matched) matching).align(before, now);
    return new Aligned(new Part(file, both.before(), both.now()));
  }

  Shape shape() {
    return new Shape(now.dimensions());
  }

  /** As in {@code (t=2, z=17, x=40) in out_3.nc}. */
  String spell(long flat) {
    long[] index = shape().index(flat);
    String indices =
        now.positions()
            .map(
                mesh ->
                    coordinates(
                            IntStream.range(0, 3)
                                .mapToObj(axis -> mesh.get((int) index[0], axis))
                                .toList())
                        + (index.length > 1 ? ", " + shape().spell(index, axis -> axis > 0) : ""))
            .orElseGet(() -> shape().spell(index, axis -> true));
    return ((indices.isEmpty() ? "" : "(" + indices + ")") + (file.isEmpty() ? "" : " in " + file))
        .strip();
  }

  private static String coordinates(List<Double> place) {
    return IntStream.range(0, place.size())
        .mapToObj(
            axis ->
                "xyz".charAt(axis)
                    + "="
                    + (Double.isFinite(place.get(axis))
                        ? Numbers.quantity(place.get(axis), "", 6)
                        : place.get(axis)))
        .collect(joining(", "));
  }
}
