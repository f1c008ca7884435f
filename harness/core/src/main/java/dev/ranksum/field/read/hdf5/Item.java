package dev.ranksum.field.read.hdf5;

import io.jhdf.AbstractNode;
import io.jhdf.Utils;
import io.jhdf.api.NodeType;
import io.jhdf.dataset.NoParent;
import io.jhdf.exceptions.UnsupportedHdfException;
import io.jhdf.object.datatype.DataType;
import io.jhdf.object.message.DataLayoutMessage;
import io.jhdf.object.message.DataSpace;
import io.jhdf.object.message.DataSpaceMessage;
import io.jhdf.object.message.DataTypeMessage;
import io.jhdf.object.message.FillValueMessage;
import io.jhdf.object.message.FillValueOldMessage;
import io.jhdf.object.message.Message;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.Optional;

/** A group, a dataset or a named type, under one of its paths. The root's path is empty. */
final class Item extends AbstractNode {
  private final Backing backing;

  Item(Backing backing, long address, String path) {
    super(backing, address, path, NoParent.INSTANCE);
    this.backing = backing;
  }

  @Override
  public NodeType getType() {
    if (find(DataSpaceMessage.class).isPresent() || find(DataLayoutMessage.class).isPresent()) {
      return NodeType.DATASET;
    }
    return find(DataTypeMessage.class).isPresent() ? NodeType.COMMITTED_DATATYPE : NodeType.GROUP;
  }

  /** jHDF parses the pointer to a shared message as if it were the message. */
  <T extends Message> Optional<T> find(Class<T> kind) {
    Optional<T> message = getHeader().getMessagesOfType(kind).stream().findFirst();
    if (kind != DataTypeMessage.class && message.filter(Message::isMessageShared).isPresent()) {
      throw new UnsupportedHdfException("shared header messages");
    }
    return message;
  }

  DataSpace space() {
    return find(DataSpaceMessage.class).orElseThrow().getDataSpace();
  }

  /** A null space has no values, unlike a scalar. */
  static long[] sizes(DataSpace space) {
    return space.getType() == 2 ? new long[1] : space.getDimensionsAsLong();
  }

  /**
   * The pointer to a named type, as NetCDF-4 has them, ends up in the flags and the size of a false
   * type.
   */
  DataType dataType() throws ReflectiveOperationException {
    DataTypeMessage message = getHeader().getMessageOfType(DataTypeMessage.class);
    DataType type = message.getDataType();
    if (!message.isMessageShared()) {
      return type;
    }
    Field field = DataType.class.getDeclaredField("classBits");
    field.setAccessible(true);
    BitSet flags = (BitSet) field.get(type);
    if (type.getDataClass() < 2 || Utils.bitsToInt(flags, 0, 8) == 1) {
      throw new UnsupportedHdfException("shared header messages");
    }
    return new Item(backing, (long) type.getSize() << 16 | Utils.bitsToInt(flags, 8, 16), name)
        .dataType();
  }

  /** One element, as it reads where nothing was written. */
  byte[] fill(int bytes) {
    ByteBuffer value =
        find(FillValueMessage.class)
            .filter(FillValueMessage::isFillValueDefined)
            .map(FillValueMessage::getFillValue)
            .or(() -> find(FillValueOldMessage.class).map(FillValueOldMessage::getFillValue))
            .filter(ByteBuffer::hasRemaining)
            .orElseGet(() -> ByteBuffer.allocate(bytes));
    byte[] fill = new byte[bytes];
    value.get(fill);
    return fill;
  }
}
