package dev.ranksum.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.model.result.Reason;
import java.lang.reflect.Constructor;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

class NotesTest {
  private static Object example(Type type) throws ReflectiveOperationException {
    if (!(type instanceof ParameterizedType generic)) {
      return example((Class<?>) type);
    }
    return generic.getRawType() == List.class
        ? Collections.nCopies(2, example(generic.getActualTypeArguments()[0]))
        : Optional.empty();
  }

  private static Object example(Class<?> type) throws ReflectiveOperationException {
    if (type.isSealed() && !type.isEnum()) {
      return example(type.getPermittedSubclasses()[0]);
    }
    if (type.isEnum()) {
      return type.getEnumConstants()[0];
    }
    if (!type.isRecord()) {
      return Map.of(
              String.class,
              "text",
              int.class,
              2,
              double.class,
              0.5,
              boolean.class,
              true,
              Double.class,
              0.5,
              long.class,
              2L,
              OptionalDouble.class,
              OptionalDouble.of(0.5))
          .get(type);
    }
    Constructor<?> constructor = type.getConstructors()[0];
    List<Object> parts = new ArrayList<>();
    for (Type part : constructor.getGenericParameterTypes()) {
      parts.add(example(part));
    }
    return constructor.newInstance(parts.toArray());
  }

  /** Java 17 cannot check that a chain of tests covers a sealed type. */
  @Test
  void everyReasonHasWordsOfItsOwn() throws ReflectiveOperationException {
    List<String> notes = new ArrayList<>();
    for (Class<?> type : Reason.class.getPermittedSubclasses()) {
      for (Class<?> own : type.isSealed() ? type.getPermittedSubclasses() : new Class<?>[] {type}) {
        notes.add(Notes.of((Reason) example(own)));
      }
    }
    assertThat(notes).hasSizeGreaterThan(15).doesNotHaveDuplicates().noneMatch(String::isBlank);
  }
}
