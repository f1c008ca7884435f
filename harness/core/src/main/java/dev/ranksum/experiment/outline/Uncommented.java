package dev.ranksum.experiment.outline;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The lines of a text without its comments.
 *
 * @param bare the same lines, in which each line of a string is an empty string
 */
record Uncommented(List<String> code, List<String> bare) {
  /** The pattern finds comments, as its first group, and strings. */
  static Uncommented of(String text, Pattern tokens) {
    return new Uncommented(
        lines(text, tokens, string -> string),
        lines(text, tokens, string -> string.replaceAll("[^\n]+", "\"\"")));
  }

  private static List<String> lines(String text, Pattern tokens, UnaryOperator<String> ofString) {
    String rest =
        tokens
            .matcher(text)
            .replaceAll(
                token ->
                    Matcher.quoteReplacement(
                        token.group(1) == null
                            ? ofString.apply(token.group())
                            : token.group().replaceAll("[^\n]+", " ")));
    return Stream.of(rest.split("\n", -1)).map(String::stripTrailing).toList();
  }

  /** For a language in which indenting means nothing. */
  List<String> unindented() {
    return code.stream().map(String::strip).toList();
  }
}
