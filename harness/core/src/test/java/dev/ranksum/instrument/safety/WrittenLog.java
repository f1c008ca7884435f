package dev.ranksum.instrument.safety;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A rank's log of blocking calls on {@code MPI_COMM_WORLD}, for orders that no MPI can be made to
 * take.
 */
final class WrittenLog {
  static final int HEADER = 74;

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private int sites;
  private int collectives;

  WrittenLog(int rank, int ranks) {
    out.writeBytes(Arrays.copyOf("ranksum-events 1\n".getBytes(US_ASCII), 24));
    out.writeBytes(bytes(HEADER - 24).putLong(rank).putLong(ranks).array());
    put(2, 0);
    text("MPI_INT");
    put(4, 0, 3, 0, ranks);
    put(IntStream.range(0, ranks).toArray());
    put(1);
  }

  void send(int to) {
    put(6, 0, site("MPI_Send"), 0, 0, to + 2, 2, 1, 1);
    await();
  }

  void receive(int from, boolean isWildcard) {
    int site = site("MPI_Recv");
    out.write(7);
    out.write(isWildcard ? 128 : 0);
    if (isWildcard) {
      out.writeBytes(bytes(8).putLong(from + 1L).array());
    }
    put(site, 0, 0, isWildcard ? 0 : from + 2, 2, 1, 1);
    await();
  }

  void barrier() {
    put(10, 0, site("MPI_Barrier"), 0, collectives++, 0, 1, 0, 0, 0);
    await();
  }

  byte[] finalized() {
    put(16, 0, 0, site("MPI_Finalize"), 0);
    return out.toByteArray();
  }

  private void await() {
    put(12, 1, sites - 1, 0, 1, 0);
  }

  private int site(String function) {
    put(1, 0);
    text(function);
    text("app");
    put(sites + 1);
    return sites++;
  }

  private void text(String text) {
    put(text.length());
    out.writeBytes(text.getBytes(US_ASCII));
  }

  private void put(int... numbers) {
    for (int number : numbers) {
      int rest = number;
      for (; rest > 127; rest >>= 7) {
        out.write(rest | 128);
      }
      out.write(rest);
    }
  }

  private static ByteBuffer bytes(int length) {
    return ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
  }
}
