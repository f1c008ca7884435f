package dev.ranksum.scenario.template;

import static java.util.stream.Collectors.joining;

import io.pebbletemplates.pebble.PebbleEngine;
import io.pebbletemplates.pebble.lexer.Syntax;
import io.pebbletemplates.pebble.loader.StringLoader;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Fills in {@code {{ }}}, and keeps apart what the user wrote and the values that were put in. */
final class Template {
  /** Marks the start and the end of each value. A scenario that holds this character is refused. */
  private static final String MARK = "\0";

  private Template() {}

  /**
   * Pieces at even positions are the template's own text, or {@code | raw}; those at odd positions
   * are values.
   */
  static List<String> pieces(String source, Map<String, Object> variables) {
    if (!source.contains("{{")) {
      return List.of(source);
    }
    StringWriter out = new StringWriter();
    try {
      Engine.INSTANCE.getTemplate(source).evaluate(out, variables, Locale.ROOT);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return List.of(out.toString().split(MARK, -1));
  }

  static String plain(List<String> pieces) {
    return String.join("", pieces);
  }

  static String pattern(List<String> pieces) {
    return IntStream.range(0, pieces.size())
        .mapToObj(i -> i % 2 == 0 ? pieces.get(i) : Pattern.quote(pieces.get(i)))
        .collect(joining());
  }

  /** Holds Pebble, so that it is loaded only when a scenario has a template. */
  private static final class Engine {
    static final PebbleEngine INSTANCE =
        new PebbleEngine.Builder()
            .loader(new StringLoader())
            .syntax(syntax())
            .strictVariables(true)
            .addEscapingStrategy("mark", value -> MARK + value + MARK)
            .defaultEscapingStrategy("mark")
            .build();

    /**
     * Shells use {@code ${#a}} and {@code printf '{%d}'}, so Pebble's comments and tags get marks
     * that cannot be typed.
     */
    private static Syntax syntax() {
      return new Syntax.Builder()
          .setCommentOpenDelimiter(MARK + "#")
          .setExecuteOpenDelimiter(MARK + "%")
          .setEnableNewLineTrimming(false)
          .build();
    }

    private Engine() {}
  }
}
