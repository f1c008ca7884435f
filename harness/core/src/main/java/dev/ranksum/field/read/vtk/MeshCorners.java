package dev.ranksum.field.read.vtk;

import dev.ranksum.field.array.Corners;
import dev.ranksum.field.array.Positions;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The corners of the cells of all pieces, without the ghosts among either. */
final class MeshCorners implements Corners {
  private static final long ODD = 0x9e37_79b9_7f4a_7c15L;

  private final List<MeshPiece> pieces;
  private final Entries cells;
  private @Nullable Long hash;

  MeshCorners(List<MeshPiece> pieces, Entries cells) {
    this.pieces = pieces;
    this.cells = cells;
  }

  @Override
  public Positions centres() {
    return cells.positions();
  }

  @Override
  public void forEach(Visitor visitor) throws IOException {
    int firstPoint = 0;
    int firstCell = 0;
    for (MeshPiece piece : pieces) {
      piece.corners(firstPoint, firstCell, visitor);
      firstPoint += piece.selection(ArraySite.POINT).size();
      firstCell += piece.selection(ArraySite.CELL).size();
    }
  }

  @Override
  public synchronized long hash() throws IOException {
    if (hash == null) {
      long[] all = {0};
      forEach(
          (point, cell) ->
              all[0] = Long.rotateLeft((all[0] ^ ((long) cell << 32 | point)) * ODD, 29));
      hash = all[0];
    }
    return hash;
  }
}
