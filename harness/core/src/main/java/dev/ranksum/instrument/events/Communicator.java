package dev.ranksum.instrument.events;

import java.util.HashMap;
import java.util.Map;

/**
 * A communicator, shared by its members. A member's index is its rank in it. The second group of an
 * intercommunicator follows the first.
 */
public final class Communicator {
  /** A round is 0, or the number of a persistent collective's start. */
  record Turn(long sequence, long round) {}

  private final int[] ranks;
  private final int firstGroup;

  /** Those that some member has yet to enter. */
  final Map<Turn, Collective> open = new HashMap<>();

  /** How many members' logs have named it so far. */
  int introduced;

  Communicator(int[] ranks, int firstGroup) {
    this.ranks = ranks;
    this.firstGroup = firstGroup;
  }

  /** Of both groups. */
  public int size() {
    return ranks.length;
  }

  /** A member's rank in the job. */
  public int rankOf(int member) {
    return ranks[member];
  }

  /** The first of the members that one can send to. */
  public int firstPeerOf(int member) {
    return isInter() && member < firstGroup ? firstGroup : 0;
  }

  public int peerCountOf(int member) {
    return isInter() && member < firstGroup ? ranks.length - firstGroup : firstGroup;
  }

  public boolean isInter() {
    return firstGroup < ranks.length;
  }
}
