package dev.ranksum.profile.format.caliper;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.ranksum.input.Fields;
import dev.ranksum.input.Source;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.profile.format.timing.CallPaths;
import dev.ranksum.text.Words;
import java.io.CharConversionException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** A json-split document. Its rows precede what explains them, so it is read twice. */
final class SplitJson {
  static final String MARK = "\"column_metadata\"";

  private static final int MOST_ENTRIES = 1_000_000;

  private record Node(String label, int parent) {}

  private record Column(String name, boolean isValue, Optional<ColumnMeaning> quantity) {}

  private final Source source;
  private final CaliperProfile profile;
  private final List<String> names = new ArrayList<>();
  private final List<Map<String, String>> metadata = new ArrayList<>();
  private final List<Node> nodes = new ArrayList<>();
  private long line = 1;

  /** Reads the value of one of the document's fields. */
  private interface FieldReader {
    void read(String field, JsonParser json) throws IOException;
  }

  SplitJson(Source source, CaliperProfile profile) {
    this.source = source;
    this.profile = profile;
  }

  void read() throws IOException {
    profile.startSource(this::error);
    forEachField(this::readLayout);
    require(
        !names.isEmpty() && names.size() == metadata.size(),
        "columns and column_metadata differ in length");
    List<Column> columns = IntStream.range(0, names.size()).mapToObj(this::column).toList();
    forEachField(
        (field, json) -> {
          if (field.equals("data")) {
            while (nextElement(json)) {
              profile.add(readRow(json, columns));
            }
          }
        });
    profile.endSource();
  }

  private void forEachField(FieldReader reader) throws IOException {
    try (JsonParser json = new JsonFactory().createParser(source.path().toFile())) {
      require(json.nextToken() == JsonToken.START_OBJECT, "the file is not one JSON object");
      for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
        json.nextToken();
        reader.read(field, json);
        json.skipChildren();
      }
      require(json.nextToken() == null, "there is more after the document");
    } catch (JsonProcessingException | CharConversionException e) {
      if (e instanceof JsonProcessingException syntax && syntax.getLocation() != null) {
        line = Math.max(1, syntax.getLocation().getLineNr());
      }
      throw error("this is not JSON. The file is cut short or damaged, or holds other output too.");
    }
  }

  private boolean nextElement(JsonParser json) throws IOException {
    JsonToken token = json.nextToken();
    line = json.currentLocation().getLineNr();
    require(token != null && token != JsonToken.FIELD_NAME, "a list is expected here");
    require(
        names.size() + metadata.size() + nodes.size() <= MOST_ENTRIES,
        "there are too many nodes or columns");
    return token != JsonToken.END_ARRAY;
  }

  private void readLayout(String field, JsonParser json) throws IOException {
    switch (field) {
      case "columns" -> {
        while (nextElement(json)) {
          names.add(scalar(json));
        }
      }
      case "column_metadata" -> {
        while (nextElement(json)) {
          metadata.add(object(json));
        }
      }
      case "nodes" -> {
        while (nextElement(json)) {
          Map<String, String> node = object(json);
          String parent = node.get("parent");
          require(node.containsKey("label"), "a node has no label");
          nodes.add(new Node(node.getOrDefault("label", ""), parent == null ? -1 : index(parent)));
        }
      }
      default -> profile.global(field, json.getText());
    }
  }

  private Column column(int index) {
    Map<String, String> facts = metadata.get(index);
    String name = names.get(index);
    require(facts.containsKey("is_value"), "column " + Words.quoted(name) + " lacks is_value");
    return new Column(
        name,
        "true".equals(facts.get("is_value")),
        ColumnMeaning.of(
            name,
            facts.getOrDefault("attribute.alias", ""),
            facts.getOrDefault("attribute.unit", "")));
  }

  private Row readRow(JsonParser json, List<Column> columns) throws IOException {
    require(json.isExpectedStartArrayToken(), "a row is not a list");
    Row row = new Row(this::error);
    for (Column column : columns) {
      require(nextElement(json), "the row has fewer cells than there are columns");
      if (json.hasToken(JsonToken.VALUE_NULL)) {
        continue;
      }
      String cell = scalar(json);
      if (!column.isValue()) {
        for (String label : labels(index(cell))) {
          if (column.name().equals("path")) {
            row.addRegion(label);
          } else {
            row.addText(column.name(), label);
          }
        }
      } else if (json.currentToken().isNumeric() || column.quantity().isPresent()) {
        row.addNumber(column.name(), column.quantity(), cell);
      } else {
        row.addText(column.name(), cell);
      }
    }
    require(!nextElement(json), "the row has more cells than there are columns");
    return row;
  }

  private Deque<String> labels(int last) {
    Deque<String> labels = new ArrayDeque<>();
    for (int index = last; index >= 0; index = nodes.get(index).parent()) {
      require(index < nodes.size(), "there is no node " + index);
      require(labels.size() < CallPaths.DEEPEST, "nodes are nested too deeply, or in a circle");
      labels.push(nodes.get(index).label());
    }
    return labels;
  }

  private Map<String, String> object(JsonParser json) throws IOException {
    require(json.isExpectedStartObjectToken(), "an object is expected here");
    Map<String, String> fields = new HashMap<>();
    for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
      json.nextToken();
      fields.put(field, scalar(json));
    }
    return fields;
  }

  private String scalar(JsonParser json) throws IOException {
    require(json.currentToken().isScalarValue(), "a single value is expected here");
    return json.getText();
  }

  private int index(String text) {
    require(
        Fields.isDigits(text) && text.length() < 10, Words.quoted(text) + " is no node's number");
    return Integer.parseInt(text);
  }

  private void require(boolean condition, String otherwise) {
    if (!condition) {
      throw error(otherwise + ". Is it a whole json-split file?");
    }
  }

  private CaseFailure error(String message) {
    return source.error(line, message);
  }
}
