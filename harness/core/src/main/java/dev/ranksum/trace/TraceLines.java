package dev.ranksum.trace;

import dev.ranksum.input.Fields;
import dev.ranksum.input.Lines;
import dev.ranksum.input.Source;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the lines of one trace file as actions, in whichever dialect they are. */
public final class TraceLines {
  /** A program's steps repeat their messages, so most lines of a trace have been split before. */
  private static final int MOST_REMEMBERED = 4096;

  private static final int LONGEST_REMEMBERED = 100;

  private TraceLines() {}

  public static void scan(Source file, Consumer<TraceAction> consumer) throws IOException {
    Map<String, TraceAction> known = new HashMap<>();
    try (Lines lines = new Lines(file)) {
      for (String line = lines.nextPlain(); line != null; line = lines.nextPlain()) {
        if (known.size() > MOST_REMEMBERED) {
          known.clear();
        }
        TraceAction action =
            line.length() > LONGEST_REMEMBERED
                ? parse(line, lines)
                : known.computeIfAbsent(line, text -> parse(text, lines));
        if (action != null) {
          consumer.accept(action.on(lines.number()));
        }
      }
    }
  }

  /** Null for a comment or an empty line. */
  private static @Nullable TraceAction parse(String line, Lines lines) {
    List<String> fields = Fields.of(line);
    if (fields.isEmpty() || fields.get(0).startsWith("#")) {
      return null;
    }
    if (fields.size() < 2
        || !Fields.isDigits(fields.get(0))
        || fields.get(0).length() > 7
        || !Character.isLetter(fields.get(1).charAt(0))) {
      throw lines.error(
          "the line is not a rank and an action. The trace is cut short or damaged; a comment starts with #.");
    }
    String name = fields.get(1).toLowerCase(Locale.ROOT);
    return new TraceAction(
        Integer.parseInt(fields.get(0)),
        TraceAction.Verb.named(name),
        name,
        new Arguments(fields.subList(2, fields.size())),
        lines.source(),
        lines.number());
  }
}
