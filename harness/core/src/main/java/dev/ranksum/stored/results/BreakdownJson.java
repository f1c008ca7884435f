package dev.ranksum.stored.results;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.code.CodeLine;
import dev.ranksum.model.code.Routine;
import dev.ranksum.stored.Json;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A metric by function and by line. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
record BreakdownJson(List<FunctionJson> functions, double floor, @Nullable List<FrameJson> frames) {
  record FunctionJson(String name, double value, List<LineJson> lines) {
    FunctionJson {
      Json.required(name, "name");
      lines = List.copyOf(Json.required(lines, "lines"));
    }
  }

  @JsonInclude(JsonInclude.Include.NON_DEFAULT)
  record LineJson(
      String mark,
      double value,
      @Nullable String file,
      int line,
      int contextFrom,
      @Nullable List<String> context) {
    LineJson {
      Json.required(mark, "mark");
      context = context == null ? null : List.copyOf(context);
    }

    static LineJson of(CodeLine of) {
      return new LineJson(
          of.mark(), of.value(), of.file(), of.number(), of.firstOfContext(), of.context());
    }

    CodeLine toModel() {
      return new CodeLine(
          mark,
          value,
          requireNonNullElse(file, ""),
          line,
          contextFrom,
          requireNonNullElse(context, List.of()));
    }
  }

  record FrameJson(int depth, String function, double value) {
    FrameJson {
      Json.required(function, "function");
    }
  }

  BreakdownJson {
    // A profiler's tree of times has frames alone.
    boolean isTree = functions == null && frames != null;
    functions = isTree ? List.of() : List.copyOf(Json.required(functions, "functions"));
    frames = frames == null ? null : List.copyOf(frames);
  }

  static @Nullable BreakdownJson of(Breakdown of) {
    return of.isEmpty() && of.frames().isEmpty()
        ? null
        : new BreakdownJson(
            of.routines().stream()
                .map(
                    one ->
                        new FunctionJson(
                            one.name(),
                            one.value(),
                            one.lines().stream().map(LineJson::of).toList()))
                .toList(),
            of.floor(),
            of.frames().stream()
                .map(one -> new FrameJson(one.depth(), one.function(), one.value()))
                .toList());
  }

  static Breakdown toModel(@Nullable BreakdownJson json) {
    return json == null
        ? Breakdown.NONE
        : new Breakdown(
            json.functions.stream()
                .map(
                    one ->
                        new Routine(
                            one.name,
                            one.value,
                            one.lines.stream().map(LineJson::toModel).toList()))
                .toList(),
            json.floor,
            Stream.ofNullable(json.frames)
                .flatMap(List::stream)
                .map(one -> new Breakdown.Frame(one.depth, one.function, one.value))
                .toList());
  }
}
