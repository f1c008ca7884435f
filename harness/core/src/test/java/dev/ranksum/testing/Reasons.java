package dev.ranksum.testing;

import dev.ranksum.model.field.Picture;
import java.lang.reflect.Constructor;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** An example of every reason, since Java 17 cannot check that code covers a sealed type. */
public final class Reasons {
  private Reasons() {}

  /** With every optional part, or with none. */
  public static <T> List<T> examples(Class<T> sealed, boolean whole) {
    return records(sealed).map(type -> sealed.cast(example(type, whole))).toList();
  }

  private static Stream<Class<?>> records(Class<?> type) {
    return type.isSealed() && !type.isEnum()
        ? Stream.of(type.getPermittedSubclasses()).flatMap(Reasons::records)
        : Stream.of(type);
  }

  private static Object example(Type type, boolean whole) {
    if (type instanceof ParameterizedType generic) {
      Type element = generic.getActualTypeArguments()[0];
      if (generic.getRawType() == List.class) {
        return Collections.nCopies(2, example(element, whole));
      }
      return whole ? Optional.of(example(element, whole)) : Optional.empty();
    }
    if (type == Picture.class) {
      return null;
    }
    Class<?> plain = records((Class<?>) type).findFirst().orElseThrow();
    if (plain.isEnum()) {
      return plain.getEnumConstants()[0];
    }
    if (plain == OptionalDouble.class) {
      return whole ? OptionalDouble.of(0.5) : OptionalDouble.empty();
    }
    if (!plain.isRecord()) {
      return Map.<Class<?>, Object>of(
              String.class, "text", int.class, 2, long.class, 2L, boolean.class, true)
          .getOrDefault(plain, 0.5);
    }
    Constructor<?> constructor = plain.getConstructors()[0];
    try {
      return constructor.newInstance(
          Stream.of(constructor.getGenericParameterTypes())
              .map(part -> example(part, whole))
              .toArray());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
