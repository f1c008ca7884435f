package dev.ranksum.field.read.hdf5;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.ranksum.field.array.Cells;
import dev.ranksum.field.read.binary.BoxAxis;
import dev.ranksum.field.read.binary.Element;
import io.jhdf.GlobalHeap;
import io.jhdf.Utils;
import io.jhdf.object.datatype.DataType;
import io.jhdf.object.datatype.StringData;
import java.nio.ByteBuffer;

/** Some bytes of each text. Whatever pads a text, and whatever lies beyond its end, reads as 0. */
record TextSlice(Backing backing, DataType type, long start, int count) implements Element {
  private static final int USUAL_HEAP_BYTES = 1 << 18;

  @Override
  public int bytes() {
    return type.getSize();
  }

  @Override
  public void decode(ByteBuffer from, int position, BoxAxis axis, Cells cells, int at) {
    for (int i = 0; i < axis.count(); i++) {
      ByteBuffer text = text(from.slice((int) (position + i * axis.stride()), bytes()));
      for (int k = 0; k < count; k++) {
        cells.values()[at + i * axis.step() + k] =
            start + k < text.limit() ? Byte.toUnsignedInt(text.get((int) start + k)) : 0;
      }
    }
  }

  /** As bytes, since jHDF's strings make all that is not in their charset alike. */
  private ByteBuffer text(ByteBuffer stored) {
    if (type instanceof StringData fixed) {
      fixed.getStringPaddingHandler().setBufferLimit(stored);
      return stored;
    }
    if (stored.order(LITTLE_ENDIAN).getInt() == 0) {
      return stored.limit(0);
    }
    long address = Utils.readBytesAsUnsignedLong(stored, backing.getSizeOfOffsets());
    return backing
        .cache()
        .get(address, USUAL_HEAP_BYTES, GlobalHeap.class, () -> new GlobalHeap(backing, address))
        .getObjectData(stored.getInt());
  }
}
