package dev.ranksum.experiment.reach;

import dev.ranksum.experiment.outline.Outline;
import dev.ranksum.experiment.outline.Outline.Content;
import dev.ranksum.experiment.reach.LineTable.Row;
import dev.ranksum.model.review.Reach.State;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the line tables and the executed addresses of one case say of a compiled file. */
final class CompiledReach {
  private static final int MOST_BYTES_OF_A_SELECT = 64;

  private final Outline outline;
  private final BitSet built = new BitSet();
  private final BitSet withCode = new BitSet();
  private final BitSet ran = new BitSet();

  /** For each name of a function that shares its code with another, whether that code ran. */
  private final Map<String, Boolean> merged = new HashMap<>();

  CompiledReach(Outline outline) {
    this.outline = outline;
  }

  /** Adds one copy of the file, with the {@code merged} functions of its program. */
  void add(LineTable.Compiled copy, Map<String, Long> merged, LongPredicate executed) {
    built.or(copy.lines());
    merged.forEach(
        (name, address) -> this.merged.merge(name, executed.test(address), Boolean::logicalOr));
    copy.rows().stream()
        .collect(Collectors.groupingBy(Row::line))
        .forEach(
            (line, rows) -> {
              if (rows.stream().anyMatch(Row::hasCode)) {
                withCode.set(line);
              }
              if (wasReached(rows, executed)
                  && (!outline.followsACase(line) || wasEntered(rows, executed))) {
                ran.set(line);
              }
            });
  }

  /**
   * The optimiser moves instructions out of branches that are never taken. So a line that starts a
   * statement has run only if that start was reached.
   */
  private static boolean wasReached(List<Row> rows, LongPredicate executed) {
    boolean starts = rows.stream().anyMatch(Row::startsAStatement);
    return rows.stream()
        .anyMatch(row -> (row.startsAStatement() || !starts) && executed.test(row.address()));
  }

  /**
   * In gfortran's table, the tests of a {@code select} belong to a line after a {@code case}, and
   * so may an end that several cases share. Both are short. So the line has run if its longest row
   * has, or more code than they take.
   */
  private static boolean wasEntered(List<Row> rows, LongPredicate executed) {
    LongSummaryStatistics ran =
        rows.stream()
            .filter(row -> executed.test(row.address()))
            .mapToLong(Row::bytes)
            .summaryStatistics();
    return ran.getSum() > MOST_BYTES_OF_A_SELECT
        || rows.stream().allMatch(row -> row.bytes() <= ran.getMax());
  }

  boolean isBuilt() {
    return !built.isEmpty();
  }

  /** It is unknown only in a function that the compiler has merged with an identical one. */
  State stateOf(int line) {
    State state = byTheTable(line);
    if (state == State.NO_CODE || state == State.NOT_RUN) {
      return state;
    }
    return outline.namesAround(line).stream()
        .filter(merged::containsKey)
        .map(merged::get)
        .reduce(Boolean::logicalOr)
        .map(shared -> shared ? State.UNKNOWN : state.or(State.NOT_RUN))
        .orElse(state);
  }

  private State byTheTable(int line) {
    Content content = outline.of(line);
    if (content == Content.NOTHING || (content == Content.DECLARATION && !withCode.get(line))) {
      return State.NO_CODE;
    }
    if (built.get(line)) {
      return ran.get(line) ? State.RAN : State.NOT_RUN;
    }
    return outline.isInAPartWith(line, built) ? byItsStatement(line) : State.ABSENT;
  }

  /** A compiler gives the code of a long statement to only some of its lines. */
  private State byItsStatement(int line) {
    int[] nearest =
        IntStream.of(built.previousSetBit(line), built.nextSetBit(line))
            .filter(other -> other >= outline.startOf(line) && other <= outline.endOf(line))
            .toArray();
    if (nearest.length == 0) {
      return State.NO_CODE;
    }
    return IntStream.of(nearest).allMatch(ran::get) ? State.RAN : State.NOT_RUN;
  }
}
