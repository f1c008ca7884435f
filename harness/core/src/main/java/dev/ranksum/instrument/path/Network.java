package dev.ranksum.instrument.path;

/**
 * The fixed model of a network, in instructions. At 2.5 billion of those a second, it has a latency
 * of 2 microseconds and carries 2.5 GB a second from each rank.
 */
final class Network {
  static final long LATENCY = 5_000;

  /** What each message takes of its sender's link, beside its bytes. */
  private static final long GAP = 250;

  /** From this size on, a standard send waits for its receive. */
  static final long LARGE = 64 << 10;

  private Network() {}

  static long onTheLink(long bytes) {
    return GAP + bytes;
  }

  /** A tree over the members, through which the data is piped. */
  static long collective(int members, long bytes) {
    int depth = Integer.SIZE - Integer.numberOfLeadingZeros(members - 1);
    return depth == 0 ? 0 : depth * LATENCY + bytes;
  }

  /** There and back. */
  static long unfollowed(long bytes) {
    return 2 * LATENCY + bytes;
  }
}
