package dev.ranksum.stored;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.ranksum.model.code.CodeLine;
import dev.ranksum.model.code.Routine;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A leading function's part of a metric. A part that is the whole has no number of its own.
 *
 * @param lines its leading lines, each as its mark, a blank and its value
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record RoutineJson(
    String function,
    @Nullable Double value,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> lines) {
  private static final Pattern LINE = Pattern.compile("\\w+( \\d{1,19})?");

  public RoutineJson {
    if (!lines.stream().allMatch(LINE.asMatchPredicate())) {
      throw new IllegalArgumentException("each of \"lines\" must be a mark and a number");
    }
  }

  public static RoutineJson of(Routine of, double whole) {
    return new RoutineJson(
        of.name(),
        of.value() == whole ? null : of.value(),
        of.lines().stream()
            .map(
                line ->
                    line.mark()
                        + (line.value() == of.value() ? "" : " " + Math.round(line.value())))
            .toList());
  }

  public Routine toModel(double whole) {
    double own = requireNonNullElse(value, whole);
    return new Routine(
        function,
        own,
        lines.stream()
            .map(line -> line.split(" ", 2))
            .map(
                parts ->
                    CodeLine.known(
                        parts[0], parts.length == 1 ? own : Double.parseDouble(parts[1])))
            .toList());
  }
}
