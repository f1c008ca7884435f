package dev.ranksum.instrument.probe;

import dev.ranksum.instrument.CallPlaces;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.code.Located;
import dev.ranksum.profile.code.Place;
import dev.ranksum.profile.code.StackCost;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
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

  private static final Pattern UNFREED = Pattern.compile("unfreed (\\w+) (\\d{1,18})");
  private static final Pattern CALLER = Pattern.compile("(\\p{XDigit}{1,16}) (.+)", Pattern.DOTALL);

  private final Map<MetricKey, List<StackCost>> origins = new TreeMap<>();
  private final Map<MetricKey, Map<Place, Double>> byMetric = new TreeMap<>();

  /** Returns whether the line is well formed. A call in a phase is one of the whole job too. */
  boolean add(String line, Labels job, Labels phase) {
    Matcher site = SITE.matcher(line);
    if (!site.matches()) {
      return false;
    }
    Place place = CallPlaces.of(site.group(5), Long.parseUnsignedLong(site.group(4), 16));
    long count = Long.parseLong(site.group(2));
    for (Labels labels : Set.copyOf(List.of(job, phase))) {
      add(site.group(1), labels, Measure.CALLS.name(), place, count);
      add(site.group(1), labels, Measure.BYTES.name(), place, Long.parseLong(site.group(3)));
    }
    return true;
  }

  private void add(String region, Labels labels, String measure, Place place, long value) {
    if (value > 0) {
      byMetric
          .computeIfAbsent(
              new MetricKey(region, labels, measure, Reduce.SUM), unused -> new HashMap<>())
          .merge(place, (double) value, Double::sum);
    }
  }

  /** The same for a line of handles that were never freed. */
  boolean addOrigin(String line, Labels job) {
    List<String> fields = List.of(line.split("\t", -1));
    Matcher unfreed = UNFREED.matcher(fields.get(0));
    List<Matcher> callers = fields.stream().skip(1).map(CALLER::matcher).toList();
    if (!unfreed.matches() || !callers.stream().allMatch(Matcher::matches)) {
      return false;
    }
    List<Place> stack =
        callers.stream()
            .map(
                caller ->
                    CallPlaces.of(caller.group(2), Long.parseUnsignedLong(caller.group(1), 16)))
            .toList();
    for (Labels labels : List.of(job, job.with(Labels.KIND, unfreed.group(1)))) {
      origins
          .computeIfAbsent(
              new MetricKey(
                  MetricKey.HANDLES.region(), labels, MetricKey.HANDLES.measure(), Reduce.SUM),
              unused -> new ArrayList<>())
          .add(new StackCost(stack, Double.parseDouble(unfreed.group(2))));
    }
    return true;
  }

  void tell(Sink sink) {
    origins.forEach((key, stacks) -> sink.locate(Located.byStack(key, stacks, List.of())));
    byMetric.forEach((key, costs) -> sink.locate(new Located(key, costs, Map.of())));
  }
}
