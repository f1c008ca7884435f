package dev.ranksum.profile;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.ranksum.model.Json;
import dev.ranksum.model.Settings;
import dev.ranksum.text.Suggestion;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * JSON documents, alone or among other output. Each object is a record, and the keys that lead to
 * it are its region.
 */
final class JsonFormat implements Format {
  private static final Pattern START = Pattern.compile("\\s*(\\{\\s*(\"|}|$)|\\[\\s*(\\{|$))");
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
          new Documents(lines, records, path, region, table).read();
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
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(100).build())
            .build();
    private final Lines lines;
    private final Records records;
    private final List<String> wanted;
    private final String topRegion;
    private final Table table;
    private final Set<String> fieldsSeen = new HashSet<>();
    private long linesBefore;

    Documents(Lines lines, Records records, List<String> wanted, String topRegion, Table table) {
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
              walk(parser, List.of());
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
        if (!fieldsSeen.isEmpty() && !fieldsSeen.contains(field)) {
          throw lines
              .source()
              .error(
                  "no object has the field "
                      + Words.quoted(field)
                      + ". "
                      + Suggestion.among(field, fieldsSeen));
        }
      }
    }

    /** The lines up to the one that closes the first bracket. */
    private String document(String first) throws IOException {
      StringBuilder text = new StringBuilder();
      int depth = 0;
      for (String line = first; line != null; line = depth > 0 ? lines.next() : null) {
        if (text.append(line).append('\n').length() > LARGEST) {
          throw lines.error("the JSON document is larger than 32 MB. Write one record a line.");
        }
        boolean quoted = false;
        for (int i = 0; i < line.length(); i++) {
          char c = line.charAt(i);
          if (c == '\\') {
            i++;
          } else if (c == '"') {
            quoted = !quoted;
          } else if (!quoted) {
            depth += c == '{' || c == '[' ? 1 : c == '}' || c == ']' ? -1 : 0;
          }
        }
      }
      return text.toString();
    }

    private void walk(JsonParser parser, List<String> path) throws IOException {
      long line = linesBefore + parser.currentTokenLocation().getLineNr();
      if (parser.currentToken() == JsonToken.START_ARRAY) {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          walk(parser, path);
        }
      } else if (parser.currentToken() == JsonToken.START_OBJECT) {
        List<Records.Field> fields = new ArrayList<>();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
          String name = parser.currentName();
          if (parser.nextToken().isStructStart()) {
            walk(parser, Stream.concat(path.stream(), Stream.of(name)).toList());
          } else {
            fields.add(field(name, parser));
          }
        }
        add(fields, path, line);
      } else if (!path.isEmpty()) {
        // The numbers of an array are repeats of one value.
        add(
            List.of(field(path.get(path.size() - 1), parser)),
            path.subList(0, path.size() - 1),
            line);
      }
    }

    /** JSON has no NaN, so writers put null or a string there. Both must fail, and not vanish. */
    private static Records.Field field(String name, JsonParser parser) throws IOException {
      String text = parser.getText();
      boolean numeric =
          parser.currentToken() == JsonToken.VALUE_NULL
              || Printed.isNotFinite(text)
              || parser.currentToken().isNumeric();
      return new Records.Field(name, text, !numeric);
    }

    private void add(List<Records.Field> fields, List<String> path, long line) {
      if (path.size() >= wanted.size() && path.subList(0, wanted.size()).equals(wanted)) {
        fields.forEach(field -> fieldsSeen.add(Records.plain(field.name())));
        String region =
            Stream.concat(
                    Stream.of(topRegion).filter(top -> !top.isEmpty()),
                    path.stream().skip(wanted.size()))
                .collect(joining("/"));
        records.add(table, fields, region, cause -> lines.source().error(line, cause));
      }
    }
  }
}
