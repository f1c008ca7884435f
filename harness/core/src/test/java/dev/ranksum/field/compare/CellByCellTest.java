package dev.ranksum.field.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.ranksum.explain.FieldStory;
import dev.ranksum.field.array.Box;
import dev.ranksum.field.array.Cells;
import dev.ranksum.field.array.InMemory;
import dev.ranksum.field.array.Variable;
import dev.ranksum.field.mesh.Matching;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Difference;
import dev.ranksum.model.field.Dimension;
import dev.ranksum.model.field.FieldSummary;
import dev.ranksum.model.field.FieldTolerance;
import dev.ranksum.model.field.Fill;
import dev.ranksum.model.field.Norm;
import dev.ranksum.model.field.Picture;
import dev.ranksum.model.metric.Band;
import dev.ranksum.model.spec.Tolerance;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** The streaming comparison, held to a plain loop over the cells. */
class CellByCellTest {
  /** An array that asks to be read in chunks. */
  private record Chunked(Variable values, List<Integer> chunk) implements Variable {
    @Override
    public String name() {
      return values.name();
    }

    @Override
    public List<Dimension> dimensions() {
      return values.dimensions();
    }

    @Override
    public CellType type() {
      return values.type();
    }

    @Override
    public void read(Box box, Cells cells) throws IOException {
      values.read(box, cells);
    }
  }

  private static Variable array(double[] values, int... shape) {
    Cells cells = new Cells(values.length);
    System.arraycopy(values, 0, cells.values(), 0, values.length);
    return new InMemory(
        "u",
        IntStream.range(0, shape.length)
            .mapToObj(axis -> new Dimension("txyz".substring(axis, axis + 1), shape[axis]))
            .toList(),
        CellType.FLOAT64,
        cells,
        Optional.empty());
  }

  private static FieldSummary summary(Variable variable) throws IOException {
    Summariser summariser = new Summariser();
    summariser.add("", variable);
    return summariser.finish();
  }

  private static Difference compare(Variable before, Variable now, FieldTolerance tolerance)
      throws IOException {
    return new CellByCell(
            List.of("a"),
            unused -> Part.of("", before, now, Matching::of),
            summary(before),
            tolerance)
        .compare();
  }

  private static Difference compare(double before, double now, FieldTolerance tolerance)
      throws IOException {
    return compare(array(new double[] {before, 1}, 2), array(new double[] {now, 1}, 2), tolerance);
  }

  @Property(tries = 60, seed = "14")
  void countsNormsAndTheFirstStepAreThoseOfAPlainLoop(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    int[] shape =
        random.nextInt(10) == 0
            ? new int[] {3, 350, 301}
            : random.ints(1 + random.nextInt(4), 2, 9).toArray();
    double scale = Math.pow(10, List.of(-250, -20, 0, 250).get(random.nextInt(4)));
    double[] before =
        random
            .doubles(IntStream.of(shape).reduce(1, Math::multiplyExact), -1, 1)
            .map(value -> scale * value)
            .toArray();
    double[] now = before.clone();
    random
        .ints(1 + random.nextInt(6), 0, now.length)
        .forEach(cell -> now[cell] += scale * Math.pow(10, -1 - random.nextInt(6)));
    FieldTolerance tolerance = new FieldTolerance(Norm.CELL, 1e-3, 3e-5 * scale);
    Supplier<List<Integer>> chunk =
        () -> IntStream.of(shape).mapToObj(size -> 1 + random.nextInt(size)).toList();

    Difference.InCells found =
        (Difference.InCells)
            compare(
                new Chunked(array(before, shape), chunk.get()),
                new Chunked(array(now, shape), chunk.get()),
                tolerance);

    int[] beyond =
        IntStream.range(0, now.length)
            .filter(i -> Math.abs(now[i] - before[i]) > tolerance.around(before[i]))
            .toArray();
    assertThat(found.differing()).isEqualTo(beyond.length);
    assertThat(found.passes()).isEqualTo(beyond.length == 0);
    double[] changes =
        IntStream.range(0, now.length)
            .mapToDouble(i -> Math.abs(now[i] - before[i]) / scale)
            .toArray();
    assertThat(found.norms().l1() / scale)
        .isCloseTo(DoubleStream.of(changes).average().orElseThrow(), withinPercentage(1e-6));
    assertThat(found.norms().l2() / scale)
        .isCloseTo(
            Math.sqrt(
                DoubleStream.of(changes).map(change -> change * change).average().orElseThrow()),
            withinPercentage(1e-6));
    assertThat(found.norms().max() / scale).isEqualTo(DoubleStream.of(changes).max().orElseThrow());
    if (beyond.length > 0) {
      assertThat(found.firstStep()).isEqualTo("t=" + beyond[0] / (now.length / shape[0]));
      Picture picture = found.picture();
      assertThat(picture.change().get(picture.worst())).isPositive();
    }
    assertThat(Summariser.digestOf(new Chunked(array(before, shape), chunk.get())))
        .isEqualTo(Summariser.digestOf(array(before, shape)))
        .isNotEqualTo(Summariser.digestOf(array(now, shape)));
  }

