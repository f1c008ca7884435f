package dev.ranksum.field.read.netcdf;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ranksum.field.read.binary.BinaryFile;
import dev.ranksum.model.field.CellType;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Reads the words of a header in turn. Their widths depend on the format's version. */
final class HeaderInput {
  private static final int BUFFER_BYTES = 16 << 10;

  /** NetCDF allows 256 bytes; other writers are given some slack. */
  private static final int LONGEST_NAME = 4096;

  private final BinaryFile file;
  private final int version;
  private ByteBuffer buffer = ByteBuffer.allocate(0);
  private long bufferStart;
  private long position;

  HeaderInput(BinaryFile file) throws IOException {
    this.file = file;
    byte[] magic = new byte[4];
    next(magic.length).get(magic);
    if (!isMagic(magic)) {
      throw file.error("this is not a NetCDF file of the formats CDF-1, CDF-2 or CDF-5.");
    }
    version = magic[3];
  }

  static boolean isMagic(byte[] head) {
    return head.length >= 4
        && new String(head, 0, 3, US_ASCII).equals("CDF")
        && (head[3] == 1 || head[3] == 2 || head[3] == 5);
  }

  static long padded(long bytes) {
    return Math.addExact(bytes, 3) & ~3L;
  }

  long position() {
    return position;
  }

  /** A number with all bits set is -1. */
  long word() throws IOException {
    if (version == 5) {
      return next(Long.BYTES).getLong();
    }
    int word = next(Integer.BYTES).getInt();
    return word == -1 ? -1 : Integer.toUnsignedLong(word);
  }

  long count(String what, long most) throws IOException {
    long count = word();
    if (count < 0 || count > most) {
      throw file.damaged("its header gives " + Long.toUnsignedString(count) + " as " + what);
    }
    return count;
  }

  long offset() throws IOException {
    return version == 1 ? word() : next(Long.BYTES).getLong();
  }

  /** The number of entries in the list that starts here. */
  long list(int tag, String what) throws IOException {
    int found = next(Integer.BYTES).getInt();
    long count = count("the number of " + what, Integer.MAX_VALUE);
    if (found != tag && (found != 0 || count != 0)) {
      throw file.damaged("its header lacks a list of " + what);
    }
    return count;
  }

  String name() throws IOException {
    byte[] name = new byte[(int) count("the length of a name", LONGEST_NAME)];
    if (name.length == 0) {
      throw file.damaged("its header has an empty name");
    }
    next((int) padded(name.length)).get(name);
    return new String(name, UTF_8);
  }

  CellType type() throws IOException {
    int code = next(Integer.BYTES).getInt();
    return switch (code) {
      case 1 -> CellType.INT8;
      case 2 -> CellType.TEXT;
      case 3 -> CellType.INT16;
      case 4 -> CellType.INT32;
      case 5 -> CellType.FLOAT32;
      case 6 -> CellType.FLOAT64;
      case 7 -> CellType.UINT8;
      case 8 -> CellType.UINT16;
      case 9 -> CellType.UINT32;
      case 10 -> CellType.INT64;
      case 11 -> CellType.UINT64;
      default -> throw file.damaged("its header names the unknown type " + code);
    };
  }

  void skip(long bytes) {
    file.require(position, bytes);
    position += bytes;
  }

  private ByteBuffer next(int length) throws IOException {
    long start = position;
    skip(length);
    if (position > bufferStart + buffer.limit()) {
      buffer = file.bytes(start, (int) Math.min(BUFFER_BYTES, file.size() - start));
      bufferStart = start;
    }
    return buffer.position((int) (start - bufferStart));
  }
}
