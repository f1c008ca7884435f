package dev.ranksum.cli;

import dev.ranksum.launch.runtimes.Runtimes;
import dev.ranksum.run.plan.Gating;
import dev.ranksum.run.plan.Invocation;
import dev.ranksum.run.plan.Plan;
import dev.ranksum.run.plan.RunOptions;
import dev.ranksum.run.plan.Timing;
import dev.ranksum.run.publish.Destination;
import dev.ranksum.scenario.Overrides;
import dev.ranksum.text.Glob;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose cases, and where they run. */
final class Selection {
  static final String PATHS = "Scenario files or folders. Default: scenarios/.";

  @Option(
      names = "--filter",
      paramLabel = "GLOB",
      description =
          "Only the cases whose id or scenario matches; * and ? are wild, brackets are literal.")
  private List<String> filters = List.of();

  @Option(
      names = "--tag",
      paramLabel = "TAG",
      split = ",",
      description = "Only scenarios with one of these tags; !TAG leaves them out.")
  private List<String> tags = List.of();

  @Option(
      names = "--runtime",
      paramLabel = "NAME",
      completionCandidates = RuntimeNames.class,
      description = "Where every case runs: ${COMPLETION-CANDIDATES}.")
  private @Nullable String runtime;

  @Option(
      names = "--testbed",
      paramLabel = "NAME",
      description =
          "The kind of machine that timings belong to. Default: RANKSUM_TESTBED, else derived.")
  private @Nullable String testbed;

  @Option(
      names = "--image",
      paramLabel = "NAME",
      description = "The container image, in place of the scenarios' own.")
  private @Nullable String image;

  @Option(
      names = "--build-arg",
      paramLabel = "NAME=VALUE",
      description = "An argument for the containerfile.")
  private Map<String, String> buildArgs = Map.of();

  /** For a command that only looks at the cases. */
  Plan plan(Subcommand command, List<Path> paths) {
    return Plan.of(
        options(command, paths, Gating.USUAL, Timing.USUAL, Destination.USUAL, Invocation.NONE));
  }

  RunOptions options(
      Subcommand command,
      List<Path> paths,
      Gating gating,
      Timing timing,
      Destination destination,
      Invocation invocation) {
    List<String> repeatable = new ArrayList<>();
    Optional.ofNullable(runtime).ifPresent(name -> repeatable.add("--runtime=" + name));
    Optional.ofNullable(testbed).ifPresent(name -> repeatable.add("--testbed=" + name));
    Optional.ofNullable(image).ifPresent(name -> repeatable.add("--image=" + name));
    buildArgs.forEach((name, value) -> repeatable.add("--build-arg=" + name + "=" + value));
    Optional.ofNullable(timing.against()).ifPresent(name -> repeatable.add("--against=" + name));
    repeatable.addAll(invocation.repeatable());
    return new RunOptions(
        command.ranksum.project(),
        command.resolve(paths).stream().map(path -> path.toAbsolutePath().normalize()).toList(),
        filters.stream().map(Glob::new).toList(),
        tags,
        new Overrides(runtime, Overrides.testbedOr(testbed), image, buildArgs),
        gating,
        timing,
        destination,
        new Invocation(invocation.arguments(), repeatable, invocation.detachedAs()));
  }

  static final class RuntimeNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Runtimes.names().iterator();
    }
  }
}
