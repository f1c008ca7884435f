package dev.ranksum.model.code;

import java.util.List;

/**
 * One function's own part of a metric, summed over the ranks.
 *
 * @param lines its leading lines, largest first; none if it was built without debug information
 */
public record Routine(String name, double value, List<CodeLine> lines) {
  /** Stands for all the work of Python in a launch that has not traced its lines. */
  public static final String PYTHON = "(Python)";

  Routine leading(int most) {
    return new Routine(
        name,
        value,
        lines.stream().limit(most).map(line -> CodeLine.known(line.mark(), line.value())).toList());
  }

  /** No line that is left out has more than this. */
  public double floor() {
    double rest = value - lines.stream().mapToDouble(CodeLine::value).sum();
    return Math.max(
        0, Math.min(rest, lines.isEmpty() ? rest : lines.get(lines.size() - 1).value()));
  }
}
