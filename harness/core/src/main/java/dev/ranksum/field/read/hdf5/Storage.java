package dev.ranksum.field.read.hdf5;

import static io.jhdf.Constants.UNDEFINED_ADDRESS;

import dev.ranksum.field.array.Box;
import dev.ranksum.field.read.binary.BoxAxis;
import io.jhdf.exceptions.HdfException;
import io.jhdf.object.message.DataLayoutMessage;
import io.jhdf.object.message.DataLayoutMessage.CompactDataLayoutMessage;
import io.jhdf.object.message.DataLayoutMessage.ContiguousDataLayoutMessage;
import io.jhdf.object.message.DataSpace;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/** The elements of one dataset or attribute. */
interface Storage {
  /** Reads a part of a selection's box that lies within the dataset. */
  void read(Box part, LeafSelection selection) throws IOException;

  /** The number of elements of the dataset that the file lacks. */
  default long unwritten() {
    return 0;
  }

  /** Empty if there are no chunks. */
  default List<Integer> chunk() {
    return List.of();
  }

  static Storage of(Backing backing, Item dataset, int elementBytes) {
    DataSpace space = dataset.space();
    DataLayoutMessage layout = dataset.find(DataLayoutMessage.class).orElseThrow();
    if (layout instanceof CompactDataLayoutMessage compact) {
      return inMemory(compact.getDataBuffer(), space, elementBytes);
    }
    if (!(layout instanceof ContiguousDataLayoutMessage block)) {
      return new Chunked(backing, dataset, layout, elementBytes);
    }
    if (block.getAddress() == UNDEFINED_ADDRESS) {
      return new Blank(space.getTotalLength(), dataset.fill(elementBytes));
    }
    long bytes = Math.multiplyExact(space.getTotalLength(), elementBytes);
    if (block.getSize() >= 0 && block.getSize() != bytes) {
      throw new HdfException("its shape does not fit its data");
    }
    backing.require(block.getAddress(), bytes);
    long[] strides = BoxAxis.strides(Item.sizes(space), elementBytes);
    return (part, selection) ->
        selection.copy(part, backing, block.getAddress(), new long[part.axes()], strides);
  }

  static Storage inMemory(ByteBuffer data, DataSpace space, int elementBytes) {
    ByteBuffer exact = data.slice(0, Math.toIntExact(space.getTotalLength() * elementBytes));
    byte[] bytes = ByteBuffer.allocate(exact.limit()).put(exact).array();
    long[] strides = BoxAxis.strides(Item.sizes(space), elementBytes);
    return (part, selection) -> selection.copy(part, bytes, new long[part.axes()], strides);
  }

  /** A dataset that was never written. */
  final class Blank implements Storage {
    private final long elements;
    private final byte[] fill;

    private Blank(long elements, byte[] fill) {
      this.elements = elements;
      this.fill = fill;
    }

    @Override
    public void read(Box part, LeafSelection selection) throws IOException {
      selection.fill(part, fill);
    }

    @Override
    public long unwritten() {
      return elements;
    }
  }
}
