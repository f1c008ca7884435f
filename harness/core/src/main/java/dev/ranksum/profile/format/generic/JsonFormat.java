package dev.ranksum.profile.format.generic;

import static java.util.function.UnaryOperator.identity;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.ranksum.input.Fields;
import dev.ranksum.input.Lines;
import dev.ranksum.input.Printed;
import dev.ranksum.input.Source;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Format;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.format.Table;
import dev.ranksum.stored.Json;
import dev.ranksum.text.Suggestion;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * JSON documents, alone or among other output. Each object is a record, and the keys that lead to
 * it are its region.
 */
public final class JsonFormat implements Format {
  private static final Pattern START = Pattern.compile("\\s*(\\{\\s*(\"|}|$)|\\[\\s*(\\{|$))");
  private static final Pattern JSON_NUMBER =
      Pattern.compile("-?(0|[1-9]\\d*+)(\\.\\d++)?([eE][+-]?\\d++)?");
  private static final String PUNCTUATION = "{}[],:\"";
  private static final int LARGEST = 32 << 20;

  @Override
  public String name() {
    return "json";
  }

  @Override
  public List<String> keys() {
    return Stream.concat(Stream.of("path"), Records.KEYS.stream()).toList();
  }

  @Override
  public boolean isSuggestedBy(Source source) {
    return source.hasExtension("json", "jsonl");
  }

  @Override
  public Reader configure(Settings settings) {
    Records records = new Records(settings);
    List<String> path =
        Arrays.stream(settings.text("path").orElse("").split("/", -1))
            .filter(key -> !key.isEmpty())
            .toList();
    String region = settings.text("region").orElse("");
    return (sources, sink) -> {
      Table table = new Table();
      for (Source source : sources) {
        try (Lines lines = new Lines(source)) {
          new Documents(lines, records, path, region, table, sink).read();
        }
      }
      if (table.isEmpty()) {
        throw sources
            .get(0)
            .error(
                "there is no JSON object with a number"
                    + (path.isEmpty() ? "" : " under /" + String.join("/", path))
                    + ". A document must start its line.");
      }
      table.sendTo(sink);
    };
  }

  private static final class Documents {
    private final JsonFactory factory =
        JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(100).build())
            .build();
    private final Lines lines;
    private final Records records;
    private final List<String> wanted;
    private final String topRegion;
    private final Table table;
    private final Sink sink;
    private final BenchmarkRuns runs;

    /** For each field's name, whether it held text. */
    private final Map<String, Boolean> fieldsSeen = new HashMap<>();

    private long linesBefore;

    Documents(
        Lines lines,
        Records records,
        List<String> wanted,
        String topRegion,
        Table table,
        Sink sink) {
      this.sink = sink;
      runs = new BenchmarkRuns(sink);
      this.lines = lines;
      this.records = records;
      this.wanted = wanted;
      this.topRegion = topRegion;
      this.table = table;
    }

    void read() throws IOException {
      for (String line = lines.next(); line != null; line = lines.next()) {
        if (START.matcher(line).lookingAt()) {
          linesBefore = lines.number() - 1;
          try (JsonParser parser = factory.createParser(document(line))) {
            while (parser.nextToken() != null) {
              if (parser.currentToken().isStructStart()) {
                add(
                    parse(parser, ""),
                    List.of(),
                    topRegion.isEmpty() ? List.of() : List.of(topRegion),
                    List.of());
              }
            }
          } catch (JsonProcessingException e) {
            long at =
                e.getLocation() == null
                    ? lines.number()
                    : linesBefore + e.getLocation().getLineNr();
            throw lines.source().error(at, "not valid JSON: " + Json.cause(e));
          }
        }
      }
      for (String field : records.required()) {
        if (!fieldsSeen.isEmpty() && !fieldsSeen.containsKey(field)) {
          throw lines
              .source()
              .error(
                  "no object has the field "
                      + Words.quoted(field)
                      + ". "
                      + Suggestion.among(field, fieldsSeen.keySet()));
        }
      }
    }

    /** The lines up to the one that closes the first bracket. */
    private String document(String first) throws IOException {
      StringBuilder text = new StringBuilder();
      int depth = 0;
      for (String line = first; line != null; line = depth > 0 ? lines.next() : null) {
        for (int start = 0, end = 0; start < line.length(); start = end) {
          char c = line.charAt(start);
          end = endOfToken(line, start);
          depth += c == '{' || c == '[' ? 1 : c == '}' || c == ']' ? -1 : 0;
          if (c != '"' && end - start > 1 && isForeignNumber(line.substring(start, end))) {
            text.append('"').append(line, start, end).append('"');
          } else {
            text.append(line, start, end);
          }
        }
        if (text.append('\n').length() > LARGEST) {
          throw lines.error("the JSON document is larger than 32 MB. Write one record a line.");
        }
      }
      return text.toString();
    }

    private static int endOfToken(String line, int start) {
      int end = start + 1;
      if (line.charAt(start) == '"') {
        while (end < line.length() && line.charAt(end) != '"') {
          end += line.charAt(end) == '\\' ? 2 : 1;
        }
        return Math.min(end + 1, line.length());
      }
      while (isInWord(line.charAt(start)) && end < line.length() && isInWord(line.charAt(end))) {
        end++;
      }
      return end;
    }

