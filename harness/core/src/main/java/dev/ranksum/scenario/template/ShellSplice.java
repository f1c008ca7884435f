package dev.ranksum.scenario.template;

import dev.ranksum.text.Shell;
import dev.ranksum.text.Words;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Puts values into a shell command so that they stay text. The quoting depends on where a value
 * lands: single quotes protect nothing inside double quotes.
 */
final class ShellSplice {
  private static final Pattern HERE_DOCUMENT =
      Pattern.compile("<<-?[ \\t]*(['\"\\\\]?)(\\w+)['\"]?");

  private enum Context {
    BARE,
    SINGLE,
    DOUBLE,
    COMMENT,
    HERE_EXPANDING,
    HERE_LITERAL,
    /**
     * Backticks, arithmetic, {@code ${ }} and {@code $' '}, where no quoting is safe in every
     * shell.
     */
    UNQUOTABLE
  }

  private record Frame(Context context, String closer) {}

  /** A value cannot stand safely where the command puts it. */
  static final class UnsafePlace extends RuntimeException {
    private static final long serialVersionUID = 1L;

    UnsafePlace(String value) {
      super(
          "the value "
              + Words.quoted(value)
              + " cannot be quoted safely at this place in the command. Pass it through env, and use the variable.");
    }
  }

  private final StringBuilder script = new StringBuilder();
  private final Deque<Frame> frames = new ArrayDeque<>(List.of(new Frame(Context.BARE, "\0")));
  private @Nullable Frame nextLine;
  private int scanned;

  private ShellSplice() {}

  static String of(List<String> pieces) {
    ShellSplice splice = new ShellSplice();
    for (int i = 0; i < pieces.size(); i++) {
      if (i % 2 == 0 || Shell.isPlain(pieces.get(i))) {
        splice.script.append(pieces.get(i));
      } else {
        splice.addValue(pieces.get(i));
      }
    }
    return splice.script.toString();
  }

  private void addValue(String value) {
    while (scanned < script.length()) {
      scanned += step();
    }
    Context context = frames.element().context();
    boolean afterOperator =
        scanned > script.length() || (context != Context.SINGLE && script.toString().endsWith("$"));
    boolean lineSensitive =
        context == Context.COMMENT
            || context == Context.HERE_EXPANDING
            || context == Context.HERE_LITERAL;
    if (afterOperator
        || frames.stream().anyMatch(frame -> frame.context() == Context.UNQUOTABLE)
        || (lineSensitive && value.contains("\n"))) {
      throw new UnsafePlace(value);
    }
    script.append(
        switch (context) {
          case SINGLE -> value.replace("'", "'\\''");
          case DOUBLE -> value.replaceAll("[$`\"\\\\]", "\\\\$0");
          case HERE_EXPANDING -> value.replaceAll("[$`\\\\]", "\\\\$0");
          case COMMENT, HERE_LITERAL -> value;
          case BARE, UNQUOTABLE -> Shell.quote(value);
        });
    scanned = script.length();
  }

  /** Follows the shell's reading of the next characters, and returns how many it took. */
  private int step() {
    Frame frame = frames.element();
    Context context = frame.context();
    if (context == Context.HERE_EXPANDING || context == Context.HERE_LITERAL) {
      String rest = at("\n") ? script.substring(scanned + 1) : "";
      if (rest.lines()
          .findFirst()
          .filter(line -> line.strip().equals(frame.closer()))
          .isPresent()) {
        frames.pop();
        return 1;
      }
    } else if (at(frame.closer())) {
      frames.pop();
      return context == Context.COMMENT ? 0 : frame.closer().length();
    }
    if (context == Context.SINGLE
        || context == Context.COMMENT
        || context == Context.HERE_LITERAL) {
      return 1;
    }
    if (at("\\")) {
      return 2;
    }
    int taken = openExpansion();
    return taken > 0 ? taken : context == Context.BARE ? stepBare() : 1;
  }

  private int openExpansion() {
    if (at("$((")) {
      return open("$((", Context.UNQUOTABLE, "))");
    }
    return open("$(", Context.BARE, ")")
        + open("${", Context.UNQUOTABLE, "}")
        + open("`", Context.UNQUOTABLE, "`");
  }

  private int stepBare() {
    if (at("\n") && nextLine != null) {
      frames.push(nextLine);
      nextLine = null;
      return 0;
    }
    if (at("<<<")) {
      return 3;
    }
    Matcher document = HERE_DOCUMENT.matcher(script).region(scanned, script.length());
    if (document.lookingAt()) {
      nextLine =
          new Frame(
              document.group(1).isEmpty() ? Context.HERE_EXPANDING : Context.HERE_LITERAL,
              document.group(2));
      return document.end() - scanned;
    }
    boolean startsWord =
        scanned == 0
            || Character.isWhitespace(script.charAt(scanned - 1))
            || script.charAt(scanned - 1) == ';';
    int taken =
        open("$'", Context.UNQUOTABLE, "'")
            + open("'", Context.SINGLE, "'")
            + open("\"", Context.DOUBLE, "\"")
            + open("(", Context.BARE, ")")
            + (startsWord ? open("#", Context.COMMENT, "\n") : 0);
    return Math.max(1, taken);
  }

  private int open(String opener, Context context, String closer) {
    if (!at(opener)) {
      return 0;
    }
    frames.push(new Frame(context, closer));
    return opener.length();
  }

  private boolean at(String text) {
    return scanned + text.length() <= script.length()
        && script.substring(scanned, scanned + text.length()).equals(text);
  }
}
