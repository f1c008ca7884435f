package dev.ranksum.stored.baseline.first;

import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.stored.RoutineJson;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * One line of "functions": a leading function's part of a metric.
 *
 * @param floor with a metric's last function, the most that one that is left out has
 */
record FunctionJson(
    @JsonUnwrapped MetricKey key, @JsonUnwrapped RoutineJson routine, double floor) {
  /** The breakdown of each metric that has one. */
  static Map<MetricKey, Breakdown> toModel(List<FunctionJson> all) {
    return all.stream()
        .collect(
            groupingBy(
                FunctionJson::key,
                Collectors.collectingAndThen(
                    Collectors.toList(),
                    functions ->
                        Breakdown.of(
                            functions.stream().map(one -> one.routine.toModel(0)).toList(),
                            functions.get(functions.size() - 1).floor,
                            List.of()))));
  }
}
