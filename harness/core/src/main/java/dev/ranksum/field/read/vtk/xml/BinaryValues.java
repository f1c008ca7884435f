package dev.ranksum.field.read.vtk.xml;

import dev.ranksum.field.array.CellDecoder;
import dev.ranksum.field.array.Cells;
import dev.ranksum.model.field.CellType;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * An array after its binary header. That is its length in bytes or, if it is compressed, the number
 * of blocks, their size, the size of a shorter last one, and the compressed size of each.
 */
record BinaryValues(ByteAccess bytes, long count, CellType type, ByteOrder order)
    implements ArrayValues {
  static BinaryValues open(Document document, Region region, boolean base64, CellType type)
      throws IOException {
    Header header =
        new Header(base64 ? new Base64Bytes(region) : region, width(document), order(document));
    long length;
    ByteAccess bytes;
    if (document.compressor().isEmpty()) {
      length = header.words(0, 1)[0];
      bytes = header.after(1);
      requireWithin(length, region.size());
    } else {
      Compressor compressor = Compressor.named(document.compressor());
      long blocks = header.words(0, 1)[0];
      requireWithin(blocks, Math.min(Blocks.MOST, region.size() / header.width()));
      long[] sizes = header.words(1, 2);
      long[] starts = new long[(int) blocks + 1];
      long[] packed = header.words(3, (int) blocks);
      for (int block = 0; block < blocks; block++) {
        requireWithin(packed[block], region.size() - starts[block]);
        starts[block + 1] = starts[block] + packed[block];
      }
      length = blocks == 0 ? 0 : length(blocks, sizes[0], sizes[1], starts[(int) blocks]);
      bytes = new Blocks(compressor, header.after(3 + blocks), starts, sizes[0], length);
    }
    if (length % type.bytes() != 0) {
      throw new Damage("its " + Words.count(length, "byte") + " are no whole number of values.");
    }
    return new BinaryValues(bytes, length / type.bytes(), type, header.order());
  }

  @Override
  public void read(long first, int length, Cells cells) throws IOException {
    byte[] read = bytes.read(first * type.bytes(), length * type.bytes());
    CellDecoder.decode(ByteBuffer.wrap(read).order(order), type, length, cells, 0);
  }

  private static long length(long blocks, long size, long last, long packed) throws Damage {
    long most = packed * Blocks.BEST_RATIO;
    requireWithin(size, most / Math.max(1, blocks - 1) + (blocks == 1 ? Integer.MAX_VALUE : 0));
    requireWithin(last, size);
    long length = (blocks - 1) * size + (last == 0 ? size : last);
    requireWithin(length, most);
    return length;
  }

  private static void requireWithin(long size, long most) throws Damage {
    if (size < 0 || size > most) {
      throw new Damage(
          "its header claims more data than the file has. The file is cut short or damaged,"
              + " or its header_type or byte_order is wrong.");
    }
  }

  private static int width(Document document) {
    return switch (document.root().attribute("header_type").orElse("UInt32")) {
      case "UInt32" -> Integer.BYTES;
      case "UInt64" -> Long.BYTES;
      default -> throw document.invalid(document.root(), "header_type", "UInt32 or UInt64");
    };
  }

  private static ByteOrder order(Document document) {
    return switch (document.root().attribute("byte_order").orElse("LittleEndian")) {
      case "LittleEndian" -> ByteOrder.LITTLE_ENDIAN;
      case "BigEndian" -> ByteOrder.BIG_ENDIAN;
      default -> throw document.invalid(document.root(), "byte_order", "LittleEndian or BigEndian");
    };
  }

  private record Header(ByteAccess bytes, int width, ByteOrder order) {
    long[] words(int first, int count) throws IOException {
      ByteBuffer read =
          ByteBuffer.wrap(bytes.read((long) first * width, count * width)).order(order);
      long[] words = new long[count];
      for (int i = 0; i < count; i++) {
        words[i] = width == Long.BYTES ? read.getLong() : Integer.toUnsignedLong(read.getInt());
      }
      return words;
    }

    ByteAccess after(long words) throws IOException {
      return bytes instanceof Base64Bytes encoded
          ? encoded.afterHeader(words * width)
          : bytes.after(words * width);
    }
  }
}
