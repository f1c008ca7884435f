package dev.ranksum.stored.baseline.first;

import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.code.CodeLine;
import dev.ranksum.model.code.Routine;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.stored.KeyJson;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * One line of "functions": a leading function's part of a metric.
 *
 * @param lines its leading lines, each as its mark, a blank and its value
 * @param floor with a metric's last function, the most that one that is left out has
 */
record FunctionJson(
    @JsonUnwrapped KeyJson key,
    String function,
    double value,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> lines,
    double floor) {
  private static final Pattern LINE = Pattern.compile("(\\w+) (\\d{1,19})");

  FunctionJson {

    if (!lines.stream().allMatch(LINE.asMatchPredicate())) {
      throw new IllegalArgumentException("each of \"lines\" must be a mark and a number");
    }
  }

  /** The breakdown of each metric that has one. */
  static Map<MetricKey, Breakdown> toModel(List<FunctionJson> all) {
    return all.stream()
        .collect(
            groupingBy(
                one -> one.key.toModel(),
                Collectors.collectingAndThen(
                    Collectors.toList(),
                    functions ->
                        new Breakdown(
                            functions.stream().map(FunctionJson::toRoutine).toList(),
                            functions.get(functions.size() - 1).floor,
                            List.of()))));
  }

  private Routine toRoutine() {
    return new Routine(
        function,
        value,
        lines.stream()
            .map(line -> line.split(" ", 2))
            .map(parts -> CodeLine.known(parts[0], Double.parseDouble(parts[1])))
            .toList());
  }
}
