package dev.ranksum.field.read.vtk.xml;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.IOUtils;

/**
 * The bytes of a compressed array. VTK's blocks are small, and are unpacked to their checksum for
 * each read. Other writers make one block of a whole array: its stream is kept for the next read.
 */
final class Blocks implements ByteAccess {
  /** More than deflate or LZ4 can reach. */
  static final int BEST_RATIO = 1100;

  /** That is 64 GB in blocks of VTK's usual size. */
  static final int MOST = 1 << 21;

  private static final int SMALL = 1 << 18;
  private static final int MOST_KEPT = 4;

  private final Compressor compressor;
  private final ByteAccess packed;
  private final long[] starts;
  private final long blockSize;
  private final long size;
  private final List<Paused> kept = new ArrayList<>();

  private record Paused(InputStream stream, long position) {}

  Blocks(Compressor compressor, ByteAccess packed, long[] starts, long blockSize, long size) {
    this.compressor = compressor;
    this.packed = packed;
    this.starts = starts;
    this.blockSize = blockSize;
    this.size = size;
  }

  @Override
  public void read(long at, byte[] into, int from, int length) throws IOException {
    int done = 0;
    while (done < length) {
      int part = (int) Math.min(length - done, blockSize - (at + done) % blockSize);
      try {
        readInBlock(at + done, into, from + done, part);
      } catch (Damage e) {
        throw e;
      } catch (IOException | IllegalArgumentException e) {
        throw damaged();
      }
      done += part;
    }
  }

  private void readInBlock(long at, byte[] into, int from, int length) throws IOException {
    int block = (int) (at / blockSize);
    long start = block * blockSize;
    long end = Math.min(size, start + blockSize);
    Paused paused = resume(start, at).orElseGet(() -> new Paused(unpack(block), start));
    InputStream stream = paused.stream();
    IOUtils.skipFully(stream, at - paused.position(), () -> new byte[8192]);
    IOUtils.readFully(stream, into, from, length);
    long left = end - at - length;
    if (left > 0 && end - start > SMALL) {
      keep(new Paused(stream, at + length));
      return;
    }
    try (stream) {
      if (stream.readNBytes((int) left + 1).length != left) {
        throw damaged();
      }
    }
  }

  private synchronized Optional<Paused> resume(long earliest, long latest) {
    Optional<Paused> nearest =
        kept.stream()
            .filter(paused -> paused.position() >= earliest && paused.position() <= latest)
            .max(Comparator.comparingLong(Paused::position));
    nearest.ifPresent(kept::remove);
    return nearest;
  }

  private synchronized void keep(Paused paused) throws IOException {
    kept.add(paused);
    if (kept.size() > MOST_KEPT) {
      kept.remove(0).stream().close();
    }
  }

  private InputStream unpack(int block) {
    InputStream stored =
        new InputStream() {
          private long at = starts[block];

          @Override
          public int read() throws IOException {
            return at == starts[block + 1] ? -1 : packed.read(at++, 1)[0] & 0xff;
          }

          @Override
          public int read(byte[] into, int from, int most) throws IOException {
            int length = (int) Math.min(most, starts[block + 1] - at);
            if (length == 0) {
              return most == 0 ? 0 : -1;
            }
            packed.read(at, into, from, length);
            at += length;
            return length;
          }
        };
    return compressor.unpack(stored, starts[block + 1] - starts[block]);
  }

  private static Damage damaged() {
    return new Damage("its compressed data are damaged.");
  }
}
