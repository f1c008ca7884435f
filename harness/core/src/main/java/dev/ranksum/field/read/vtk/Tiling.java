package dev.ranksum.field.read.vtk;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Where the pieces lie in a grid of points or of cells. */
record Tiling(Extent whole, List<Tile> tiles, boolean overlaps) {
  /**
   * One piece.
   *
   * @param stored what its arrays cover
   * @param used the part of that which the data set takes
   * @param inner the part that is not in the layers which GhostLevel announces
   */
  record Tile(Extent stored, Extent used, Extent inner, Optional<Piece.Ghosts> ghosts) {}

  static Tiling of(Extent whole, List<Tile> tiles) {
    for (int one = 0; one < tiles.size(); one++) {
      for (int other = 0; other < one; other++) {
        if (tiles.get(one).used().overlaps(tiles.get(other).used())) {
          return new Tiling(whole, tiles, true);
        }
      }
    }
    return new Tiling(whole, tiles, false);
  }

  /** For the coordinates of a grid, which are as good in a ghost as anywhere. */
  Tiling withoutGhosts(UnaryOperator<Extent> shape) {
    return of(
        shape.apply(whole),
        tiles.stream()
            .map(
                tile ->
                    new Tile(
                        shape.apply(tile.stored()),
                        shape.apply(tile.used()),
                        shape.apply(tile.inner()),
                        Optional.empty()))
            .toList());
  }
}
