package dev.ranksum.stored.results;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ranksum.model.field.Fill;
import dev.ranksum.model.result.Reason;
import dev.ranksum.stored.Json;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A reason as data: the name of its record as {@code code}, and a field for each component. A new
 * reason needs no code here. Jackson alone reads neither sealed types nor {@code Optional}.
 */
final class ReasonJson {
  private static final String CODE = "code";

  /** A fill value is a NaN, and must be told from the others. */
  private static final String FILL = "fill";

  private ReasonJson() {}

  static JsonNode of(Reason reason) {
    return write(reason);
  }

  /** Empty if it is not one that this release writes. */
  static Optional<Reason> toModel(JsonNode json) {
    try {
      return Optional.ofNullable((Reason) read(json, Reason.class));
    } catch (ReflectiveOperationException | IllegalArgumentException unknown) {
      return Optional.empty();
    }
  }

  private static JsonNode write(@Nullable Object value) {
    if (value instanceof Optional<?> optional) {
      return write(optional.orElse(null));
    } else if (value instanceof OptionalDouble optional) {
      return write(optional.isPresent() ? optional.getAsDouble() : null);
    } else if (value instanceof List<?> list) {
      return Json.MAPPER.createArrayNode().addAll(list.stream().map(ReasonJson::write).toList());
    } else if (value instanceof Enum<?> constant) {
      return write(constant.name().toLowerCase(Locale.ROOT));
    } else if (value instanceof Double number && Fill.is(number)) {
      return write(FILL);
    }
    return value instanceof Record record ? writeRecord(record) : Json.MAPPER.valueToTree(value);
  }

  private static JsonNode writeRecord(Record record) {
    ObjectNode json = Json.MAPPER.createObjectNode();
    if (Stream.of(record.getClass().getInterfaces()).anyMatch(Class::isSealed)) {
      json.put(CODE, snakeCase(record.getClass().getSimpleName()));
    }
    for (RecordComponent part : record.getClass().getRecordComponents()) {
      try {
        json.set(snakeCase(part.getName()), write(part.getAccessor().invoke(record)));
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException(e);
      }
    }
    return json;
  }

  private static @Nullable Object read(JsonNode json, Type type)
      throws ReflectiveOperationException {
    if (type instanceof ParameterizedType generic) {
      Type element = generic.getActualTypeArguments()[0];
      if (generic.getRawType() == Optional.class) {
        return Optional.ofNullable(json.isNull() ? null : read(json, element));
      }
      List<@Nullable Object> items = new ArrayList<>();
      for (JsonNode item : json) {
        items.add(read(item, element));
      }
      return items;
    }
    Class<?> plain = (Class<?>) type;
    if (plain == OptionalDouble.class) {
      return json.isNull() ? OptionalDouble.empty() : OptionalDouble.of(number(json));
    } else if (plain == double.class || plain == Double.class) {
      return number(json);
    } else if (plain.isEnum()) {
      return plain.getField(json.asText().toUpperCase(Locale.ROOT)).get(null);
    } else if (plain.isSealed() || plain.isRecord()) {
      return readRecord(json, plain);
    }
    return Json.MAPPER.convertValue(json, plain);
  }

  private static Object readRecord(JsonNode json, Class<?> declared)
      throws ReflectiveOperationException {
    String code = json.path(CODE).asText();
    Class<?> type =
        recordsOf(declared)
            .filter(one -> one == declared || snakeCase(one.getSimpleName()).equals(code))
            .findFirst()
            .orElseThrow(() -> new ClassNotFoundException(code));
    RecordComponent[] parts = type.getRecordComponents();
    List<@Nullable Object> values = new ArrayList<>();
    for (RecordComponent part : parts) {
      JsonNode value = json.required(snakeCase(part.getName()));
      boolean absent =
          value.isNull() && part.getAnnotatedType().isAnnotationPresent(Nullable.class);
      values.add(absent ? null : read(value, part.getGenericType()));
    }
    return type.getConstructor(
            Arrays.stream(parts).map(RecordComponent::getType).toArray(Class<?>[]::new))
        .newInstance(values.toArray());
  }

  private static Stream<Class<?>> recordsOf(Class<?> type) {
    return type.isSealed()
        ? Stream.of(type.getPermittedSubclasses()).flatMap(ReasonJson::recordsOf)
        : Stream.of(type);
  }

  private static double number(JsonNode json) {
    return json.asText().equals(FILL) ? Fill.VALUE : Double.parseDouble(json.asText());
  }

  private static String snakeCase(String name) {
    return PropertyNamingStrategies.SnakeCaseStrategy.INSTANCE.translate(name);
  }
}
