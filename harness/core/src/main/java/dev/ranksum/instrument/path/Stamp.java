package dev.ranksum.instrument.path;

/**
 * A rank's clock as it posted an operation. It moves with the rank when a {@link Farm} moves that.
 *
 * @param unmovedIdeal the same on a network that costs nothing
 */
record Stamp(RankClock rank, long unmovedTime, long unmovedIdeal, RankChain chain) {
  long time() {
    return unmovedTime + rank.moved;
  }

  long ideal() {
    return unmovedIdeal + rank.movedIdeal;
  }
}
