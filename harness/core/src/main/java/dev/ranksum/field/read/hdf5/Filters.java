package dev.ranksum.field.read.hdf5;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.jhdf.exceptions.HdfException;
import io.jhdf.exceptions.HdfFilterException;
import io.jhdf.filter.FilterManager;
import io.jhdf.filter.FilterPipeline;
import io.jhdf.object.message.FilterPipelineMessage.FilterInfo;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/**
 * Undoes a chunk's filters one by one. jHDF's pipeline also runs those that the writer skipped, and
 * checks no checksum.
 */
record Filters(List<FilterInfo> all) {
  private static final int GZIP = 1;
  private static final int FLETCHER = 3;
  private static final int LZF = 32_000;
  private static final int MODULUS = 0xffff;

  boolean hasGzip() {
    return all.stream().anyMatch(filter -> filter.getId() == GZIP);
  }

  byte[] undo(byte[] stored, BitSet skipped, int size) {
    byte[] bytes = stored;
    for (int i = all.size() - 1; i >= 0; i--) {
      if (!skipped.get(i)) {
        boolean summed = all.subList(0, i).stream().anyMatch(filter -> filter.getId() == FLETCHER);
        bytes = undo(all.get(i), bytes, summed ? size + Integer.BYTES : size);
      }
    }
    if (bytes.length != size) {
      throw new HdfException("a chunk has the wrong size");
    }
    return bytes;
  }

  private static byte[] undo(FilterInfo filter, byte[] bytes, int size) {
    return switch (filter.getId()) {
      case GZIP -> inflated(bytes, size);
      case FLETCHER -> checked(bytes);
      // jHDF takes a chunk that kept its size for one that was not compressed.
      case LZF ->
          pipeline(filter).decode(bytes.length == size ? Arrays.copyOf(bytes, size + 1) : bytes);
      default -> pipeline(filter).decode(bytes);
    };
  }

  private static FilterPipeline pipeline(FilterInfo filter) {
    try {
      return FilterManager.getPipeline(List.of(filter));
    } catch (HdfFilterException e) {
      String name =
          Map.of(4, "szip", 5, "n-bit", 6, "scale-offset")
              .getOrDefault(filter.getId(), filter.getId() + " (" + filter.getName() + ")");
      throw new Refusal(
          "it needs the filter "
              + name
              + ". Write it with gzip, or convert the file: h5repack -f NONE IN OUT.");
    }
  }

  /** jHDF's would take five times the chunk's room. */
  private static byte[] inflated(byte[] bytes, int size) {
    Inflater inflater = new Inflater();
    try {
      inflater.setInput(bytes);
      byte[] plain = new byte[size];
      int length = inflater.inflate(plain);
      if (inflater.inflate(new byte[1]) > 0 || !inflater.finished()) {
        throw new HdfException("a chunk has the wrong size");
      }
      return length == size ? plain : Arrays.copyOf(plain, length);
    } catch (DataFormatException e) {
      throw new HdfException("a chunk cannot be inflated");
    } finally {
      inflater.end();
    }
  }

  private static byte[] checked(byte[] stored) {
    int length = stored.length - Integer.BYTES;
    long low = 0;
    long high = 0;
    for (int i = 0; i < length; i += 2) {
      low += (stored[i] & 0xff) << 8 | (i + 1 < length ? stored[i + 1] & 0xff : 0);
      high += low;
      if ((i & MODULUS) == 0) {
        low %= MODULUS;
        high %= MODULUS;
      }
    }
    ByteBuffer sums = ByteBuffer.wrap(stored).order(LITTLE_ENDIAN);
    if ((sums.getChar(length) - low) % MODULUS != 0
        || (sums.getChar(length + 2) - high) % MODULUS != 0) {
      throw new HdfException("a chunk's checksum is wrong");
    }
    return Arrays.copyOf(stored, length);
  }
}
