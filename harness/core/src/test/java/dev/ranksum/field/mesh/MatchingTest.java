package dev.ranksum.field.mesh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.field.array.Cells;
import dev.ranksum.field.array.InMemory;
import dev.ranksum.field.array.Positions;
import dev.ranksum.field.array.Variable;
import dev.ranksum.field.read.Loaded;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Dimension;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class MatchingTest {
  /** A regular, a scattered or a graded mesh, of any size and thickness, and anywhere. */
  private static List<double[]> mesh(Random random) {
    int side = 2 + random.nextInt(6);
    int layers = 1 + random.nextInt(4);
    double scale = Math.pow(10, random.nextInt(-9, 9));
    double thickness = Math.pow(10, -random.nextInt(7));
    double origin = random.nextInt(3) * 100;
    double scatter = random.nextInt(2) * 0.5;
    int grading = 1 + random.nextInt(4);
    List<double[]> points = new ArrayList<>();
    for (int i = 0; i < side * side * layers; i++) {
      int row = i / side % side;
      int layer = i / side / side;
      double x = origin + Math.pow(i % side, grading) + scatter * random.nextDouble();
      double y = row + scatter * random.nextDouble();
      points.add(new double[] {scale * x, scale * y, scale * thickness * layer, i});
    }
    return points;
  }

  /** In another order, with some points twice, and each off by rounding. */
  private static List<double[]> repartitioned(List<double[]> points, Random random) {
    List<double[]> copies = new ArrayList<>();
    for (double[] point : points) {
      for (int copy = random.nextInt(2); copy < 2; copy++) {
        double[] rounded = point.clone();
        for (int axis = 0; axis < 3; axis++) {
          rounded[axis] *= 1 + random.nextInt(-1, 2) * Math.ulp(1.0);
        }
        copies.add(rounded);
      }
    }
    Collections.shuffle(copies, random);
    return copies;
  }

  /** Each point is x, y, z and its value. */
  private static Variable field(List<double[]> points) {
    Cells cells = new Cells(points.size());
    Arrays.setAll(cells.values(), i -> points.get(i)[3]);
    double[] places =
        points.stream().flatMapToDouble(point -> Arrays.stream(point, 0, 3)).toArray();
    return new InMemory(
        "u",
        List.of(new Dimension("point", points.size())),
        CellType.FLOAT64,
        cells,
        Optional.of(new Positions(places, CellType.FLOAT64)));
  }

  private static Matching.Result match(List<double[]> before, List<double[]> now) {
    return Matching.of(
        field(before).positions().orElseThrow(), field(now).positions().orElseThrow());
  }

  private static long differing(List<double[]> before, List<double[]> now) throws IOException {
    Matching.Aligned both =
        ((Matching.Matched) match(before, now)).align(field(before), field(now));
    List<Double> earlier = Loaded.of(both.before()).values();
    List<Double> later = Loaded.of(both.now()).values();
    assertThat(later)
        .hasSize((int) before.stream().mapToDouble(point -> point[3]).distinct().count());
    return IntStream.range(0, later.size())
        .filter(i -> !earlier.get(i).equals(later.get(i)))
        .count();
  }

  @Property(seed = "1")
  void orderCopiesAndRoundingChangeNothing(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    List<double[]> mesh = mesh(random);
    assertThat(differing(repartitioned(mesh, random), repartitioned(mesh, random))).isZero();
  }

  @Property(seed = "2")
  void aWrongCopyDoesNotHideBehindARightOne(@ForAll long seed, @ForAll boolean noNumber)
      throws IOException {
    Random random = new Random(seed);
    List<double[]> mesh = mesh(random);
    List<double[]> now = repartitioned(mesh, random);
    now.get(0)[3] += noNumber ? Double.NaN : random.nextGaussian();
    assertThat(differing(repartitioned(mesh, random), now)).isOne();
  }

  @Property(seed = "3")
  void aLostPointIsNamed(@ForAll long seed, @ForAll boolean gained) {
    Random random = new Random(seed);
    List<double[]> mesh = mesh(random);
    List<double[]> fewer = new ArrayList<>(mesh);
    double[] lost = fewer.remove(random.nextInt(mesh.size()));
    Collections.shuffle(fewer, random);
    Matching.Unmatched lone =
        (Matching.Unmatched) (gained ? match(fewer, mesh) : match(mesh, fewer));
    assertThat(lone.at()).containsExactly(lost[0], lost[1], lost[2]);
    assertThat(lone.inNow()).isEqualTo(gained);
  }

  @Property(seed = "4")
  void theTreeFindsWhatAPlainSearchDoes(@ForAll long seed) {
    Random random = new Random(seed);
    List<double[]> mesh = mesh(random);
    double[] wanted = mesh.get(random.nextInt(mesh.size())).clone();
    Arrays.setAll(wanted, axis -> wanted[axis] * (1 + random.nextGaussian()));
    double least = Double.POSITIVE_INFINITY;
    for (double[] point : mesh) {
      double distance = 0;
      for (int axis = 0; axis < 3; axis++) {
        distance += (point[axis] - wanted[axis]) * (point[axis] - wanted[axis]);
      }
      least = Math.min(least, distance);
    }
    KdTree tree = new KdTree(field(mesh).positions().orElseThrow(), new double[] {1, 1, 1});
    assertThat(tree.nearest(new Positions(wanted, CellType.FLOAT64), 0).distance())
        .isEqualTo(least);
  }

  @Test
  void pointsThatAreNowhereAndMeshesWithoutPointsAreMatchedToo() throws IOException {
    double[] origin = {0, 0, 0, 1};
    double[] nowhere = {Double.NaN, 0, 0, 2};
    double[] far = {Double.POSITIVE_INFINITY, 0, 0, 3};
    assertThat(differing(List.of(origin, nowhere, far), List.of(far, origin, nowhere))).isZero();
    assertThat(differing(List.of(), List.of())).isZero();
    assertThat(match(List.of(origin), List.of()))
        .isEqualTo(new Matching.Unmatched(1, 0, List.of(0.0, 0.0, 0.0), false));
  }
}
