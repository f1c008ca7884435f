package dev.ranksum.cli;

import static java.util.stream.Collectors.joining;

import dev.ranksum.model.Project;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.run.plan.Gating;
import dev.ranksum.run.publish.Destination;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what turns a command red, and where its reports go. */
final class Judging {
  @Option(
      names = "--gate",
      paramLabel = "KIND",
      split = ",",
      description = "Gate only these kinds of metric: ${COMPLETION-CANDIDATES}.")
  private List<Kind> kinds = List.of();

  @Option(
      names = "--fail-on",
      paramLabel = "WHAT",
      split = ",",
      description = "Exit with 4 on any of these: ${COMPLETION-CANDIDATES}.")
  private List<Gating.FailOn> failOn = List.of();

  @Option(
      names = "--output",
      paramLabel = "DIR",
      description = "The folder for the reports. Default: reports/latest.")
  private @Nullable Path output;

  @Option(
      names = "--history",
      paramLabel = "DIR",
      description = "Keep a record of this run there, and draw each metric over the runs.")
  private @Nullable Path history;

  Gating gating() {
    return new Gating(
        kinds.isEmpty() ? Gating.USUAL.kinds() : Set.copyOf(kinds), Set.copyOf(failOn));
  }

  Destination destination(Project project) {
    return Destination.in(project, output, history);
  }

  List<String> repeatable() {
    return kinds.isEmpty()
        ? List.of()
        : List.of("--gate=" + kinds.stream().map(Kind::toString).collect(joining(",")));
  }
}
