package dev.ranksum.profile.format.cube;

import dev.ranksum.text.Words;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;

/** One metric's values: a row for each call path that has any, with a column for each thread. */
final class MetricRows {
  private static final String INDEX = "CUBEX.INDEX";
  private static final String PLAIN = "CUBEX.DATA";
  private static final String PACKED = "ZCUBEX.DATA";

  /** After the mark: a 1 in the file's byte order, a version, and whether positions follow. */
  private static final int INDEX_HEADER = INDEX.length() + Integer.BYTES + Short.BYTES + 1;

  private static final Map<String, Encoding> ENCODINGS =
      Map.ofEntries(
          Map.entry("DOUBLE", new Encoding(8, ByteBuffer::getDouble)),
          Map.entry("FLOAT", new Encoding(8, ByteBuffer::getDouble)),
          Map.entry("INTEGER", new Encoding(8, row -> (double) row.getLong())),
          Map.entry("INT64", new Encoding(8, row -> (double) row.getLong())),
          Map.entry("UINT64", new Encoding(8, row -> (double) row.getLong())),
          Map.entry("INT32", new Encoding(4, ByteBuffer::getInt)),
          Map.entry(
              "UINT32", new Encoding(4, row -> (double) Integer.toUnsignedLong(row.getInt()))),
          Map.entry("INT16", new Encoding(2, ByteBuffer::getShort)),
          Map.entry("UINT16", new Encoding(2, row -> Short.toUnsignedInt(row.getShort()))),
          Map.entry("INT8", new Encoding(1, ByteBuffer::get)),
          Map.entry("UINT8", new Encoding(1, row -> Byte.toUnsignedInt(row.get()))));

  /**
   * An unsigned 64-bit value is read as signed: from 2^63 on, it is a counter that ran backwards.
   */
  private record Encoding(int bytes, ToDoubleFunction<ByteBuffer> next) {}

  private final CubeArchive.Member data;
  private final Encoding encoding;
  private final ByteBuffer row;

  /** For each position in the tree, the number of its row, or -1. */
  private final int[] rowAt;

  /** Where each compressed row starts, and the last ends. Empty if rows are plain. */
  private long[] packedStarts = new long[0];

  MetricRows(
      CubeArchive.Member index, CubeArchive.Member data, String dtype, int positions, int columns)
      throws IOException {
    this.data = data;
    encoding = Objects.requireNonNull(ENCODINGS.get(dtype));
    row = ByteBuffer.allocate(columns * encoding.bytes());
    rowAt = new int[positions];
    int rows = readIndex(index);
    if (startsWith(data, PACKED)) {
      readPackedSizes(rows);
    } else if (!startsWith(data, PLAIN)) {
      throw data.error("it does not start with " + PLAIN);
    } else if (data.size() != PLAIN.length() + (long) rows * row.capacity()) {
      throw data.error(
          "its size does not fit "
              + Words.count(rows, "row")
              + " of "
              + Words.count(columns, "thread"));
    }
  }

  /** Whether values of this type are single numbers that can be added. */
  static boolean canRead(String dtype) {
    return ENCODINGS.containsKey(dtype);
  }

  private static boolean startsWith(CubeArchive.Member member, String mark) throws IOException {
    return member.size() >= mark.length()
        && member.read(0, mark.length()).equals(StandardCharsets.US_ASCII.encode(mark));
  }

  private int readIndex(CubeArchive.Member index) throws IOException {
    ByteBuffer header = index.read(0, INDEX_HEADER);
    int one = header.getInt(INDEX.length());
    if (!startsWith(index, INDEX) || (one != 1 && Integer.reverseBytes(one) != 1)) {
      throw index.error("it does not start as an index does");
    }
    row.order(one == 1 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    if (header.get(INDEX_HEADER - 1) == 0 && index.size() == INDEX_HEADER) {
      Arrays.setAll(rowAt, position -> position);
      return rowAt.length;
    }
    int rows = index.read(INDEX_HEADER, Integer.BYTES).order(row.order()).getInt();
    if (rows < 0
        || rows > rowAt.length
        || index.size() != INDEX_HEADER + Integer.BYTES * (rows + 1L)) {
      throw index.error("its count of " + rows + " rows fits neither its size nor the call tree");
    }
    ByteBuffer positions =
        index.read(INDEX_HEADER + Integer.BYTES, Integer.BYTES * rows).order(row.order());
    Arrays.fill(rowAt, -1);
    for (int i = 0; i < rows; i++) {
      int position = positions.getInt();
      if (position < 0 || position >= rowAt.length || rowAt[position] >= 0) {
        throw index.error("row " + i + " names no call path of its own");
      }
      rowAt[position] = i;
    }
    return rows;
  }

  /** Each row has three numbers, of which the last is its compressed size. */
  private void readPackedSizes(int rows) throws IOException {
    long count = data.read(PACKED.length(), Long.BYTES).order(row.order()).getLong();
    if (count < rows || count > rowAt.length) {
      throw data.error("it has " + count + " rows, and its index " + rows);
    }
    int tableStart = PACKED.length() + Long.BYTES;
    ByteBuffer table = data.read(tableStart, 3 * Long.BYTES * (int) count).order(row.order());
    packedStarts = new long[rows + 1];
    packedStarts[0] = tableStart + (long) table.capacity();
    for (int i = 0; i < rows; i++) {
      long size = table.getLong((3 * i + 2) * Long.BYTES);
      if (size < 0 || size > data.size() - packedStarts[i]) {
        throw data.error("row " + i + " does not fit in it");
      }
      packedStarts[i + 1] = packedStarts[i] + size;
    }
  }

  boolean has(int position) {
    return rowAt[position] >= 0;
  }

  /** Adds a position's row to the sums. */
  void addTo(double[] sums, int position) throws IOException {
    int number = rowAt[position];
    if (packedStarts.length == 0) {
      data.fill(row, PLAIN.length() + (long) number * row.capacity());
    } else {
      unpack(number);
    }
    for (int column = 0; column < sums.length; column++) {
      sums[column] += encoding.next().applyAsDouble(row);
      if (!Double.isFinite(sums[column])) {
        throw data.error("row " + number + " has a value that is not finite");
      }
    }
  }

  private void unpack(int number) throws IOException {
    long size = packedStarts[number + 1] - packedStarts[number];
    try (InputStream in = new InflaterInputStream(data.stream(packedStarts[number], size))) {
      if (in.readNBytes(row.array(), 0, row.capacity()) < row.capacity() || in.read() >= 0) {
        throw data.error("row " + number + " has the wrong length");
      }
      row.clear();
    } catch (ZipException | EOFException e) {
      throw data.error("row " + number + " cannot be unpacked");
    }
  }
}
