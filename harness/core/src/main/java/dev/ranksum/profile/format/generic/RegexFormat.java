package dev.ranksum.profile.format.generic;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Format;
import dev.ranksum.profile.format.Table;
import dev.ranksum.profile.input.Fields;
import dev.ranksum.profile.input.LineSearch;
import dev.ranksum.profile.input.Lines;
import dev.ranksum.profile.input.Source;
import dev.ranksum.text.Words;
import java.io.Reader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Values that a user's pattern finds, line by line. A named group that is no part of a measurement
 * is a label.
 */
public final class RegexFormat implements Format {
  private static final Pattern GROUP =
      Pattern.compile(
          "\\\\Q.*?\\\\E|\\\\.|\\[\\^?]?(?:\\\\.|[^]])*+]|\\(\\?<([a-zA-Z][a-zA-Z0-9]*)>");

  private static final Pattern REST_OF_NUMBER =
      Pattern.compile("(?:\\.?\\d++)?[eEdD][+-]?\\d++|(?:[.,:]?\\d++)++");
  private static final Pattern START_OF_NUMBER =
      Pattern.compile("(?:-?\\d[\\d.]*+(?:[eEdD][+-]?)?|(?<![^\\s=:(,])-)$");

  @Override
  public String name() {
    return "regex";
  }

  @Override
  public List<String> keys() {
    return Stream.concat(Stream.of("pattern"), Meaning.KEYS.stream()).toList();
  }

  @Override
  public Reader configure(Settings settings) {
    Pattern pattern =
        settings.pattern("pattern", settings.required("pattern", "'time = (?<value>\\S+)'"));
    List<String> groups =
        GROUP
            .matcher(pattern.pattern())
            .results()
            .map(group -> group.group(1))
            .filter(Objects::nonNull)
            .toList();
    if (!groups.contains("value")) {
      throw settings.error(
          "pattern",
          "the pattern has no group named \"value\". Mark the number as in 'time = (?<value>\\S+)'.");
    }
    Meaning meaning = new Meaning(settings, false);
    return (sources, sink) -> {
      Table table = new Table();
      LineSearch search = new LineSearch(pattern);
      for (Source source : sources) {
        try (Lines lines = new Lines(source)) {

          for (String line = lines.next(); line != null; line = lines.next()) {
            String searched = line;
            search.search(
                line,
                lines,
                match -> {
                  requireWholeNumber(match, searched, lines);
                  meaning.add(table, found(match, groups), lines::error);
                });
          }
        }
      }
      if (table.isEmpty()) {
        throw sources
            .get(0)
            .error(
                "no line matches the pattern "
                    + Words.quoted(pattern.pattern())
                    + ", so its metric is missing. Standard error is not read, unless the command has 2>&1.");
      }
      table.sendTo(sink);
    };
  }

  /** A pattern such as {@code [0-9.]+} would read {@code 1.5e-9} as 1.5. */
  private static void requireWholeNumber(Matcher match, String line, Lines lines) {
    int start = match.start("value");
    int end = match.end("value");
    if (start == end || !Fields.isNumber(match.group("value"))) {
      return;
    }
    Matcher before =
        START_OF_NUMBER
            .matcher(line)
            .region(Math.max(0, start - 40), start)
            .useTransparentBounds(true);
    Matcher after = REST_OF_NUMBER.matcher(line).region(end, line.length());
    String lost =
        before.find()
                && Character.isDigit(line.charAt(start))
                && !match.pattern().pattern().matches("(?s).*[-.]\\(\\?<value>.*")
            ? before.group()
            : "";
    String rest = end == match.end() && after.lookingAt() ? after.group() : "";
    if (!lost.isEmpty() || !rest.isEmpty()) {
      throw lines.error(
          "the pattern takes "
              + Words.quoted(match.group("value"))
              + " out of the number "
              + Words.quoted(lost + match.group("value") + rest)
              + ". Write (?<value>\\S+) between fixed text.");
    }
  }

  private static Meaning.Found found(Matcher match, List<String> groups) {

    Map<String, String> labels = new HashMap<>();
    for (String group : groups) {
      if (!Meaning.FIELDS.contains(group) && match.group(group) != null) {
        labels.put(group, match.group(group).strip());
      }
    }
    UnaryOperator<String> part =
        name -> groups.contains(name) ? requireNonNullElse(match.group(name), "") : "";
    return new Meaning.Found(
        part.apply("value"),
        part.apply("region"),
        new Labels(labels),
        part.apply("rank"),
        part.apply("thread"),
        part.apply("measure"),
        part.apply("unit"));
  }
}
