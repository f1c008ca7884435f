package dev.ranksum.instrument.events;

import dev.ranksum.instrument.events.Signature.Data;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The calls that have the same place in their ranks' order of collectives on one communicator. */
public final class Collective {
  /** For a root, and for the peer of a block that is the same for all. */
  public static final int NONE = -1;

  /** The data for one member, or from one. */
  public record Block(int peer, Data data) {}

  /** One member's call. Its blocks are in the order of their peers. */
  public static final class Part extends Operation {
    /** What the members must agree on. The operation is empty if there is none. */
    public record Arguments(int root, String operation, List<Block> sent, List<Block> received) {}

    private final Collective whole;
    private final int member;
    private final Arguments arguments;

    Part(ReplayedRank owner, Site site, Collective whole, int member, Arguments arguments) {
      super(owner, site);
      this.whole = whole;
      this.member = member;
      this.arguments = arguments;
    }

    public Collective whole() {
      return whole;
    }

    public int member() {
      return member;
    }

    public Arguments arguments() {
      return arguments;
    }

    /** Whether it needs no data from a rank that has yet to come. */
    boolean canLeaveEarly() {
      int root = arguments.root;
      return root != NONE
          && (arguments.received.isEmpty() || (root != member && whole.parts[root] != null));
    }
  }

  private final Communicator communicator;
  final Communicator.Turn turn;
  private final @Nullable Part[] parts;
  private int entered;

  Collective(Communicator communicator, Communicator.Turn turn) {
    this.communicator = communicator;
    this.turn = turn;
    parts = new Part[communicator.size()];
  }

  public Communicator communicator() {
    return communicator;
  }

  /** Its place among the collectives of its communicator. A persistent one keeps that. */
  public long sequence() {
    return turn.sequence();
  }

  /** Whether it is a start of a persistent one, whose arguments came when that was made. */
  public boolean isRestart() {
    return turn.round() > 0;
  }

  /** Those that have been entered, by member. */
  public List<Part> parts() {
    List<Part> all = new ArrayList<>(entered);
    for (Part part : parts) {
      if (part != null) {
        all.add(part);
      }
    }
    return all;
  }

  public Optional<Part> partOf(int member) {
    return Optional.ofNullable(parts[member]);
  }

  public boolean hasAll() {
    return entered == parts.length;
  }

  /** The ranks in the job that have not entered it. */
  public IntStream absent() {
    return IntStream.range(0, parts.length)
        .filter(member -> parts[member] == null)
        .map(communicator::rankOf);
  }

  void enter(Part part) {
    entered += parts[part.member] == null ? 1 : 0;
    parts[part.member] = part;
  }
}
