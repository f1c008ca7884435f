package dev.ranksum.model.spec;

import java.util.List;
import java.util.OptionalInt;

/**
 * What a test's runner takes for a pass. A test that a signal or its timeout ends has always
 * failed.
 *
 * @param pass if there are any, one must be found in the output, and the exit code does not count
 * @param fail none of them may be found
 * @param inverted whether the test passes just if it would fail by the above
 * @param skip the test is skipped if one is found, or if it exits with {@code skipCode}
 * @param byEachRank whether each rank prints its own verdict. The exit code must then be 0 as well,
 *     and the test is skipped only if no rank has passed it
 */
public record Criterion(
    List<Expression> pass,
    List<Expression> fail,
    boolean inverted,
    List<Expression> skip,
    OptionalInt skipCode,
    boolean byEachRank) {
  public static final Criterion EXIT_CODE =
      new Criterion(List.of(), List.of(), false, List.of(), OptionalInt.empty(), false);

  /**
   * A pattern for all that a test prints, on both streams.
   *
   * @param regex in the syntax of RE2, for a text that has one character for each byte
   */
  public record Expression(String written, String regex) {}

  public boolean readsOutput() {
    return !pass.isEmpty() || !fail.isEmpty() || !skip.isEmpty();
  }
}
