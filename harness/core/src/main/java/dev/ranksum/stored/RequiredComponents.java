package dev.ranksum.stored;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds a record that is read to its own nullness. A file may lack a component that is {@code
 * Nullable} or primitive. One that is left out while it is empty is read as empty. Any other that
 * is missing or null makes the file damaged, and so does a null in a list or a map.
 */
final class RequiredComponents extends JacksonAnnotationIntrospector {
  private static final long serialVersionUID = 1L;

  @Override
  public JsonSetter.Value findSetterInfo(Annotated member) {
    if (!(member instanceof AnnotatedParameter parameter)
        || !parameter.getDeclaringClass().isRecord()
        || parameter.getRawType().isPrimitive()) {
      return super.findSetterInfo(member);
    }
    AnnotatedType type =
        parameter
            .getDeclaringClass()
            .getRecordComponents()[parameter.getIndex()]
            .getAnnotatedType();
    boolean mayBeEmpty =
        findPropertyInclusion(parameter).getValueInclusion() == JsonInclude.Include.NON_EMPTY;
    boolean mayHoldNull =
        type instanceof AnnotatedParameterizedType generic
            && Stream.of(generic.getAnnotatedActualTypeArguments())
                .anyMatch(element -> element.isAnnotationPresent(Nullable.class));
    return JsonSetter.Value.construct(
        type.isAnnotationPresent(Nullable.class)
            ? Nulls.SET
            : mayBeEmpty ? Nulls.AS_EMPTY : Nulls.FAIL,
        mayHoldNull ? Nulls.SET : Nulls.FAIL);
  }
}
