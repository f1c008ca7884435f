package dev.ranksum.stored.baseline;

import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.stored.Json;
import dev.ranksum.text.Digest;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The name of an entry: {@code REGION[LABELS]/MEASURE}, as {@code approve --metric} takes it. Where
 * that could be read in two ways, it ends in a hash, and the entry spells out its parts.
 */
record EntryName(String region, Map<String, String> labels, String measure) {
  private static final Pattern LABELS =
      Pattern.compile("\\[([^\\[;=]++=[^\\[;\\]]*+(?:;[^\\[;=]++=[^\\[;\\]]*+)*+)]\\z");
  private static final int HASH_LENGTH = 8;

  static EntryName of(MetricKey key) {
    return new EntryName(key.region(), key.labels().values(), key.measure());
  }

  /** Empty for text that has no slash. */
  static Optional<EntryName> parse(String name) {
    int slash = name.lastIndexOf('/');
    if (slash < 0) {
      return Optional.empty();
    }
    String region = name.substring(0, slash);
    Map<String, String> labels = new HashMap<>();
    Matcher bracket = LABELS.matcher(region);
    if (bracket.find()) {
      for (String label : bracket.group(1).split(";", -1)) {
        String[] parts = label.split("=", 2);
        labels.put(parts[0], parts[1]);
      }
      region = region.substring(0, bracket.start());
    }
    return Optional.of(new EntryName(region, labels, name.substring(slash + 1)));
  }

  /** Whether its text alone says what its parts are. */
  boolean isPlain() {
    return parse(toKey().selector()).equals(Optional.of(this));
  }

  String text() {
    String selector = toKey().selector();
    return isPlain()
        ? selector
        : selector
            + " ~"
            + Digest.of(Json.MAPPER.valueToTree(this).toString()).substring(0, HASH_LENGTH);
  }

  /** The key that stands for all of an entry's reductions. */
  MetricKey toKey() {
    return new MetricKey(region, new Labels(labels), measure, Reduce.SUM);
  }
}
