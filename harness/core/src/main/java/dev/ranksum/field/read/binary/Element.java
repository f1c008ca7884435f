package dev.ranksum.field.read.binary;

import dev.ranksum.field.array.Cells;
import java.io.IOException;
import java.nio.ByteBuffer;

/** How one stored value becomes cells. */
public interface Element {
  int bytes();

  /**
   * Decodes the values along an axis. It may change the buffer's position and byte order.
   *
   * @param position of the first value in the buffer
   * @param at the first value's cell
   */
  void decode(ByteBuffer from, int position, BoxAxis axis, Cells cells, int at) throws IOException;
}
