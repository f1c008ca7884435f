package dev.ranksum.trace;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.input.Fields;
import dev.ranksum.input.Printed;
import dev.ranksum.input.Source;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.text.Words;
import java.util.Arrays;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One line of a SimGrid time-independent trace, in today's dialect.
 *
 * @param verb null for an action that SimGrid's replay does not know
 * @param name in lower case
 * @param line its number in the file
 */
public record TraceAction(
    int rank, @Nullable Verb verb, String name, Arguments arguments, Source source, long line) {
  /**
   * The actions. The three numbers count the lists that hold a value for each rank, the other
   * required arguments, and the optional ones.
   */
  public enum Verb {
    INIT(0, 0, 1),
    FINALIZE(0, 0, 9),
    BARRIER(0, 0, 9),
    COMM_SIZE(0, 0, 9),
    COMM_SPLIT(0, 0, 9),
    COMM_DUP(0, 0, 9),
    COMPUTE(0, 1, 0),
    SLEEP(0, 1, 0),
    LOCATION(0, 2, 0),
    SEND(0, 3, 1),
    ISEND(0, 3, 1),
    RECV(0, 3, 1),
    IRECV(0, 3, 1),
    WAIT(0, 3, 0),
    TEST(0, 3, 0),
    WAITALL(0, 0, 1),
    SENDRECV(0, 6, 0),
    // The collectives come last.
    BCAST(0, 1, 2),
    REDUCE(0, 2, 2),
    ALLREDUCE(0, 2, 1),
    SCAN(0, 2, 1),
    EXSCAN(0, 2, 1),
    ALLTOALL(0, 2, 2),
    ALLGATHER(0, 2, 2),
    GATHER(0, 2, 3),
    SCATTER(0, 2, 3),
    GATHERV(1, 1, 3),
    ALLGATHERV(1, 1, 2),
    SCATTERV(1, 1, 3),
    ALLTOALLV(2, 2, 2),
    REDUCESCATTER(1, 1, 1);

    private static final Map<String, Verb> BY_NAME =
        Arrays.stream(values()).collect(Collectors.toMap(Words::of, verb -> verb));

    private final int lists;
    private final int required;
    private final int optional;

    Verb(int lists, int required, int optional) {
      this.lists = lists;
      this.required = required;
      this.optional = optional;
    }

    static @Nullable Verb named(String name) {
      return BY_NAME.get(name);
    }

    public boolean isPointToPoint() {
      return this == SEND || this == ISEND || this == RECV || this == IRECV;
    }

    boolean isCollective() {
      return this == BARRIER || compareTo(BCAST) >= 0;
    }

    /** The size of the communicator, where the lists of a line that SimGrid wrote show it. */
    public int ranksOf(int arguments, int all) {
      return lists == 0
          ? all
          : Math.max(1, Math.min(all, (arguments - required - optional) / lists));
    }

    /** Whether the action's bytes depend on the number of ranks. */
    boolean needsRanks() {
      return lists > 0 || this == ALLTOALL || this == SCATTER;
    }

    int fewestArguments(int ranks) {
      return lists * ranks + required;
    }

    /** An {@code allgatherv} may end with a displacement for each rank. */
    int mostArguments(int ranks) {
      return fewestArguments(ranks) + optional + (this == ALLGATHERV ? ranks : 0);
    }
  }

  /** The same action on another line. */
  TraceAction on(long other) {
    return new TraceAction(rank, verb, name, arguments, source, other);
  }

  public CaseFailure error(String message) {
    return source.error(line, "rank " + rank + ": " + message);
  }

  /** An argument; counts may be written as {@code 1e6}. */
  public double number(int index) {
    return arguments.number(index, this::parse);
  }

  private double parse(int index) {
    String text = arguments.get(index);
    if (text.length() < 16 && Fields.isDigits(text)) {
      return (double) Long.parseLong(text);
    }
    return Printed.parse(text, "argument " + (index + 1) + " of " + name, this::error)
        .number()
        .doubleValue();
  }

  public int integer(int index, int absent) {
    return index < arguments.size() ? (int) number(index) : absent;
  }

  /** The root of a collective that has one; 0 if the line names none. */
  public OptionalInt root(int ranks) {
    return switch (requireNonNullElse(verb, Verb.INIT)) {
      case BCAST -> OptionalInt.of(integer(1, 0));
      case REDUCE, GATHER, SCATTER -> OptionalInt.of(integer(2, 0));
      case GATHERV, SCATTERV -> OptionalInt.of(integer(ranks + 1, 0));
      default -> OptionalInt.empty();
    };
  }
}
