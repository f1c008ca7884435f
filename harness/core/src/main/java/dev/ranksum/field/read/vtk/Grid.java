package dev.ranksum.field.read.vtk;

import dev.ranksum.field.array.Cells;
import dev.ranksum.field.array.InMemory;
import dev.ranksum.field.array.Variable;
import dev.ranksum.field.read.vtk.xml.Document;
import dev.ranksum.field.read.vtk.xml.XmlElement;
import dev.ranksum.input.Fields;
import dev.ranksum.input.Numerals;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Dimension;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** The variables of an image, or of a rectilinear or structured grid. */
final class Grid {
  /** A grid may have this many points in any case, and else this many times those of its pieces. */
  private static final int SMALL = 1 << 22;

  private static final int SPARSEST = 64;

  private final Document document;
  private final XmlElement dataSet;
  private final Extent whole;
  private final List<Piece> pieces;

  Grid(Document document, List<Piece> all) {
    this.document = document;
    dataSet = document.dataSet();
    whole = Extent.of(document, dataSet, "WholeExtent");
    pieces = all.stream().filter(piece -> !extent(piece).isEmpty()).toList();
    double covered = 0;
    for (Piece piece : pieces) {
      if (!piece.fields(ArraySite.POINT).isEmpty() || !piece.fields(ArraySite.CELL).isEmpty()) {
        piece.document().requireRoomFor(extent(piece).size());
      }
      if (!used(piece).within(whole).equals(used(piece))) {
        throw piece.document().invalid(piece.element(), "Extent", "within the WholeExtent");
      }
      covered += used(piece).size();
    }
    if (whole.size() > Math.max(SMALL, SPARSEST * covered)) {
      throw document.invalid(dataSet, "WholeExtent", "even nearly covered by the pieces");
    }
  }

  List<Variable> variables(String type) {
    List<Variable> variables = new ArrayList<>();
    if (type.equals("ImageData")) {
      variables.add(geometry());
    } else if (!pieces.isEmpty()) {
      addCoordinates(type, variables);
    }
    Set<String> taken = new HashSet<>(variables.stream().map(Variable::name).toList());
    for (ArraySite site : ArraySite.values()) {
      List<Piece> filled =
          pieces.stream().filter(piece -> !of(site, extent(piece)).isEmpty()).toList();
      Tiling tiling = tiling(site, filled);
      for (JoinedArray field : JoinedArray.of(filled, site, taken)) {
        variables.add(new Stitched(field, tiling));
      }
    }
    return variables;
  }

  private void addCoordinates(String type, List<Variable> variables) {
    Tiling tiling = tiling(ArraySite.POINT, pieces);
    if (type.equals("StructuredGrid")) {
      int steps =
          pieces.stream()
              .mapToInt(piece -> MeshPiece.steps(piece, ArraySite.POINT))
              .max()
              .orElseThrow();
      for (int step : IntStream.range(0, Math.max(1, steps)).toArray()) {
        JoinedArray points =
            JoinedArray.of(
                Piece.inStep("Points", step), pieces, piece -> piece.array("Points", step));
        variables.add(new Stitched(points, tiling.withoutGhosts(extent -> extent)));
      }
      return;
    }
    if (pieces.stream().anyMatch(piece -> piece.arrays("Coordinates").size() > 3)) {
      throw document
          .file()
          .error("<Coordinates> has more than three arrays. Write a file for each time step.");
    }
    for (int axis : List.of(0, 1, 2)) {
      String name = "XYZ".charAt(axis) + "Coordinates";
      JoinedArray line = JoinedArray.of(name, pieces, piece -> piece.array("Coordinates", axis));
      variables.add(new Stitched(line, tiling.withoutGhosts(all -> all.along(axis))));
    }
  }

  private Tiling tiling(ArraySite site, List<Piece> filled) {
    long layers = document.count(dataSet, "GhostLevel", 0);
    List<Tiling.Tile> tiles = new ArrayList<>();
    for (Piece piece : filled) {
      Extent stored = extent(piece);
      Optional<Piece.Ghosts> ghosts = piece.ghosts(site);
      Extent inner = ghosts.isPresent() ? stored : stored.inner(layers, whole);
      tiles.add(new Tiling.Tile(of(site, stored), of(site, used(piece)), of(site, inner), ghosts));
    }
    return Tiling.of(of(site, whole), tiles);
  }

  private Extent of(ArraySite site, Extent points) {
    return site == ArraySite.POINT ? points : points.cells(whole);
  }

  private static Extent extent(Piece piece) {
    return Extent.of(piece.document(), piece.element(), "Extent");
  }

  private static Extent used(Piece piece) {
    return piece.listed().map(extent(piece)::within).orElse(extent(piece));
  }

  /** Five rows: where the first point lies, the spacing, and the matrix of directions. */
  private Variable geometry() {
    Cells cells = new Cells(15);
    double[] values = cells.values();
    read("Origin", "0 0 0", values, 0);
    read("Spacing", "1 1 1", values, 3);
    read("Direction", "1 0 0 0 1 0 0 0 1", values, 6);
    for (int row = 0; row < 3; row++) {
      for (int axis = 0; axis < 3; axis++) {
        double first = (double) whole.on(axis).start();
        values[row] += values[6 + 3 * row + axis] * values[3 + axis] * first;
      }
    }
    List<Dimension> dimensions = List.of(new Dimension("row", 5), new Dimension("component", 3));
    return new InMemory("Geometry", dimensions, CellType.FLOAT64, cells, Optional.empty());
  }

  private void read(String key, String otherwise, double[] values, int at) {
    int count = Fields.of(otherwise).size();
    List<String> words = Fields.of(dataSet.attribute(key).orElse(otherwise));
    if (words.size() != count || words.stream().anyMatch(word -> Numerals.parse(word).isEmpty())) {
      throw document.invalid(dataSet, key, count + " numbers");
    }
    for (int i = 0; i < count; i++) {
      values[at + i] = Numerals.parse(words.get(i)).orElseThrow();
    }
  }
}