    private static boolean isInWord(char c) {
      return c > ' ' && PUNCTUATION.indexOf(c) < 0;
    }

    /**
     * C prints {@code -nan} and Fortran {@code 1.D-3}, which JSON lacks. In quotes they are read as
     * any number in a string is.
     */
    private static boolean isForeignNumber(String word) {
      return !JSON_NUMBER.matcher(word).matches()
          && (Printed.isNotFinite(word) || Fields.isNumber(word));
    }

    /** An object; or an array, whose items are its children under the same name. */
    private record Node(
        String name, boolean isArray, long line, List<Records.Field> fields, List<Node> children) {}

    private Node parse(JsonParser parser, String name) throws IOException {
      Node node =
          new Node(
              name,
              parser.currentToken() == JsonToken.START_ARRAY,
              linesBefore + parser.currentTokenLocation().getLineNr(),
              new ArrayList<>(),
              new ArrayList<>());
      while (!parser.nextToken().isStructEnd()) {
        String key = parser.currentToken() == JsonToken.FIELD_NAME ? parser.currentName() : "";
        if (parser.currentToken() == JsonToken.FIELD_NAME) {
          parser.nextToken();
        }
        if (parser.currentToken().isStructStart()) {
          node.children().add(parse(parser, key));
        } else {
          node.fields().add(field(key.isEmpty() ? name : key, parser));
        }
      }
      return node;
    }

    /** JSON has no NaN, so writers put null or a string there. Both must fail, and not vanish. */
    private static Records.Field field(String name, JsonParser parser) throws IOException {
      String text = parser.getText();
      return new Records.Field(
          name,
          text,
          parser.currentToken() != JsonToken.VALUE_NULL
              && !Printed.isNotFinite(text)
              && !Fields.isNumber(text));
    }

    /**
     * Adds a node and those within it.
     *
     * @param path the keys that lead to it
     * @param region the region of the object that holds it
     * @param inherited the rank and the labels of the objects around it
     */
    private void add(
        Node node, List<String> path, List<String> region, List<Records.Field> inherited) {
      List<String> ownPath =
          node.name().isEmpty()
              ? path
              : Stream.concat(path.stream(), Stream.of(node.name())).toList();
      boolean inside =
          ownPath.size() >= wanted.size() && ownPath.subList(0, wanted.size()).equals(wanted);
      // The numbers of an array are repeats of one value of the object that holds it.
      boolean repeats = node.isArray() && !node.fields().isEmpty();
      List<String> ownRegion =
          node.fields().stream()
              .filter(records::namesRegion)
              .findFirst()
              .map(field -> List.of(field.text()))
              .orElse(
                  node.name().isEmpty() || repeats || ownPath.size() <= wanted.size()
                      ? region
                      : Stream.concat(region.stream(), Stream.of(node.name())).toList());
      Map<String, Records.Field> identity = new LinkedHashMap<>();
      Stream.concat(inherited.stream(), node.fields().stream())
          .filter(field -> records.identifies(field) && !records.namesRegion(field))
          .forEach(field -> identity.put(Records.plain(field.name()), field));
      List<Records.Field> values =
          node.fields().stream().filter(field -> !records.identifies(field)).toList();
      if (inside) {
        BenchmarkRuns.requireNoError(
            node.fields(), cause -> lines.source().error(node.line(), cause));
        node.fields().forEach(field -> note(field, node.line()));
        Meaning.Use use = runs.useOf(node.fields()).orElse(null);
        for (List<Records.Field> record :
            repeats ? values.stream().map(List::of).toList() : List.of(values)) {
          List<Records.Field> fields =
              Stream.concat(identity.values().stream(), record.stream()).toList();
          if (use != null) {
            noteTexts(fields);
            records.add(
                table,
                fields,
                String.join("/", ownRegion),
                use,
                identity(),
                cause -> lines.source().error(node.line(), cause));
          }
        }
      }
      node.children()
          .forEach(child -> add(child, ownPath, ownRegion, List.copyOf(identity.values())));
    }

    private void noteTexts(List<Records.Field> fields) {
      if (records.takesAllFields() && fields.stream().anyMatch(Records.Field::isText)) {
        List<String> names = fields.stream().map(field -> Records.plain(field.name())).toList();
        fields.stream()
            .filter(field -> field.isText() && records.isMeasure(field, names))
            .forEach(field -> sink.leftOut("the text " + Words.quoted(field.name())));
      }
    }

    private void note(Records.Field field, long line) {
      Boolean wasText = fieldsSeen.putIfAbsent(Records.plain(field.name()), field.isText());
      if (wasText != null
          && wasText != field.isText()
          && !records.identifies(field)
          && records.required().isEmpty()) {
        throw lines
            .source()
            .error(
                line,
                Words.quoted(field.name())
                    + " is a number in one object and text in another. Mend the value, or name the measures under \"values\".");
      }
    }
  }
}
