package dev.ranksum.stored;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.exc.InvalidNullException;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.ranksum.model.InputException;
import dev.ranksum.stats.Doubles;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.List;

/** How numbers, names and faults are spelt in Ranksum's JSON files. */
public final class Json {
  public static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .enable(SerializationFeature.WRITE_ENUMS_USING_TO_STRING)
          .enable(DeserializationFeature.READ_ENUMS_USING_TO_STRING)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
          .annotationIntrospector(new RequiredComponents())
          .addModule(ModelSpelling.module())
          .addModule(
              new SimpleModule()
                  .addSerializer(Double.class, new NumberWriter())
                  .addSerializer(double.class, new NumberWriter())
                  .addSerializer(Doubles.class, new NumbersWriter())
                  .addDeserializer(Doubles.class, new NumbersReader()))
          .build();

  private Json() {}

  /** The place and the cause of a fault in a JSON file, without the names of Java classes. */
  public static String describe(String file, JsonProcessingException error) {
    JsonLocation location = error.getLocation();
    return file
        + (location == null || location.getLineNr() < 1 ? "" : ":" + location.getLineNr())
        + ": "
        + cause(error);
  }

  public static String cause(JsonProcessingException error) {
    if (error instanceof InvalidNullException absent) {
      String name = String.valueOf(absent.getPropertyName());
      boolean whole = absent.getPathReference().endsWith("[\"" + name + "\"]");
      return '"' + name + (whole ? "\" is missing" : "\" holds a null");
    }
    String cause =
        error instanceof ValueInstantiationException && error.getCause() != null
            ? String.valueOf(error.getCause().getMessage())
            : error
                .getOriginalMessage()
                .replaceAll("(?s)\\s*\\((?:start marker|for \\w+ starting) at .*|\\n.*", "")
                .replaceAll("`?(?:[a-z]+\\.){2,}([\\w$]+)`?", "$1");
    return Words.shortened(cause, 200);
  }

  /**
   * Refuses a file of a later format, before anything else in it is believed, and returns its
   * version.
   */
  public static int requireVersion(String file, JsonParser parser, int supported)
      throws IOException {
    if (!seek(parser, "schema_version")) {
      throw new InputException(file + ": it has no schema_version, so Ranksum did not write it.");
    }
    int version = parser.nextIntValue(0);
    if (version < 1 || version > supported) {
      throw new InputException(
          file
              + ": schema_version is "
              + parser.getText()
              + ", and this Ranksum reads "
              + supported
              + ". Use a newer Ranksum.");
    }
    return version;
  }

  /** Moves from the start of a file to the first of some top-level keys, if it has one. */
  public static boolean seek(JsonParser parser, String... keys) throws IOException {
    if (parser.nextToken() == JsonToken.START_OBJECT) {
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        if (List.of(keys).contains(parser.currentName())) {
          return true;
        }
        parser.nextToken();
        parser.skipChildren();
      }
    }
    return false;
  }

  /** Writes 40 and not 40.0. */
  private static void write(double value, JsonGenerator out) throws IOException {
    if (Numbers.isWhole(value)) {
      out.writeNumber((long) value);
    } else {
      out.writeNumber(value);
    }
  }

  private static final class NumberWriter extends JsonSerializer<Double> {
    @Override
    public void serialize(Double value, JsonGenerator out, SerializerProvider provider)
        throws IOException {
      write(value, out);
    }
  }

  private static final class NumbersReader extends JsonDeserializer<Doubles> {
    @Override
    public Doubles deserialize(JsonParser in, DeserializationContext context) throws IOException {
      return Doubles.of(context.readValue(in, double[].class));
    }

    @Override
    public Doubles getEmptyValue(DeserializationContext context) {
      return Doubles.NONE;
    }
  }

  private static final class NumbersWriter extends JsonSerializer<Doubles> {
    @Override
    public void serialize(Doubles values, JsonGenerator out, SerializerProvider provider)
        throws IOException {
      out.writeStartArray();
      for (int i = 0; i < values.size(); i++) {
        write(values.get(i), out);
      }
      out.writeEndArray();
    }

    @Override
    public boolean isEmpty(SerializerProvider provider, Doubles values) {
      return values.size() == 0;
    }
  }
}
