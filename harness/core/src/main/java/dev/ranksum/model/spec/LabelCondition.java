package dev.ranksum.model.spec;

import dev.ranksum.text.Glob;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A test of one label: a glob, or a comparison with a number such as {@code <=1024}. */
public record LabelCondition(String operator, String operand) {
  private static final Pattern SYNTAX =
      Pattern.compile("(<=|>=|<|>|!=|==?|)\\s*(.*)", Pattern.DOTALL);
  private static final Pattern NUMBER = Pattern.compile("[+-]?\\d+(\\.\\d*)?([eE][+-]?\\d+)?");

  /** Empty if the text orders by something that is not a number. */
  public static Optional<LabelCondition> parse(String text) {
    Matcher parts = SYNTAX.matcher(text.strip());
    return parts.matches()
        ? Optional.of(new LabelCondition(parts.group(1), parts.group(2)))
            .filter(c -> !c.orders() || isNumber(c.operand()))
        : Optional.empty();
  }

  public boolean matches(@Nullable String label) {
    if (label == null) {
      return false;
    }
    if (!orders()) {
      return new Glob(operand).matches(label) != operator.equals("!=");
    }
    if (!isNumber(label)) {
      return false;
    }
    int order = Double.compare(Double.parseDouble(label), Double.parseDouble(operand));
    return order == 0 ? operator.endsWith("=") : (order < 0) == operator.startsWith("<");
  }

  private boolean orders() {
    return operator.startsWith("<") || operator.startsWith(">");
  }

  private static boolean isNumber(String text) {
    return NUMBER.matcher(text).matches();
  }
}
