package dev.ranksum.profile.format.generic;

import dev.ranksum.input.LineSearch;
import dev.ranksum.input.Lines;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.spec.Settings;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * What earlier lines of one file have said about the values that follow, such as a problem's size.
 */
final class Context {
  static final String KEY = "context";

  private final Map<LineSearch, List<String>> searches = new LinkedHashMap<>();
  private final Map<String, String> said = new HashMap<>();

  Context(List<Pattern> patterns) {
    patterns.forEach(pattern -> searches.put(new LineSearch(pattern), RegexFormat.groups(pattern)));
  }

  static List<Pattern> patterns(Settings settings) {
    List<Pattern> patterns =
        settings.patterns(KEY).stream().map(text -> settings.pattern(KEY, text)).toList();
    for (Pattern pattern : patterns) {
      List<String> groups = RegexFormat.groups(pattern);
      if (groups.isEmpty() || groups.contains("value")) {
        throw settings.error(
            KEY,
            "each pattern of \"context\" names a label, and no value. Write for example 'grid = (?<size>\\d+)'.");
      }
    }
    return patterns;
  }

  void see(String line, Lines from) {
    searches.forEach(
        (search, groups) ->
            search.search(
                line,
                from,
                match ->
                    groups.stream()
                        .filter(group -> match.group(group) != null)
                        .forEach(group -> said.put(group, match.group(group).strip()))));
  }

  Labels labels() {
    Map<String, String> labels = new HashMap<>(said);
    labels.keySet().removeAll(Meaning.FIELDS);
    return new Labels(labels);
  }

  /** Fills in what a value's own line does not say. */
  Meaning.Found around(Meaning.Found found) {
    if (said.isEmpty()) {
      return found;
    }
    Map<String, String> labels = new HashMap<>(labels().values());
    labels.putAll(found.labels().values());
    return new Meaning.Found(
        found.value(),
        or(found.region(), "region"),
        new Labels(labels),
        or(found.rank(), "rank"),
        or(found.thread(), "thread"),
        or(found.measure(), "measure"),
        or(found.unit(), "unit"));
  }

  private String or(String own, String part) {
    return own.isBlank() ? said.getOrDefault(part, "") : own;
  }
}
