package dev.ranksum.bisect.measure;

import dev.ranksum.model.LaunchFailure;
import dev.ranksum.text.Words;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * How a revision fails that builds.
 *
 * @param kind such as "a hang". Two failures of one kind count as the same
 */
public record Failure(String kind, String message) {
  private static final String HANG = "a hang";
  private static final Pattern EXIT_CODE = Pattern.compile("exit code \\d+");

  /** Empty if the program was not launched, or has skipped itself. */
  public static Optional<Failure> among(Throwable causes) {
    for (Throwable cause = causes; cause != null; cause = cause.getCause()) {
      if (cause instanceof LaunchFailure failure
          && failure.ending() != LaunchFailure.Ending.SKIPPED) {
        return Optional.of(
            new Failure(
                kindOf(failure),
                Words.clause(failure.getMessage().replaceFirst(" If it only needs longer.*", ""))));
      }
    }
    return Optional.empty();
  }

  private static String kindOf(LaunchFailure failure) {
    return switch (failure.symptom()) {
      case HANG -> HANG;
      case CRASH -> "a crash";
      case FAILURE ->
          failure.ending() == LaunchFailure.Ending.WRONG
              ? "wrong output"
              : EXIT_CODE
                  .matcher(failure.getMessage())
                  .results()
                  .findFirst()
                  .map(code -> "a failure with " + code.group())
                  .orElse("a failure");
    };
  }

  boolean hangs() {
    return kind.equals(HANG);
  }

  /** Whether another says the same, but for its numbers and for which launch it was. */
  boolean readsLike(Failure other) {
    return gist().equals(other.gist());
  }

  private String gist() {
    return message.replaceAll("the (launch|warm-up)|repetition \\d+|\\b\\w*\\d\\w*", "");
  }
}
