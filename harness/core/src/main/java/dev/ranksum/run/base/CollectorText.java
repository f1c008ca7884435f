package dev.ranksum.run.base;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.spec.Case;
import dev.ranksum.text.Glob;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A collector as it is written, whichever file and line it stands in. */
public record CollectorText(String format, Map<String, List<String>> values) {
  public static CollectorText of(Case.Collect collect) {
    Map<String, List<String>> values = new TreeMap<>();
    for (String key : collect.settings().keys()) {
      values.put(
          key,
          Case.Collect.PATTERNS.contains(key)
              ? collect.settings().patterns(key)
              : collect.settings().texts(key));
    }
    values.put("files", collect.files().stream().map(Glob::text).toList());
    values.remove("format");
    return new CollectorText(collect.format(), values);
  }

  public static Set<CollectorText> all(List<Case.Collect> collectors) {
    return collectors.stream().map(CollectorText::of).collect(toSet());
  }

  /** Empty for a key that is absent. */
  public List<String> valuesOf(String key) {
    return values.getOrDefault(key, List.of());
  }

  public List<String> keysThatDifferIn(CollectorText other) {
    return Stream.concat(values.keySet().stream(), other.values.keySet().stream())
        .distinct()
        .sorted()
        .filter(key -> !valuesOf(key).equals(other.valuesOf(key)))
        .toList();
  }
}
