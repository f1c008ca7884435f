package dev.ranksum.field.mesh;

import dev.ranksum.field.array.Cells;
import dev.ranksum.field.array.Positions;
import dev.ranksum.field.array.Variable;
import java.io.IOException;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Pairs each place of a mesh with the nearest place of another, if that is one to one. */
public final class Matching {
  /** An axis that is thinner than this share of the longest is taken to be flat. */
  private static final double FLAT = 1e-12;

  private Matching() {}

  public sealed interface Result {}

  /**
   * The meshes differ.
   *
   * @param at a place that has no counterpart
   * @param inNow whether that place belongs to the new mesh
   */
  public record Unmatched(int placesBefore, int placesNow, List<Double> at, boolean inNow)
      implements Result {}

  /** Two variables of one shape, which have their entries in the same places. */
  public record Aligned(Variable before, Variable now) {}

  /** The meshes have the same places. */
  public static final class Matched implements Result {
    private final Places placesBefore;
    private final Places placesNow;
    private final int[] counterparts;

    private Matched(Places placesBefore, Places placesNow, int[] counterparts) {
      this.placesBefore = placesBefore;
      this.placesNow = placesNow;
      this.counterparts = counterparts;
    }

    /** The distinct places of the earlier mesh, in the order of z, y and x. */
    public Positions places() {
      return placesBefore.positions();
    }

    /**
     * Brings two variables with the same components into the order of {@link #places}. A place
     * whose copies differ has an entry for each of its cells. Where an entry still has several
     * values, each component gets its worst pair, so that no wrong copy hides behind a right one.
     */
    public Aligned align(Variable before, Variable now) throws IOException {
      MeshVariable earlier = new MeshVariable(before);
      MeshVariable later = new MeshVariable(now);
      // Pairing twice takes less memory than keeping the pairs.
      int[] starts = new int[counterparts.length + 1];
      for (int place = 0; place < counterparts.length; place++) {
        starts[place + 1] = starts[place] + entriesAt(place, earlier, later).size();
      }
      int room = Math.multiplyExact(starts[counterparts.length], earlier.components());
      Cells old = new Cells(room);
      Cells fresh = new Cells(room);
      int at = 0;
      for (int place = 0; place < counterparts.length; place++) {
        for (Copies entry : entriesAt(place, earlier, later)) {
          for (int part = 0; part < earlier.components(); part++, at++) {
            Value.Pair pair =
                Value.worstPair(
                    earlier.values(entry.before(), part), later.values(entry.now(), part));
            earlier.put(pair.before(), old, at);
            later.put(pair.now(), fresh, at);
          }
        }
      }
      Positions positions = repeated(starts);
      return new Aligned(earlier.with(old, positions), later.with(fresh, positions));
    }

    private List<Copies> entriesAt(int place, MeshVariable earlier, MeshVariable later)
        throws IOException {
      Copies all = new Copies(placesBefore.points(place), placesNow.points(counterparts[place]));
      if (earlier.agree(all.before()) && later.agree(all.now())) {
        return List.of(all);
      }
      Optional<Owners.Around> old = placesBefore.cellsAround(place);
      Optional<Owners.Around> fresh = placesNow.cellsAround(counterparts[place]);
      return old.isPresent() && fresh.isPresent()
          ? all.byCell(old.get(), fresh.get())
          : List.of(all);
    }

    /** Each place as often as it has entries. */
    private Positions repeated(int[] starts) {
      int size = starts[counterparts.length];
      if (size == counterparts.length) {
        return places();
      }
      double[] coordinates = new double[3 * size];
      for (int place = 0; place < counterparts.length; place++) {
        for (int at = 3 * starts[place]; at < 3 * starts[place + 1]; at++) {
          coordinates[at] = places().get(place, at % 3);
        }
      }
      return new Positions(coordinates, places().type());
    }
  }

  public static Result of(Positions before, Positions now) {
    double epsilon = Math.max(before.type().epsilon(), now.type().epsilon());
    Places earlier = new Places(before, epsilon);
    Places later = new Places(now, epsilon);
    if (identical(earlier.positions(), later.positions())) {
      return new Matched(earlier, later, IntStream.range(0, earlier.size()).toArray());
    }
    Result plain = byNearest(earlier, later, new double[] {1, 1, 1});
    if (plain instanceof Matched || earlier.size() != later.size()) {
      return plain;
    }
    // In a thin mesh, a slight move along a long axis is more than the distance between two layers.
    Result stretched = byNearest(earlier, later, weightsForACube(earlier.positions()));
    return stretched instanceof Matched ? stretched : plain;
  }

  private static boolean identical(Positions before, Positions now) {
    return before.size() == now.size()
        && IntStream.range(0, 3 * before.size())
            .allMatch(at -> before.get(at / 3, at % 3) == now.get(at / 3, at % 3));
  }

  /** The side with more places seeks, so that a place without a counterpart must collide. */
  private static Result byNearest(Places before, Places now, double[] weights) {
    boolean nowSeeks = now.size() >= before.size();
    Positions seekers = (nowSeeks ? now : before).positions();
    Positions sought = (nowSeeks ? before : now).positions();
    if (sought.size() == 0) {
      return new Unmatched(before.size(), now.size(), coordinates(seekers, 0), nowSeeks);
    }
    KdTree tree = new KdTree(sought, weights);
    int[] takenBy = new int[sought.size()];
    Arrays.fill(takenBy, -1);
    for (int seeker = 0; seeker < seekers.size(); seeker++) {
      KdTree.Nearest nearest = tree.nearest(seekers, seeker);
      int rival = takenBy[nearest.place()];
      if (rival >= 0) {
        int loser = tree.nearest(seekers, rival).distance() > nearest.distance() ? rival : seeker;
        return new Unmatched(before.size(), now.size(), coordinates(seekers, loser), nowSeeks);
      }
      takenBy[nearest.place()] = seeker;
    }
    return new Matched(before, now, takenBy);
  }

  private static double[] weightsForACube(Positions places) {
    double[] extents = IntStream.range(0, 3).mapToDouble(axis -> extent(places, axis)).toArray();
    double longest = Arrays.stream(extents).max().orElseThrow();
    return Arrays.stream(extents).map(one -> one > FLAT * longest ? longest / one : 1).toArray();
  }

  private static double extent(Positions places, int axis) {
    DoubleSummaryStatistics range =
        IntStream.range(0, places.size())
            .mapToDouble(place -> Order.coordinate(places, place, axis))
            .summaryStatistics();
    return range.getMax() - range.getMin();
  }

  private static List<Double> coordinates(Positions places, int place) {
    return List.of(places.get(place, 0), places.get(place, 1), places.get(place, 2));
  }
}
