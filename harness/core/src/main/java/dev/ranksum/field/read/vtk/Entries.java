package dev.ranksum.field.read.vtk;

import dev.ranksum.field.array.Corners;
import dev.ranksum.field.array.Positions;
import dev.ranksum.field.read.vtk.xml.Window;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Dimension;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.SoftReference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The points or the cells of all pieces, one piece after the other and without ghosts. */
final class Entries {
  private final ArraySite site;
  private final List<MeshPiece> pieces;
  private final int size;
  private final CellType type;
  private @Nullable Positions positions;
  private final Optional<Corners> corners;
  private final Map<Integer, SoftReference<Positions>> weighted = new HashMap<>();

  Entries(ArraySite site, List<MeshPiece> all, Optional<Corners> corners) {
    this.corners = corners;
    this.site = site;
    pieces = all.stream().filter(piece -> piece.selection(site).size() > 0).toList();
    size = pieces.stream().mapToInt(piece -> piece.selection(site).size()).sum();
    boolean single =
        pieces.stream()
            .anyMatch(piece -> MeshPiece.coordinates(piece.piece()).type() == CellType.FLOAT32);
    type = single ? CellType.FLOAT32 : CellType.FLOAT64;
  }

  /** Those that have any. An empty piece often lacks the arrays too. */
  List<Piece> pieces() {
    return pieces.stream().map(MeshPiece::piece).toList();
  }

  NonGhosts selection(int piece) {
    return pieces.get(piece).selection(site);
  }

  /** How many time steps have their own points, or their own cells. */
  int steps() {
    return pieces.stream().mapToInt(piece -> MeshPiece.steps(piece.piece(), site)).max().orElse(1);
  }

  Dimension dimension() {
    return new Dimension(Words.of(site), size);
  }

  /** Of the coordinates. */
  CellType type() {
    return type;
  }

  synchronized Positions positions() {
    if (positions == null) {
      positions = read(Centre.PLAIN, 0);
    }
    return positions;
  }

  /** Only one variable needs them, so they make way when memory is short. */
  synchronized Positions weightedCentres(int step) {
    Positions held = weighted.getOrDefault(step, new SoftReference<>(null)).get();
    if (held == null) {
      held = read(Centre.WEIGHTED, step);
      weighted.put(step, new SoftReference<>(held));
    }
    return held;
  }

  private Positions read(Centre centre, int step) {
    try {
      return new Positions(coordinates(centre, step), type, corners);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private double[] coordinates(Centre centre, int step) throws IOException {
    double[] coordinates = new double[3 * size];
    int at = 0;
    for (MeshPiece piece : pieces) {
      NonGhosts selection = piece.selection(site);
      if (site == ArraySite.CELL) {
        piece.centres(centre, step, coordinates, at);
      } else {
        Window window = MeshPiece.coordinates(piece.piece()).window(selection.stored());
        for (int i = 0; i < 3 * selection.size(); i++) {
          coordinates[at + i] = window.value(3L * selection.index(i / 3) + i % 3);
        }
      }
      at += 3 * selection.size();
    }
    for (int i = 0; type == CellType.FLOAT32 && i < coordinates.length; i++) {
      coordinates[i] = (float) coordinates[i];
    }
    return coordinates;
  }
}
