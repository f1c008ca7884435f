package dev.ranksum.profile.format.generic;

import static java.util.Objects.requireNonNullElse;
import static java.util.function.UnaryOperator.identity;

import dev.ranksum.input.Fields;
import dev.ranksum.input.LineSearch;
import dev.ranksum.input.Lines;
import dev.ranksum.input.Source;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Format;
import dev.ranksum.profile.format.Runs;
import dev.ranksum.profile.format.Table;
import dev.ranksum.text.Suggestion;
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
  private static final String VALUE = "value";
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
    return Stream.concat(
            Stream.of("pattern", "measures", "numbered", Context.KEY, "optional", "ungated"),
            Meaning.KEYS.stream())
        .toList();
  }

  @Override
  public Reader configure(Settings settings) {
    Pattern pattern =
        settings.pattern("pattern", settings.required("pattern", "'time = (?<value>\\S+)'"));
    List<String> groups = groups(pattern);
    List<Pattern> earlier = Context.patterns(settings);
    boolean optional = settings.flag("optional").orElse(false);
    boolean numbered = settings.flag("numbered").orElse(false);
    Meaning.Use use = numbered ? Meaning.Use.VALUE : Meaning.Use.NUMBERABLE;
    List<String> values = values(settings, groups);
    Meaning meaning = new Meaning(settings, false);
    return (sources, sink) -> {
      Table table = new Table();
      Map<List<String>, Runs> runs = new HashMap<>();
      LineSearch search = new LineSearch(pattern);
      for (Source source : sources) {
        try (Lines lines = new Lines(source)) {
          Context context = new Context(earlier);
          for (String line = lines.next(); line != null; line = lines.next()) {
            String searched = line;
            context.see(line, lines);
            search.search(
                line,
                lines,
                match -> {
                  for (String value : values) {
                    if (value.equals(VALUE) || match.group(value) != null) {
                      requireWholeNumber(match, value, searched, lines);
                      Meaning.Found found = context.around(found(match, groups, values, value));
                      meaning.add(
                          table,
                          numbered ? inNextRun(found, runs) : found,
                          use,
                          identity(),
                          lines::error);
                    }
                  }
                });
          }
        }
      }
      if (table.isEmpty() && !optional) {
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

  private static Meaning.Found inNextRun(Meaning.Found found, Map<List<String>, Runs> runs) {
    Labels labels =
        runs.computeIfAbsent(
                List.of(found.region(), found.rank(), found.thread(), found.measure()),
                unused -> new Runs())
            .next(found.labels());
    return new Meaning.Found(
        found.value(),
        found.region(),
        labels,
        found.rank(),
        found.thread(),
        found.measure(),
        found.unit());
  }

  /** The names of a pattern's groups. */
  static List<String> groups(Pattern pattern) {
    return GROUP
        .matcher(pattern.pattern())
        .results()
        .map(group -> group.group(1))
        .filter(Objects::nonNull)
        .toList();
  }

  /**
   * The groups that hold numbers. Without one called {@code value}, each group that is no part of a
   * measurement is a measure.
   */
  private static List<String> values(Settings settings, List<String> groups) {
    List<String> named = settings.texts("measures");
    for (String name : named) {
      if (!groups.contains(name)) {
        throw settings.error(
            "measures",
            "the pattern has no group named "
                + Words.quoted(name)
                + ". "
                + Suggestion.among(name, groups));
      }
    }
    if (named.isEmpty() && groups.contains(VALUE)) {
      return List.of(VALUE);
    }
    List<String> values =
        named.isEmpty()
            ? groups.stream().filter(group -> !Meaning.FIELDS.contains(group)).toList()
            : named;
    if (values.isEmpty()) {
      throw settings.error(
          "pattern",
          "the pattern has no group named \"value\". Mark the number as in 'time = (?<value>\\S+)', or name a group after each measure.");
    }
    if (groups.contains(VALUE)
        || groups.contains("measure")
        || settings.keys().contains("measure")) {
      throw settings.error(
          "pattern",
          "the pattern has no group named \"value\", or lists its measures, so its groups name them. Keep that, or \"measure\" with (?<value>...).");
    }
    return values;
  }

  /** A pattern such as {@code [0-9.]+} would read {@code 1.5e-9} as 1.5. */
  private static void requireWholeNumber(Matcher match, String group, String line, Lines lines) {
    int start = match.start(group);
    int end = match.end(group);
    if (start == end || !Fields.isNumber(match.group(group))) {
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
                && !match.pattern().pattern().matches("(?s).*[-.]\\(\\?<" + group + ">.*")
            ? before.group()
            : "";
    String rest = end == match.end() && after.lookingAt() ? after.group() : "";
    if (!lost.isEmpty() || !rest.isEmpty()) {
      throw lines.error(
          "the pattern takes "
              + Words.quoted(match.group(group))
              + " out of the number "
              + Words.quoted(lost + match.group(group) + rest)
              + ". Write (?<"
              + group
              + ">\\S+) between fixed text.");
    }
  }

  private static Meaning.Found found(
      Matcher match, List<String> groups, List<String> values, String value) {

    Map<String, String> labels = new HashMap<>();
    for (String group : groups) {
      if (!Meaning.FIELDS.contains(group)
          && !values.contains(group)
          && match.group(group) != null) {
        labels.put(group, match.group(group).strip());
      }
    }
    UnaryOperator<String> part =
        name -> groups.contains(name) ? requireNonNullElse(match.group(name), "") : "";
    return new Meaning.Found(
        part.apply(value),
        part.apply("region"),
        new Labels(labels),
        part.apply("rank"),
        part.apply("thread"),
        value.equals(VALUE) ? part.apply("measure") : value,
        part.apply("unit"));
  }
}
