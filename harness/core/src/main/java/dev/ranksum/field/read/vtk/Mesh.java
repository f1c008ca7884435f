package dev.ranksum.field.read.vtk;

import dev.ranksum.field.array.Member;
import dev.ranksum.field.array.Variable;
import dev.ranksum.field.read.vtk.xml.Document;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** The variables of an unstructured grid or of poly data. */
final class Mesh {
  private static final long HEAP = Runtime.getRuntime().maxMemory();

  /** Points and cells together. Matching two meshes holds their coordinates several times. */
  static final long MOST_PLACES = Math.min(HEAP / 256, Integer.MAX_VALUE / 4);

  /** Of one array. Aligning two holds four of them, beside the matching. */
  static final long MOST_VALUES = Math.min(HEAP / 80, Integer.MAX_VALUE / 2);

  private Mesh() {}

  /** With whether the cells state their types, as those of poly data do not. */
  static List<Variable> variables(Member file, List<Piece> all, boolean typed) throws IOException {
    requireRoom(file, all);
    List<MeshPiece> pieces = new ArrayList<>();
    for (Piece piece : all) {
      pieces.add(new MeshPiece(piece));
    }
    Entries cells = new Entries(ArraySite.CELL, pieces, Optional.empty());
    Entries points =
        new Entries(ArraySite.POINT, pieces, Optional.of(new MeshCorners(pieces, cells)));
    List<Variable> variables = new ArrayList<>();
    variables.add(new Coordinates("Points", points, points::positions));
    for (int step : IntStream.range(1, points.steps()).toArray()) {
      JoinedArray moved =
          JoinedArray.of(
              Piece.inStep("Points", step), points.pieces(), piece -> piece.array("Points", step));
      variables.add(new Concatenated(moved, points));
    }
    variables.add(new Coordinates("Cells", cells, cells::positions));
    for (int step : IntStream.range(0, Math.max(1, cells.steps())).toArray()) {
      variables.add(
          new Coordinates(
              Piece.inStep("Connectivity", step), cells, () -> cells.weightedCentres(step)));
      if (typed && !cells.pieces().isEmpty()) {
        JoinedArray types =
            JoinedArray.of(
                Piece.inStep("CellTypes", step),
                cells.pieces(),
                piece -> piece.named("Cells", "types", step));
        variables.add(new Concatenated(types, cells));
      }
    }
    Set<String> taken = new HashSet<>(variables.stream().map(Variable::name).toList());
    for (ArraySite site : ArraySite.values()) {
      Entries entries = site == ArraySite.POINT ? points : cells;
      for (JoinedArray field : JoinedArray.of(entries.pieces(), site, taken)) {
        variables.add(new Concatenated(field, entries));
      }
    }
    return variables;
  }

  private static void requireRoom(Member file, List<Piece> pieces) {
    long places = 0;
    for (Piece piece : pieces) {
      long count = MeshPiece.count(piece, ArraySite.POINT) + MeshPiece.count(piece, ArraySite.CELL);
      piece.document().requireRoomFor((double) count);
      places += count;
    }
    if (places > MOST_PLACES) {
      throw file.error(
          "its points and cells are %s, and there is memory to match %s. %s"
              .formatted(
                  Words.count(places, "place"),
                  Words.count(MOST_PLACES, "place"),
                  Document.MORE_HEAP));
    }
  }
}
