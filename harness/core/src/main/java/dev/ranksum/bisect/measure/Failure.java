package dev.ranksum.bisect.measure;

import dev.ranksum.model.LaunchFailure;
import dev.ranksum.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How a revision fails that builds.
 *
 * @param kind such as "a hang".
 */
public record Failure(String kind, String message) {
  private static final String HANG = "a hang";
  private static final String CRASH = "a crash";
  private static final Pattern EXIT_CODE = Pattern.compile("exit code \\d+");

  /** Where a message tells a signal, the most dependable first. */
  private static final List<Pattern> SIGNS =
      Stream.of(
              "\\b(?:got|signal) (SIG[A-Z]+)", "\\bsignal (\\d{1,3})\\b", "exit code (\\d{1,3})\\b")
          .map(Pattern::compile)
          .toList();

  private static final Map<Integer, String> SIGNALS =
      Map.of(4, "SIGILL", 6, "SIGABRT", 7, "SIGBUS", 8, "SIGFPE", 11, "SIGSEGV");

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
      case CRASH -> CRASH;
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

  /** Whether another counts as the same. A crash whose signal is not known is like any other. */
  boolean isLike(Failure other) {
    return kind.equals(other.kind)
        && Stream.of(this, other).flatMap(one -> one.signal().stream()).distinct().count() < 2;
  }

  private Optional<String> signal() {
    return SIGNS.stream()
        .filter(unused -> kind.equals(CRASH))
        .flatMap(sign -> sign.matcher(message).results())
        .map(found -> found.group(1))
        .flatMap(
            word ->
                Stream.ofNullable(
                    word.startsWith("SIG") ? word : SIGNALS.get(Integer.parseInt(word) % 128)))
        .findFirst();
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
