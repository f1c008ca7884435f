package dev.ranksum.trace;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Collectors;

/**
 * The bytes and flops of a trace's actions. Counts are elements, and only what a rank sends is
 * measured, its share to itself included.
 */
public final class TraceSizes {
  /** SimGrid's datatypes on x86-64 Linux: for each size in bytes, the ids that have it. */
  private static final Map<Integer, List<Integer>> IDS_BY_SIZE =
      Map.of(
          1, List.of(2, 6, 8, 9, 16, 17, 21, 51, 57),
          2, List.of(3, 10, 18, 22, 46),
          4, List.of(1, 5, 11, 15, 19, 23, 38, 39, 45, 47),
          8, List.of(0, 4, 7, 12, 13, 20, 24, 25, 28, 29, 30, 33, 34, 35, 40, 42, 48, 52, 58, 59),
          16, List.of(14, 26, 31, 32, 36, 37, 41, 43, 44, 49, 53),
          32, List.of(27, 50, 54));

  private static final Map<Integer, Integer> SIZES =
      IDS_BY_SIZE.entrySet().stream()
          .flatMap(size -> size.getValue().stream().map(id -> Map.entry(id, size.getKey())))
          .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));

  private static final int BYTE = 6;
  private static final int DOUBLE = 0;

  private TraceSizes() {}

  /**
   * The bytes that an action sends; NaN for a derived type, and empty for an action that sends
   * nothing.
   *
   * @param doubles whether the rank's {@code init} had an argument, which makes untyped elements
   *     doubles
   */
  public static OptionalDouble bytes(TraceAction action, int ranks, boolean doubles) {
    boolean root = action.root(ranks).orElse(-1) == action.rank();
    Sizer size =
        (elements, typeAt) -> {
          Integer bytes = SIZES.get(action.integer(typeAt, doubles ? DOUBLE : BYTE));
          return OptionalDouble.of(
              elements == 0 ? 0 : bytes == null ? Double.NaN : elements * bytes);
        };
    return switch (requireNonNullElse(action.verb(), TraceAction.Verb.INIT)) {
      case SEND, ISEND -> size.of(elements(action, 2, 1), 3);
      case SENDRECV -> size.of(elements(action, 0, 1), 4);
      case BCAST, ALLREDUCE, SCAN, EXSCAN, ALLGATHER -> size.of(elements(action, 0, 1), 2);
      case REDUCE, GATHER -> size.of(elements(action, 0, 1), 3);
      case ALLTOALL -> size.of(elements(action, 0, 1) * ranks, 2);
      case SCATTER -> size.of(root ? elements(action, 0, 1) * ranks : 0, 3);
      case GATHERV -> size.of(elements(action, 0, 1), ranks + 2);
      case ALLGATHERV ->
          size.of(
              elements(action, 0, 1),
              hasOnlyDisplacements(action, ranks) ? Integer.MAX_VALUE : ranks + 1);
      case SCATTERV -> size.of(root ? elements(action, 0, ranks) : 0, ranks + 2);
      case ALLTOALLV -> size.of(elements(action, 1, ranks), 2 * ranks + 2);
      case REDUCESCATTER -> size.of(elements(action, 0, ranks), ranks + 1);
      default -> OptionalDouble.empty();
    };
  }

  public static OptionalDouble flops(TraceAction action, int ranks) {
    return switch (requireNonNullElse(action.verb(), TraceAction.Verb.INIT)) {
      case COMPUTE -> OptionalDouble.of(action.number(0));
      case REDUCE, ALLREDUCE, SCAN, EXSCAN -> OptionalDouble.of(action.number(1));
      case REDUCESCATTER -> OptionalDouble.of(action.number(ranks));
      default -> OptionalDouble.empty();
    };
  }

  private interface Sizer {
    OptionalDouble of(double elements, int typeAt);
  }

  /**
   * With two ranks, two types and two displacements look alike, and SimGrid takes them for types.
   */
  private static boolean hasOnlyDisplacements(TraceAction action, int ranks) {
    return ranks > 2 && action.arguments().size() == 2 * ranks + 1;
  }

  private static double elements(TraceAction action, int first, int count) {
    double sum = 0;
    for (int i = first; i < first + count; i++) {
      double elements = action.number(i);
      if (elements < 0) {
        throw action.error(action.name() + " has a negative count.");
      }
      sum += Math.floor(elements);
    }
    return sum;
  }
}
