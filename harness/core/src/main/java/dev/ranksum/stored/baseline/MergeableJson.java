package dev.ranksum.stored.baseline;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Set;

/**
 * Sets JSON in short lines, so that a diff reads well and git can merge it.
 *
 * <p>Git merges two changes only if a line between them stays, and it pairs lines by their text
 * alone. So the first and the last line of an entry have its name and never change: they part it
 * from its neighbours, and keep git from taking it for one that looks alike. The line after the
 * first has the run, which every approval changes, so that two approvals of one metric conflict.
 */
final class MergeableJson {
  static final String ACCEPTED = "accepted";
  static final String ALSO = "also";
  static final String PLACE = "baseline";
  static final String END = "end";

  private static final int WIDTH = 100;
  private static final String INDENT = "  ";

  /** The keys of an entry in their order, line by line. */
  private static final List<List<String>> LINES =
      List.of(
          List.of(ACCEPTED),
          List.of("value", "factor", "gone", "ranks", "run"),
          List.of("reason"),
          List.of("date", "commit"),
          List.of("tools"),
          List.of("ran"),
          List.of("against"),
          List.of("from", "after", "testbed"),
          List.of("width", "bins"),
          List.of("outliers"),
          List.of("each"),
          List.of("runs"),
          List.of("field"),
          List.of("reference"),
          List.of("files"),
          List.of("functions"),
          List.of("floor"),
          List.of("course"),
          List.of("growth"),
          List.of("path"),
          List.of(
              "reduce",
              "kind",
              "unit",
              "better",
              "portable",
              "varies",
              "gated",
              "resolution",
              "inputs",
              "source"),
          List.of("basis"),
          List.of(ALSO),
          List.of("region", "labels", "measure"),
          List.of(PLACE),
          List.of(END));

  static final Set<String> KEYS = LINES.stream().flatMap(List::stream).collect(toSet());

  private final StringBuilder out = new StringBuilder("{");
  private int depth = 1;
  private int lineStart;
  private boolean first = true;

  /** A member on a line of its own, or on as many as it needs. */
  void member(String key, JsonNode value) {
    item(label(key), value, false);
  }

  /** Starts a member that is an object, which {@link #close} ends. */
  void open(String key) {
    open(label(key), '{');
  }

  void close() {
    close('}');
  }

  /** A member that has the {@link #KEYS} of an entry. */
  void entry(String name, JsonNode entry) {
    open(name);
    for (List<String> line : LINES) {
      boolean begun = false;
      for (String key : line) {
        JsonNode value = entry.get(key);
        if (value != null && (key.equals(ACCEPTED) || key.equals(ALSO))) {
          entry(key, value);
        } else if (value != null) {
          item(label(key), value, begun);
          begun = true;
        }
      }
    }
    close();
  }

  void finish() {
    close();
    out.append('\n');
  }

  /** Hands over what has been set since the last time, so that a long file is never in memory. */
  void moveTo(Writer file) throws IOException {
    file.append(out);
    lineStart -= out.length();
    out.setLength(0);
  }

  /** With {@code beside} if it may share the line of the item before it. */
  private void item(String label, JsonNode value, boolean beside) {
    String whole = label + inline(value);
    if (beside && !first && out.length() - lineStart + ", ,".length() + whole.length() <= WIDTH) {
      out.append(", ").append(whole);
    } else if (!value.isContainerNode() || depth * INDENT.length() + whole.length() < WIDTH) {
      nextLine();
      out.append(whole);
    } else if (value.isArray()) {
      open(label, '[');
      value.forEach(element -> item("", element, element.isValueNode()));
      close(']');
    } else {
      open(label, '{');
      value.properties().forEach(member -> member(member.getKey(), member.getValue()));
      close();
    }
  }

  private void open(String label, char bracket) {
    nextLine();
    out.append(label).append(bracket);
    depth++;
    first = true;
  }

  private void close(char bracket) {
    depth--;
    first = true;
    nextLine();
    out.append(bracket);
  }

  private void nextLine() {
    out.append(first ? "\n" : ",\n");
    lineStart = out.length();
    out.append(INDENT.repeat(depth));
    first = false;
  }

  private static String inline(JsonNode value) {
    if (value.isArray()) {
      return value.valueStream().map(MergeableJson::inline).collect(joining(", ", "[", "]"));
    }
    if (value.isObject()) {
      return value
          .propertyStream()
          .map(member -> label(member.getKey()) + inline(member.getValue()))
          .collect(joining(", ", "{", "}"));
    }
    // JSON has no NaN and no infinity.
    boolean text = value.isTextual() || (value.isDouble() && !Double.isFinite(value.asDouble()));
    return text ? quoted(value.asText()) : value.asText();
  }

  private static String label(String key) {
    return quoted(key) + ": ";
  }

  private static String quoted(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }
}
