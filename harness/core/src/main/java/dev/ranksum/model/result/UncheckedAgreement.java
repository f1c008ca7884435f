package dev.ranksum.model.result;

import dev.ranksum.text.Words;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A result that is not red, and is not known to be the same across its cases.
 *
 * @param metric its name in a message
 */
public record UncheckedAgreement(Why why, String metric, String caseId) {
  private static final int MOST_NAMED = 3;

  /** In the order in which they are told. */
  public enum Why {
    /** The run did not choose the cases to compare it with. */
    LEFT_OUT,
    /** No other case gave it. */
    ALONE,
    /** It differs, but is not gated, or differs only in its last printed digit. */
    EXCUSED;

    @Override
    public String toString() {
      return Words.of(this);
    }
  }

  /** One warning for each reason that some of the doubts have. */
  public static List<String> warnings(List<UncheckedAgreement> doubts) {
    return Stream.of(Why.values())
        .map(why -> doubts.stream().filter(doubt -> doubt.why == why).toList())
        .filter(alike -> !alike.isEmpty())
        .map(UncheckedAgreement::warning)
        .toList();
  }

  private static String warning(List<UncheckedAgreement> alike) {
    String names =
        some(alike, UncheckedAgreement::metric) + " in " + some(alike, UncheckedAgreement::caseId);
    return switch (alike.get(0).why) {
      case LEFT_OUT ->
          "same_across was not checked for "
              + names
              + ", since the cases to compare with were left out.";
      case ALONE ->
          "same_across was not checked for "
              + names
              + ", since no other case gave the same result to compare.";
      case EXCUSED ->
          "not the same across cases: "
              + names
              + ". That is not red where it is not gated, or differs by one step of the last printed digit.";
    };
  }

  private static String some(
      List<UncheckedAgreement> doubts, Function<UncheckedAgreement, String> name) {
    return Words.some(doubts.stream().map(name).distinct().sorted().toList(), MOST_NAMED);
  }
}
