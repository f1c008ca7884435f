package dev.ranksum.stored.baseline;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.ranksum.model.InputException;
import dev.ranksum.model.baseline.Allowance;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.baseline.BaselineContent;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.baseline.Scope;
import dev.ranksum.model.field.Field;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.stored.Json;
import dev.ranksum.stored.Pool;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a file of version 2, entry by entry, so that a long one is in memory only once. */
final class BaselineReader {
  private static final ObjectReader PART =
      Json.MAPPER.reader().without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
  private static final Set<String> WITHOUT_A_LINE =
      Set.of(
          MergeableJson.ACCEPTED,
          MergeableJson.PLACE,
          MergeableJson.END,
          "region",
          "labels",
          "measure");

  private final Scope scope;
  private final BaselineContent.Origin origin;
  private final List<BaselineMetric> lines = new ArrayList<>();
  private final Map<MetricKey, Allowance> accepted = new LinkedHashMap<>();
  private final Set<MetricKey> places = new HashSet<>();

  // Most lines have these in common.
  private final Map<StampJson, BaselineContent.Origin> stamps = new HashMap<>();
  private final Map<PinnedJson, Definition> definitions = new HashMap<>();
  private final Pool pool = new Pool();

  private BaselineReader(HeadJson head) {
    scope = head.scope();
    origin = head.approved().toModel(StampJson.NOTHING);
  }

  static BaselineContent read(String file, BaselineJson.Source text) throws IOException {
    // This passes over the metrics, so they may stand anywhere.
    HeadJson head = Json.MAPPER.readValue(text.open(), HeadJson.class);
    BaselineReader reader = new BaselineReader(head);
    try (JsonParser parser = Json.MAPPER.createParser(text.open())) {
      if (!Json.seek(parser, HeadJson.METRICS) || parser.nextToken() != JsonToken.START_OBJECT) {
        throw new InputException(file + ": \"metrics\" is missing" + BaselineJson.WAY_OUT);
      }
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        String name = parser.currentName();
        int line = parser.currentTokenLocation().getLineNr();
        parser.nextToken();
        try {
          reader.entry(name, PART.readTree(parser));
        } catch (JsonProcessingException | IllegalArgumentException e) {
          String cause =
              e instanceof JsonProcessingException json ? Json.cause(json) : e.getMessage();
          throw new InputException(
              file + ":" + line + ": " + Words.quoted(name) + ": " + cause + BaselineJson.WAY_OUT,
              e);
        }
      }
    }
    reader.lines.sort(Comparator.comparing(BaselineMetric::key));
    return new BaselineContent(
        head.caseId(),
        reader.scope,
        reader.origin,
        new Baseline.Part(reader.lines, head.wholeSources(), List.copyOf(reader.accepted.values())),
        reader.places,
        false);
  }

  private void entry(String name, JsonNode entry) throws JsonProcessingException {
    if (!entry.path(MergeableJson.END).asText(name).equals(name)) {
      throw new IllegalArgumentException(
          "it ends as "
              + Words.quoted(entry.get(MergeableJson.END).asText())
              + ", so two entries were mixed up");
    }
    MetricKey key =
        pool.shareParts(
            (entry.has("region")
                    ? part(entry, EntryName.class)
                    : EntryName.parse(name)
                        .orElseThrow(
                            () -> new IllegalArgumentException("a name must be REGION/MEASURE")))
                .toKey());
    for (JsonNode node : chain(entry.get(MergeableJson.ACCEPTED))) {
      Allowance allowance = part(node, AcceptedJson.class).toModel(key, stampOf(node).approval());
      if (accepted.put(allowance.key(), allowance) != null) {
        throw new IllegalArgumentException("it is accepted twice");
      }
    }
    if (entry.has(MergeableJson.PLACE)) {
      places.add(key);
    }
    boolean hasNoLine =
        (entry.has(MergeableJson.PLACE) || entry.has(MergeableJson.ACCEPTED))
            && entry.propertyStream().map(Map.Entry::getKey).allMatch(WITHOUT_A_LINE::contains);
    for (JsonNode node : chain(hasNoLine ? null : entry)) {
      line(key, node);
    }
  }

  private void line(MetricKey key, JsonNode node) throws JsonProcessingException {
    PinnedJson pinned = part(node, PinnedJson.class);
    ValueJson value = part(node, ValueJson.class);
    BaselineContent.Origin stamp = stampOf(node);
    BaselineMetric line =
        value
            .toModel(
                key,
                definitions.computeIfAbsent(pinned, one -> one.toDefinition(scope)),
                pinned,
                pool)
            .approvedBy(stamp.approval(), stamp.ran());
    if (node.has("field")) {
      SummaryJson summary = part(node, SummaryJson.class);
      line =
          line.with(
              new Field(key.region(), summary.field(), pool.share(summary.reference()), true));
    }
    lines.add(line);
    if (value.reduce() == null) {
      ValueJson.highestOf(line).ifPresent(lines::add);
    }
  }

  private BaselineContent.Origin stampOf(JsonNode node) throws JsonProcessingException {
    return StampJson.KEYS.stream().anyMatch(node::has)
        ? stamps.computeIfAbsent(part(node, StampJson.class), stamp -> stamp.toModel(origin))
        : origin;
  }

  /**
   * One node for each reduction. Most keys may be left out, so one that is misspelt must not pass
   * for absent.
   */
  private static List<JsonNode> chain(@Nullable JsonNode first) {
    List<JsonNode> nodes = new ArrayList<>();
    for (JsonNode node = first; node != null; node = node.get(MergeableJson.ALSO)) {
      nodes.add(node);
      if (!node.isObject()) {
        throw new IllegalArgumentException("an object is expected");
      }
      node.fieldNames()
          .forEachRemaining(
              key -> {
                if (!MergeableJson.KEYS.contains(key)) {
                  throw new IllegalArgumentException("unknown key " + Words.quoted(key));
                }
              });
    }
    return nodes;
  }

  private static <T> T part(JsonNode node, Class<T> type) throws JsonProcessingException {
    return Json.MAPPER.treeToValue(node, type);
  }
}
