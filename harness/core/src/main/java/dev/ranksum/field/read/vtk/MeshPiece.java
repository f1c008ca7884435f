package dev.ranksum.field.read.vtk;

import dev.ranksum.field.array.Corners;
import dev.ranksum.field.read.vtk.xml.DataArray;
import dev.ranksum.field.read.vtk.xml.Window;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The points and cells of one piece of a mesh. */
final class MeshPiece {
  /** Poly data have four lists of cells, and their cell data follow in this order. */
  private static final List<String> SECTIONS =
      List.of("Cells", "Verts", "Lines", "Polys", "Strips");

  private final Piece piece;
  private final BitSet ghostCells;
  private final NonGhosts points;
  private final NonGhosts cells;

  private interface CellVisitor {
    /** The array is used again for the next cell. */
    void visit(int cell, int[] corners, int count) throws IOException;
  }

  /** Of a piece whose size is within the limit. */
  MeshPiece(Piece piece) throws IOException {
    this.piece = piece;
    ghostCells = flagged(ArraySite.CELL);
    cells = new NonGhosts((int) count(piece, ArraySite.CELL), ghostCells);
    boolean unmarked = piece.ghosts(ArraySite.POINT).isEmpty() && !ghostCells.isEmpty();
    points =
        new NonGhosts(
            (int) count(piece, ArraySite.POINT),
            unmarked ? onlyInGhostCells() : flagged(ArraySite.POINT));
  }

  static long count(Piece piece, ArraySite site) {
    return site == ArraySite.POINT
        ? count(piece, "Points")
        : SECTIONS.stream().mapToLong(section -> count(piece, section)).sum();
  }

  private static long count(Piece piece, String section) {
    return piece.document().count(piece.element(), "NumberOf" + section, 0);
  }

  static DataArray coordinates(Piece piece) {
    DataArray array = piece.array("Points", 0);
    if (array.components() != 3) {
      throw array.error("points must have three components.");
    }
    return array;
  }

  Piece piece() {
    return piece;
  }

  NonGhosts selection(ArraySite site) {
    return site == ArraySite.POINT ? points : cells;
  }

  /** How many time steps have their own points or cells. */
  static int steps(Piece piece, ArraySite site) {
    return site == ArraySite.POINT
        ? piece.arrays("Points").size()
        : SECTIONS.stream()
            .flatMap(
                section ->
                    Stream.of("connectivity", "offsets", "types")
                        .map(name -> piece.allNamed(section, name)))
            .mapToInt(List::size)
            .max()
            .orElseThrow();
  }

  /** Visits the corners that are no ghosts, with the numbers that they have in the whole mesh. */
  void corners(int firstPoint, int firstCell, Corners.Visitor visitor) throws IOException {
    forEachCell(
        0,
        (cell, corners, count) -> {
          int own = cells.selected(cell);
          for (int i = 0; own >= 0 && i < count; i++) {
            int point = points.selected(corners[i]);
            if (point >= 0) {
              visitor.visit(firstPoint + point, firstCell + own);
            }
          }
        });
  }

  /** Writes x, y and z of each cell that is no ghost, with the corners that it has in a step. */
  void centres(Centre centre, int step, double[] into, int from) throws IOException {
    double[] coordinates = new double[3 * points.stored()];
    Window window = coordinates(piece).window(points.stored());
    for (int i = 0; i < coordinates.length; i++) {
      coordinates[i] = window.value(i);
    }
    int[] next = {from};
    forEachCell(
        step,
        (cell, corners, count) -> {
          if (!ghostCells.get(cell)) {
            double[] terms = new double[count];
            for (int axis = 0; axis < 3; axis++) {
              for (int i = 0; i < count; i++) {
                terms[i] = coordinates[3 * corners[i] + axis];
              }
              into[next[0]++] = centre.of(terms);
            }
          }
        });
  }

  private BitSet flagged(ArraySite site) throws IOException {
    BitSet flagged = new BitSet();
    int count = (int) count(piece, site);
    Optional<Piece.Ghosts> ghosts = piece.ghosts(site);
    if (count > 0 && ghosts.isPresent()) {
      Window flags = ghosts.get().array().window(count);
      for (int i = 0; i < count; i++) {
        if (ghosts.get().marks(flags.value(i))) {
          flagged.set(i);
        }
      }
    }
    return flagged;
  }

  /** Many writers mark only the cells, though such points are no more the piece's own. */
  private BitSet onlyInGhostCells() throws IOException {
    BitSet inGhosts = new BitSet();
    BitSet inOwn = new BitSet();
    forEachCell(
        0,
        (cell, corners, count) -> {
          for (int i = 0; i < count; i++) {
            (ghostCells.get(cell) ? inGhosts : inOwn).set(corners[i]);
          }
        });
    inGhosts.andNot(inOwn);
    return inGhosts;
  }

  private void forEachCell(int step, CellVisitor visitor) throws IOException {
    int first = 0;
    for (String section : SECTIONS) {
      int count = (int) count(piece, section);
      if (count > 0) {
        forEachCell(section, step, first, count, visitor);
      }
      first += count;
    }
  }

  /** Each offset is where a cell ends in the connectivity. */
  private void forEachCell(String section, int step, int first, int count, CellVisitor visitor)
      throws IOException {
    DataArray offsets = piece.named(section, "offsets", step);
    DataArray connectivity = piece.named(section, "connectivity", step);
    long total = connectivity.count();
    Window ends = offsets.window(count);
    Window ids = connectivity.range(0, total);
    long pointCount = count(piece, ArraySite.POINT);
    int[] corners = new int[8];
    long start = 0;
    for (int cell = 0; cell < count; cell++) {
      long end = (long) ends.value(cell);
      if (end < start || end > total || end - start > Mesh.MOST_PLACES) {
        throw offsets.error("cell " + cell + " does not lie within the connectivity.");
      }
      int size = (int) (end - start);
      corners = size > corners.length ? new int[size] : corners;
      for (int i = 0; i < size; i++) {
        double id = ids.value(start + i);
        if (!(id >= 0 && id < (double) pointCount)) {
          throw connectivity.error("cell " + cell + " has a point that the piece lacks.");
        }
        corners[i] = (int) id;
      }
      visitor.visit(first + cell, corners, size);
      start = end;
    }
  }
}
