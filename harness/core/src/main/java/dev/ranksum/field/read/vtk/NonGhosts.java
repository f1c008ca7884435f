package dev.ranksum.field.read.vtk;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** The points or the cells of a piece that are not ghosts. */
final class NonGhosts {
  private final int stored;
  private final int size;

  /** Empty where all are kept. */
  private final int[] kept;

  NonGhosts(int stored, BitSet ghosts) {
    this.stored = stored;
    size = stored - ghosts.cardinality();
    kept = IntStream.range(0, size == stored ? 0 : stored).filter(i -> !ghosts.get(i)).toArray();
  }

  /** How many the piece has with its ghosts. */
  int stored() {
    return stored;
  }

  int size() {
    return size;
  }

  /** The reverse of {@link #index}; negative for a ghost. */
  int selected(int index) {
    return size == stored ? index : Arrays.binarySearch(kept, index);
  }

  /** Where the piece has one of those that are kept. */
  int index(int selected) {
    return size == stored ? selected : kept[selected];
  }
}
