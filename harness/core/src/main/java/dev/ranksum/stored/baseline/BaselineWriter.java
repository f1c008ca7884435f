package dev.ranksum.stored.baseline;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ranksum.model.baseline.Allowance;
import dev.ranksum.model.baseline.Approval;
import dev.ranksum.model.baseline.BaselineContent;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.baseline.Provenance;
import dev.ranksum.model.baseline.Scope;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.stored.Json;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Writes a baseline: one entry for each region, labels and measure, with all that was approved of
 * it.
 */
record BaselineWriter(BaselineContent content) {
  void write(Writer file) throws IOException {
    MergeableJson out = new MergeableJson();
    BaselineContent.Origin origin = content.origin();
    out.member("schema_version", Json.MAPPER.valueToTree(BaselineJson.versionOf(content)));
    out.member("case", Json.MAPPER.valueToTree(content.caseId()));
    if (content.scope() instanceof Scope.Testbed testbed) {
      out.member("testbed", Json.MAPPER.valueToTree(testbed.name()));
    }
    out.entry(
        "approved",
        Json.MAPPER.valueToTree(
            StampJson.of(origin.approval(), origin.ran(), StampJson.NOTHING).orElseThrow()));
    out.member(
        "whole_sources", Json.MAPPER.valueToTree(new TreeSet<>(content.part().wholeSources())));
    // The reductions of one metric sort side by side.
    Deque<BaselineMetric> lines =
        content.part().metrics().stream()
            .sorted(Comparator.comparing(BaselineMetric::key))
            .collect(toCollection(ArrayDeque::new));
    Map<MetricKey, List<Allowance>> accepted =
        content.part().accepted().stream().collect(groupingBy(one -> entryOf(one.key())));
    Set<MetricKey> places = content.places().stream().map(BaselineWriter::entryOf).collect(toSet());
    out.open(HeadJson.METRICS);
    List<MetricKey> keys =
        Stream.of(
                lines.stream().map(line -> entryOf(line.key())),
                accepted.keySet().stream(),
                places.stream())
            .flatMap(some -> some)
            .sorted()
            .distinct()
            .toList();
    for (MetricKey key : keys) {
      ObjectNode entry = ofLines(take(lines, key));
      if (entry.isEmpty() && places.contains(key)) {
        entry.put(MergeableJson.PLACE, "on each testbed");
      }
      if (accepted.containsKey(key)) {
        entry.set(MergeableJson.ACCEPTED, ofAllowances(accepted.get(key)));
      }
      EntryName name = EntryName.of(key);
      String text = name.text();
      entry.put(MergeableJson.END, text);
      out.entry(text, name.isPlain() ? entry : add(entry, name));
      out.moveTo(file);
    }
    out.close();
    out.finish();
    out.moveTo(file);
  }

  /** Removes the lines of one entry from the start. */
  private static List<BaselineMetric> take(Deque<BaselineMetric> lines, MetricKey entry) {
    List<BaselineMetric> own = new ArrayList<>();
    while (!lines.isEmpty() && entryOf(lines.getFirst().key()).equals(entry)) {
      own.add(lines.removeFirst());
    }
    return own;
  }

  private static MetricKey entryOf(MetricKey key) {
    return key.reducedBy(Reduce.SUM);
  }

  private ObjectNode ofLines(List<BaselineMetric> lines) {
    List<BaselineMetric> implied =
        lines.stream()
            .flatMap(line -> ValueJson.highestOf(line).stream())
            .filter(lines::contains)
            .toList();
    return chain(
        lines.stream()
            .filter(line -> !implied.contains(line))
            .sorted(newestFirst(BaselineMetric::approval, BaselineMetric::key))
            .map(
                line -> {
                  ObjectNode node = stamped(line.approval(), line.ran());
                  add(node, ValueJson.of(line, !implied.isEmpty()));
                  add(node, PinnedJson.of(line, content.scope()));
                  line.field()
                      .ifPresent(
                          field -> add(node, new SummaryJson(field.summary(), field.snapshot())));
                  return node;
                })
            .toList());
  }

  private ObjectNode ofAllowances(List<Allowance> allowances) {
    return chain(
        allowances.stream()
            .sorted(newestFirst(Allowance::approval, Allowance::key))
            .map(one -> add(stamped(one.approval(), Provenance.UNKNOWN), AcceptedJson.of(one)))
            .toList());
  }

  /** So that every approval changes the first line of its entry. */
  private <T> Comparator<T> newestFirst(
      Function<T, Optional<Approval>> approval, Function<T, MetricKey> key) {
    return Comparator.comparing(
            (T one) -> approval.apply(one).orElse(content.origin().approval()),
            Approval.BY_AGE.reversed())
        .thenComparing(key);
  }

  private ObjectNode stamped(Optional<Approval> approval, Provenance ran) {
    ObjectNode node = Json.MAPPER.createObjectNode();
    approval
        .flatMap(own -> StampJson.of(own, ran, content.origin()))
        .ifPresent(stamp -> add(node, stamp));
    return node;
  }

  /** The first of a metric's reductions, with each further one inside the one before. */
  private static ObjectNode chain(List<ObjectNode> nodes) {
    for (int i = 1; i < nodes.size(); i++) {
      nodes.get(i - 1).set(MergeableJson.ALSO, nodes.get(i));
    }
    return nodes.isEmpty() ? Json.MAPPER.createObjectNode() : nodes.get(0);
  }

  private static ObjectNode add(ObjectNode node, Record part) {
    return node.setAll(Json.MAPPER.<ObjectNode>valueToTree(part));
  }
}