  @Property(tries = 200, seed = "15")
  void theSuggestedTolerancePasses(@ForAll long seed, @ForAll Norm norm) throws IOException {
    Random random = new Random(seed);
    double[] before =
        random
            .doubles(20, -1, 1)
            .map(value -> random.nextInt(4) == 0 ? 0 : value * Math.pow(10, -random.nextInt(20)))
            .toArray();
    double size = Math.pow(10, 2 - random.nextInt(18));
    double[] now =
        DoubleStream.of(before).map(value -> value + size * random.nextDouble()).toArray();
    Difference found = compare(array(before, 20), array(now, 20), new FieldTolerance(norm, 0, 0));

    Matcher advice =
        Pattern.compile("\\{(norm: max, )?(band|absolute): ([^}]+)}").matcher(FieldStory.of(found));
    assertThat(advice.find()).isTrue();
    boolean band = advice.group(2).equals("band");
    FieldTolerance suggested =
        new FieldTolerance(
            advice.group(1) == null ? norm : Norm.MAX,
            band ? Band.parsePercent(advice.group(3)).orElseThrow() : 0,
            band ? 0 : Tolerance.Amount.parse(advice.group(3)).orElseThrow().value());
    assertThat(compare(array(before, 20), array(now, 20), suggested).passes())
        .as(advice.group())
        .isTrue();
  }

  @Property
  void noNumberOnOneSideIsNeverGreen(@ForAll Norm norm) throws IOException {
    double[] kinds = {
      2, Double.NaN, Fill.VALUE, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
    };
    for (int one = 0; one < kinds.length; one++) {
      for (int other = 0; other < kinds.length; other++) {
        assertThat(
                compare(kinds[one], kinds[other], new FieldTolerance(norm, 1e9, Double.MAX_VALUE))
                    .passes())
            .isEqualTo(one == other);
      }
    }
  }

  @Test
  void tinyAndHugeValuesAreComparedLikeAnyOthers() throws IOException {
    FieldTolerance close = new FieldTolerance(Norm.CELL, 1e-6, 0);
    assertThat(compare(1e-20, 3e-20, close).passes()).isFalse();
    assertThat(compare(0, Double.MIN_VALUE, close).passes()).isFalse();
    assertThat(FieldStory.of(compare(-Double.MAX_VALUE, Double.MAX_VALUE, close)))
        .contains("1 of 2 cells differs");
    assertThat(compare(0.0, -0.0, FieldTolerance.NONE)).isInstanceOf(Difference.None.class);
  }

  @Test
  void integersBeyondTheDigitsOfADoubleAreToldApart() throws IOException {
    List<Variable> sides = new ArrayList<>();
    for (long id : List.of(1L << 62, (1L << 62) + 1)) {
      Cells cells = new Cells(1);
      cells.setWide(0, id, true);
      sides.add(new InMemory("id", List.of(), CellType.INT64, cells, Optional.empty()));
    }
    assertThat(Summariser.digestOf(sides.get(0))).isNotEqualTo(Summariser.digestOf(sides.get(1)));
    assertThat(FieldStory.of(compare(sides.get(0), sides.get(1), FieldTolerance.NONE)))
        .contains("-> that + 1");
  }

  @Test
  void fillValuesNeitherWidenNorWaterDownANorm() throws IOException {
    double[] before = new double[100];
    Arrays.fill(before, Fill.VALUE);
    before[0] = 1;
    double[] now = before.clone();
    now[0] = 1.1;
    for (Norm norm : Norm.values()) {
      assertThat(
              compare(array(before, 100), array(now, 100), new FieldTolerance(norm, 0.09, 0))
                  .passes())
          .isFalse();
      assertThat(
              compare(array(before, 100), array(now, 100), new FieldTolerance(norm, 0.11, 0))
                  .passes())
          .isTrue();
    }
  }

  @Test
  void anotherShapeOfAsManyCellsDiffers() throws IOException {
    assertThat(compare(array(new double[6], 2, 3), array(new double[6], 3, 2), FieldTolerance.NONE))
        .isEqualTo(new Difference.OtherShape("", "(t=2, x=3)", "(t=3, x=2)"));
  }
}
