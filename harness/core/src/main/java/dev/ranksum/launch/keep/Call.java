package dev.ranksum.launch.keep;

import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.text.translate.AggregateTranslator;
import org.apache.commons.text.translate.CharSequenceTranslator;
import org.apache.commons.text.translate.LookupTranslator;
import org.apache.commons.text.translate.OctalUnescaper;

/** A system call as strace prints it, such as {@code mkdirat(3</tmp>, "a", 0700) = 0}. */
record Call(String name, List<String> arguments, String result) {
  private static final CharSequenceTranslator UNESCAPE =
      new AggregateTranslator(
          new OctalUnescaper(),
          new LookupTranslator(
              Map.of(
                  "\\\\", "\\", "\\\"", "\"", "\\n", "\n", "\\t", "\t", "\\r", "\r", "\\f", "\f",
                  "\\v", "\013")));

  static Call parse(String text) throws NoProof {
    int open = text.indexOf('(');
    List<String> arguments = new ArrayList<>();
    int start = open + 1;
    int depth = 0;
    for (int at = start; open > 0 && at < text.length(); at++) {
      char next = text.charAt(at);
      if (next == '"' || next == '<') {
        at = closing(text, at, next == '<' ? '>' : '"');
      } else if (next == '(' || next == '[' || next == '{') {
        depth++;
      } else if (depth > 0 && (next == ')' || next == ']' || next == '}')) {
        depth--;
      } else if (depth == 0 && (next == ',' || next == ')')) {
        arguments.add(text.substring(start, at).strip());
        start = at + 1;
        String rest = next == ')' ? text.substring(start).strip() : "";
        if (rest.startsWith("= ")) {
          return new Call(text.substring(0, open), arguments, rest.substring(2));
        }
      }
    }
    throw unknown(text);
  }

  static NoProof unknown(String line) {
    return new NoProof("Ranksum cannot follow " + Words.shortened(HostScripts.readable(line), 120));
  }

  private static int closing(String text, int opening, char mark) {
    int at = opening + 1;
    while (at < text.length() && text.charAt(at) != mark) {
      at += text.charAt(at) == '\\' ? 2 : 1;
    }
    return at;
  }

  boolean succeeded() {
    return Character.isDigit(result.charAt(0));
  }

  boolean foundNothing() {
    return result.startsWith("-1 ENOENT") || result.startsWith("-1 ENOTDIR");
  }

  /** Whether a flag is among the arguments. */
  boolean has(String flag) {
    for (String argument : arguments) {
      if (argument.contains(flag) && argument.indexOf('"') < 0 && argument.indexOf('<') < 0) {
        return true;
      }
    }
    return false;
  }

  /** The text of an argument that is a whole string. */
  static Optional<String> string(String argument) {
    return argument.length() > 1 && argument.startsWith("\"") && argument.endsWith("\"")
        ? Optional.of(unescape(argument.substring(1, argument.length() - 1)))
        : Optional.empty();
  }

  /** The path of a file descriptor, which is an argument or a result. */
  static Optional<String> pathOf(String descriptor) {
    int open = descriptor.indexOf("</");
    int close = descriptor.lastIndexOf('>');
    return open > 0 && close > open && !descriptor.startsWith("\"")
        ? Optional.of(unescape(descriptor.substring(open + 1, close)))
        : Optional.empty();
  }

  private static String unescape(String text) {
    return text.indexOf('\\') < 0 ? text : UNESCAPE.translate(text);
  }

  @Override
  public String toString() {
    return name + "(" + String.join(", ", arguments) + ")";
  }
}
