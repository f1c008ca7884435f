package dev.ranksum.experiment.outline;

import java.util.regex.Pattern;

/** Finds the lines of C and C++ that continue a statement. The body of an {@code if} does not. */
final class StatementsOfC {
  private static final Pattern BEFORE_A_CONDITION =
      Pattern.compile("\\b(?:if|for|while|switch|constexpr)\\s*+$");
  private static final Pattern BEFORE_A_LIST = Pattern.compile("(?:[=(,{]|\\breturn)\\s*+$");
  private static final Pattern BEFORE_A_STATEMENT =
      Pattern.compile("\\s*+(?:else|do|(?:case\\b[^?]*|\\w++\\s*+):)\\s*+");

  /** Only this much of a statement's end is kept. */
  private static final int LONGEST = 200;

  private final Outline outline;

  /** Empty between two statements. */
  private final StringBuilder statement = new StringBuilder();

  private int brackets;
  private boolean isCondition;

  StatementsOfC(Outline outline) {
    this.outline = outline;
  }

  void read(int number, String line) {
    if (!statement.isEmpty()) {
      outline.continueAt(number);
    }
    (line + " ").chars().forEach(sign -> take((char) sign));
    if (BEFORE_A_STATEMENT.matcher(statement).matches()) {
      statement.setLength(0);
    }
  }

  private void take(char sign) {
    if (sign == '(' && brackets++ == 0) {
      isCondition = BEFORE_A_CONDITION.matcher(statement).find();
    } else if (sign == ')') {
      brackets = Math.max(0, brackets - 1);
    }
    boolean opensABlock = sign == '{' && !BEFORE_A_LIST.matcher(statement).find();
    if (opensABlock) {
      brackets = 0;
      isCondition = false;
    }
    if (opensABlock || sign == ';' || (sign == ')' && brackets == 0 && isCondition)) {
      statement.setLength(0);
    } else if (!statement.isEmpty() || (sign != '}' && !Character.isWhitespace(sign))) {
      statement.append(sign).delete(0, Math.max(0, statement.length() - LONGEST));
    }
  }
}
