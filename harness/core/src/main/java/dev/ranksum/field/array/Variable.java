package dev.ranksum.field.array;

import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Dimension;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** One array of a file. Several threads may read it at once. */
public interface Variable {
  /** Its name or path, without a leading slash; empty in a file that is one nameless array. */
  String name();

  /** The slowest first, as C has them; none for a scalar. */
  List<Dimension> dimensions();

  CellType type();

  /**
   * Reads a box that lies within the array, into the start of {@code cells}. Packed values are
   * unpacked, and fill values are {@link Cells#FILL}.
   *
   * @throws CaseFailure naming the file, if it is damaged or stores this variable in a way that
   *     cannot be read
   */
  void read(Box box, Cells cells) throws IOException;

  /** The extent on each axis of the blocks that are best read whole; empty if any box will do. */
  default List<Integer> chunk() {
    return List.of();
  }

  /**
   * Where the entries of the first axis lie, if they are the points or cells of a mesh, in an order
   * that means nothing.
   */
  default Optional<Positions> positions() {
    return Optional.empty();
  }
}
