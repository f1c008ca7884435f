package dev.ranksum.instrument.team;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/**
 * The linked events that {@code events.h} writes and describes. They stay in their mapped file, so
 * their number costs no heap. Event 0 stands for none.
 */
final class TeamLog {
  static final int BYTES_OF_AN_EVENT = 32;

  /** In the order of {@code events.h}. */
  enum Entry {
    UNUSED,
    OUTER_REGION,
    FOREIGN_REGION,
    TOTALS,
    TEAM,
    MEMBER,
    WORKSHARE,
    RUN,
    PIECE,
    FORK,
    BARRIER,
    LOOP,
    SINGLE,
    TURN,
    END_OF_TURN,
    LOCK,
    UNLOCK,
    DEPENDENCE,
    TASK,
    TASKWAIT,
    GROUP,
    END_OF_GROUP,
    CALL_OF_MPI
  }

  /** The events do not make up a whole region that can be played to its end. */
  static final class Unplayable extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** With a phrase that names what was not followed. */
    Unplayable(String what) {
      super(what);
    }
  }

  private static final Entry[] ENTRIES = Entry.values();

  private final ByteBuffer bytes;

  TeamLog(ByteBuffer bytes) {
    this.bytes = bytes.order(ByteOrder.LITTLE_ENDIAN);
  }

  static Unplayable damaged() {
    return new Unplayable("a parallel region whose log is damaged");
  }

  int size() {
    return bytes.limit() / BYTES_OF_AN_EVENT;
  }

  int next(int event) {
    return bytes.getInt(offset(event));
  }

  int link(int event) {
    return bytes.getInt(offset(event) + 4);
  }

  /** What a thread spent on polling is taken back later, so a cost may be negative in the file. */
  long cost(int event) {
    return Math.max(0, bytes.getLong(offset(event) + 8));
  }

  long value(int event) {
    return bytes.getLong(offset(event) + 16);
  }

  long site(int event) {
    return bytes.getLong(offset(event) + 24) & ((1L << 56) - 1);
  }

  Entry entry(int event) {
    int kind = Byte.toUnsignedInt(bytes.get(offset(event) + 31));
    return kind < ENTRIES.length ? ENTRIES[kind] : Entry.UNUSED;
  }

  /** The next event of a strand, or 0 at its end. */
  int after(int event) {
    return later(next(event), event);
  }

  /** The team that an event starts. */
  int teamOf(int fork) {
    return require(Entry.TEAM, later(link(fork), fork));
  }

  /** The first event of each thread of a team, by its number. */
  List<Integer> membersOf(int team) {
    List<Integer> members = new ArrayList<>();
    for (int one = link(team); one != 0 && members.size() < size(); one = link(one)) {
      members.add(require(Entry.MEMBER, one));
    }
    if (members.isEmpty() || members.size() != value(team)) {
      throw damaged();
    }
    members.sort(Comparator.comparingLong(this::value));
    return members;
  }

  /** The chunks of a loop, or the tasks of a task's event, in the program's order. */
  final class Pieces {
    /** The first that is left of each run. */
    private final PriorityQueue<Integer> heads =
        new PriorityQueue<>(2, Comparator.comparingLong(TeamLog.this::value));

    Pieces(int owner) {
      for (int run = link(owner); run != 0; run = next(run)) {
        if (heads.size() >= size()) {
          throw damaged();
        }
        heads.add(link(require(Entry.RUN, run)));
      }
    }

    /** 0 after the last. */
    int take() {
      Integer piece = heads.poll();
      if (piece == null) {
        return 0;
      }
      int following = later(link(require(Entry.PIECE, piece)), piece);
      if (following != 0) {
        heads.add(following);
      }
      return piece;
    }
  }

  int require(Entry wanted, int event) {
    if (entry(event) != wanted) {
      throw damaged();
    }
    return event;
  }

  /** A link that leads forwards cannot be part of a circle. */
  private static int later(int event, int than) {
    if (event != 0 && event <= than) {
      throw damaged();
    }
    return event;
  }

  private int offset(int event) {
    if (event < 0 || event >= size()) {
      throw damaged();
    }
    return event * BYTES_OF_AN_EVENT;
  }
}
