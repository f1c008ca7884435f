package dev.ranksum.report;

import static java.util.stream.Collectors.groupingBy;

import dev.ranksum.model.baseline.Approval;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.RunResult;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tools that baselines were approved with, beside those of this run. */
final class Environment {
  private Environment() {}

  /**
   * One tool.
   *
   * @param before empty where no baseline names it
   */
  record Tool(String name, String before, String now) {
    public boolean differs() {
      return !before.isEmpty() && !before.equals(now);
    }
  }

  /** A case's two baseline files can differ from each other, and then each has a line. */
  static List<Tool> of(CaseResult result) {
    List<Map<String, String>> approved =
        result.baselines().stream()
            .flatMap(file -> Stream.ofNullable(file.approved()))
            .map(Approval::tools)
            .toList();
    Map<String, String> now = result.execution().tools();
    return Stream.concat(Stream.of(now), approved.stream())
        .flatMap(tools -> tools.keySet().stream())
        .filter(name -> !name.equals("ranksum"))
        .sorted()
        .flatMap(
            name ->
                approved.isEmpty()
                    ? Stream.of(new Tool(name, "", now.getOrDefault(name, "")))
                    : approved.stream()
                        .map(
                            tools ->
                                new Tool(
                                    name,
                                    tools.getOrDefault(name, "none"),
                                    now.getOrDefault(name, "none"))))
        .distinct()
        .toList();
  }

  /** Each difference, with the number of cases that have it. */
  static Map<Tool, Long> differences(RunResult run) {
    return run.cases().stream()
        .flatMap(result -> of(result).stream())
        .filter(Tool::differs)
        .collect(groupingBy(tool -> tool, LinkedHashMap::new, Collectors.counting()));
  }
}
