package dev.ranksum.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.model.baseline.Provenance;
import dev.ranksum.model.result.Reason;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

class NotesTest {
  private static Object example(Class<?> type) throws ReflectiveOperationException {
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
              OptionalDouble.class,
              OptionalDouble.of(0.5),
              List.class,
              List.of(new Provenance.Difference("build", "a", "b")))
          .get(type);
    }
    Constructor<?> constructor = type.getConstructors()[0];
    List<Object> parts = new ArrayList<>();
    for (Class<?> part : constructor.getParameterTypes()) {
      parts.add(example(part));
    }
    return constructor.newInstance(parts.toArray());
  }

  /** Java 17 cannot check that a chain of tests covers a sealed type. */
  @Test
  void everyReasonHasWordsOfItsOwn() throws ReflectiveOperationException {
    List<String> notes = new ArrayList<>();
    for (Class<?> type : Reason.class.getPermittedSubclasses()) {
      notes.add(Notes.of((Reason) example(type)));
    }
    assertThat(notes).hasSizeGreaterThan(15).doesNotHaveDuplicates().noneMatch(String::isBlank);
  }
}
