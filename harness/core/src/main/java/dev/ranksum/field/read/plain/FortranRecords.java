package dev.ranksum.field.read.plain;

import dev.ranksum.field.read.binary.BinaryFile;
import dev.ranksum.field.read.binary.ByteSource;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The data of a sequential Fortran file, without the length that stands before and after each
 * record. gfortran cuts a record of over 2 GiB into parts, which have negative lengths.
 */
final class FortranRecords implements ByteSource {
  private static final int MARKER = Integer.BYTES;
  private static final int BUFFER_BYTES = 8 << 10;

  /** Bounds the memory for a file whose records keep changing their length. */
  private static final int MOST_SERIES = 100_000;

  /** Records of one length that follow each other, from the first one's data on. */
  private record Series(long dataStart, long fileStart, long length) {}

  private final BinaryFile file;
  private final ByteOrder order;
  private final List<Series> series = new ArrayList<>();
  private long size;
  private ByteBuffer buffer = ByteBuffer.allocate(0);
  private long bufferStart;

  private FortranRecords(BinaryFile file, ByteOrder order) {
    this.file = file;
    this.order = order;
  }

  /** Empty unless matching markers lead from the offset exactly to the file's end. */
  static Optional<FortranRecords> find(BinaryFile file, long offset, ByteOrder order)
      throws IOException {
    FortranRecords records = new FortranRecords(file, order);
    return records.follow(offset) ? Optional.of(records) : Optional.empty();
  }

  private boolean follow(long offset) throws IOException {
    for (long at = offset; at < file.size(); ) {
      long length = marker(at);
      // Empty records prove nothing: a file of zeros would be all markers.
      if (length <= 0 || marker(at + MARKER + length) != length || series.size() > MOST_SERIES) {
        return false;
      }
      if (series.isEmpty() || series.get(series.size() - 1).length() != length) {
        series.add(new Series(size, at + MARKER, length));
      }
      size += length;
      at += length + 2 * MARKER;
    }
    return size > 0;
  }

  private long marker(long at) throws IOException {
    if (at + MARKER > file.size()) {
      return -1;
    }
    if (at < bufferStart || at + MARKER > bufferStart + buffer.limit()) {
      buffer = file.bytes(at, (int) Math.min(BUFFER_BYTES, file.size() - at)).order(order);
      bufferStart = at;
    }
    return Math.abs((long) buffer.getInt((int) (at - bufferStart)));
  }

  long size() {
    return size;
  }

  /** An array of integers that are all 4, or all 8, looks like records too. */
  boolean mayBeConstantArray() throws IOException {
    Series first = series.get(0);
    boolean same = series.size() == 1;
    for (long at = first.fileStart(); same && at < file.size(); at += MARKER) {
      same = marker(at) == first.length();
    }
    return same;
  }

  @Override
  public void read(long position, ByteBuffer into) throws IOException {
    long first = inFile(position);
    long span = inFile(position + into.remaining() - 1) + 1 - first;
    if (span == into.remaining()) {
      file.read(first, into);
      return;
    }
    // One request for all, since a record may be as short as one number.
    byte[] raw = file.bytes(first, (int) span).array();
    for (long at = position; into.hasRemaining(); ) {
      Series current = seriesAt(at);
      long left = current.length() - (at - current.dataStart()) % current.length();
      int length = (int) Math.min(left, into.remaining());
      into.put(raw, (int) (inFile(at) - first), length);
      at += length;
    }
  }

  private long inFile(long position) {
    Series current = seriesAt(position);
    long within = position - current.dataStart();
    return current.fileStart() + within + within / current.length() * 2 * MARKER;
  }

  private Series seriesAt(long position) {
    int found =
        Collections.binarySearch(
            series, new Series(position, 0, 0), Comparator.comparingLong(Series::dataStart));
    return series.get(found >= 0 ? found : -found - 2);
  }
}
