package dev.ranksum.instrument.path;

import org.jspecify.annotations.Nullable;

/** When the operations that a rank waits for are complete. */
final class Arrival {
  /** When the last of the other ranks has got there. */
  long ready;

  /** When the network has done its part too. */
  long done;

  long ideal;

  /** What decides {@link #done}. */
  @Nullable RankChain chain;

  /** An operation that needs what a rank has posted, and then the network for a while. */
  void needs(Stamp posted, long transfer) {
    add(posted.time(), posted.time() + transfer, posted.ideal(), posted.chain());
  }

  void add(Arrival other) {
    add(other.ready, other.done, other.ideal, other.chain);
  }

  private void add(
      long otherReady, long otherDone, long otherIdeal, @Nullable RankChain otherChain) {
    ready = Math.max(ready, otherReady);
    ideal = Math.max(ideal, otherIdeal);
    if (otherDone > done) {
      done = otherDone;
      chain = otherChain;
    }
  }
}
