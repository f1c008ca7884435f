package dev.ranksum.instrument.probe;

import dev.ranksum.instrument.CallPlaces;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.code.Located;
import dev.ranksum.profile.code.Place;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sums the lines that {@code sites.h} writes over the ranks of one job. */
final class SiteLines {
  private static final Pattern SITE =
      Pattern.compile(
          "site (\\w+) (\\d{1,18}) (\\d{1,18}) (\\p{XDigit}{1,16}) (.+)", Pattern.DOTALL);

  private final Map<MetricKey, Map<Place, Double>> byMetric = new TreeMap<>();

  /** Counts a line under each of some labels. Returns whether it is well formed. */
  boolean add(String line, Set<Labels> under) {
    Matcher site = SITE.matcher(line);
    if (!site.matches()) {
      return false;
    }
    Place place = CallPlaces.of(site.group(5), Long.parseUnsignedLong(site.group(4), 16));
    for (Labels labels : under) {
      add(site.group(1), labels, Measure.CALLS, place, Long.parseLong(site.group(2)));
      add(site.group(1), labels, Measure.BYTES, place, Long.parseLong(site.group(3)));
    }
    return true;
  }

  private void add(String function, Labels labels, Measure measure, Place place, long value) {
    if (value > 0) {
      byMetric
          .computeIfAbsent(
              new MetricKey(function, labels, measure.name(), Reduce.SUM),
              unused -> new HashMap<>())
          .merge(place, (double) value, Double::sum);
    }
  }

  void tell(Sink sink) {
    byMetric.forEach((key, costs) -> sink.locate(new Located(key, costs, Map.of())));
  }
}
