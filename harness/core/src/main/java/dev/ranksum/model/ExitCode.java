package dev.ranksum.model;

import java.util.Comparator;
import java.util.stream.Stream;

/** How a command ends. Where several apply, the one that is declared first wins. */
public enum ExitCode {
  BAD_INPUT(2),
  FAILED(3),
  REGRESSED(1),
  FAIL_ON(4),
  OK(0);

  private final int number;

  ExitCode(int number) {
    this.number = number;
  }

  public int number() {
    return number;
  }

  /**
   * The one with a number.
   *
   * @throws IllegalArgumentException if there is none
   */
  public static ExitCode of(int number) {
    return Stream.of(values())
        .filter(code -> code.number == number)
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException(number + " is no exit code of Ranksum's"));
  }

  public static ExitCode worst(Stream<ExitCode> codes) {
    return codes.min(Comparator.naturalOrder()).orElse(OK);
  }
}
