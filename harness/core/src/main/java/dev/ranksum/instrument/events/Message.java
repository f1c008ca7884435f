package dev.ranksum.instrument.events;

import dev.ranksum.instrument.events.Signature.Data;
import org.jspecify.annotations.Nullable;

/** One end of a message: a send, a receive, or a probe. Ranks are those of the job. */
public final class Message extends Operation {
  /** For a source or a tag. */
  public static final int ANY = -1;

  public enum Kind {
    SEND,
    BUFFERED_SEND,
    SYNCHRONOUS_SEND,
    RECEIVE,
    PROBE
  }

  /** As the call gave it, or as the message had it. The peer is a member, or {@link #ANY}. */
  record Envelope(Communicator communicator, int peer, int tag) {
    boolean admits(Envelope sent) {
      return communicator == sent.communicator
          && (peer == ANY || peer == sent.peer)
          && (tag == ANY || tag == sent.tag);
    }
  }

  final Kind kind;
  final int member;
  final Envelope asked;

  /** Null for a receive of which the run has not shown what it took. */
  final @Nullable Envelope actual;

  Data data;
  long wildcardNumber = -1;
  boolean isCancelling;

  /** Whether MPI may have given it another partner than the replay does. */
  boolean isUnordered;

  /** A probe's is a send, whose own is the receive. */
  @Nullable Message partner;

  Message(
      ReplayedRank owner,
      Site site,
      Kind kind,
      int member,
      Envelope asked,
      @Nullable Envelope actual,
      Data data) {
    super(owner, site);
    this.kind = kind;
    this.member = member;
    this.asked = asked;
    this.actual = actual;
    this.data = data;
  }

  public Kind kind() {
    return kind;
  }

  public boolean isSend() {
    return kind != Kind.RECEIVE && kind != Kind.PROBE;
  }

  public Communicator communicator() {
    return asked.communicator;
  }

  /** The rank that the call named, or {@link #ANY}. */
  public int peer() {
    return asked.peer == ANY ? ANY : asked.communicator.rankOf(asked.peer);
  }

  public int tag() {
    return asked.tag;
  }

  /** What a send has, or what a receive has room for. */
  public Data data() {
    return data;
  }

  /** Its number among its rank's receives and probes from any source, from 0; else -1. */
  public long wildcardNumber() {
    return wildcardNumber;
  }

  /** The source that it had in the run, as its communicator numbers it; or {@link #ANY}. */
  public int matchedSource() {
    return actual == null ? ANY : actual.peer - actual.communicator.firstPeerOf(member);
  }

  /** The same in the job. */
  public int matchedRank() {
    return actual == null ? ANY : actual.communicator.rankOf(actual.peer);
  }

  /** Whether the program has tried to cancel it. */
  public boolean isCancelling() {
    return isCancelling;
  }

  /** Whether MPI may have paired it otherwise, as with threads that send or receive at once. */
  public boolean isUnordered() {
    return isUnordered;
  }

  /** Whether its other end has been read so far. */
  public boolean isPaired() {
    return partner != null;
  }

  /** Its other end, once that has been read. */
  public @Nullable Message partner() {
    return partner;
  }

  boolean isWildcard() {
    return !isSend() && !asked.equals(actual);
  }

  /** The envelope of a send, as its receiver sees it. */
  Envelope incoming() {
    return new Envelope(asked.communicator, member, asked.tag);
  }
}
