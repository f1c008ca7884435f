package dev.ranksum.run.publish;

import dev.ranksum.launch.Gpus;
import dev.ranksum.model.Project;
import dev.ranksum.model.Version;
import dev.ranksum.model.baseline.BaselineFile;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Execution;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Sharding;
import dev.ranksum.model.review.Review;
import dev.ranksum.vcs.Git;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** A run's folder from its start, and at the end its reports. */
public final class Publication implements Closeable {
  /**
   * What a run found.
   *
   * @param options the command-line options that running a case again needs
   * @param problems one that leaves the exit code as it is gets told as a warning
   * @param orphans baseline files that belong to no case
   */
  public record Content(
      RunResult.Origin origin,
      List<String> options,
      List<CaseResult> cases,
      List<Problem> problems,
      List<String> warnings,
      List<BaselineFile> orphans,
      Review review,
      Optional<Sharding> sharding) {}

  private final Instant started = Instant.now();
  private final Destination destination;
  private final Publisher publisher;
  private final RunFolder folder;
  private final Optional<String> commit;

  /**
   * Checks the place for the reports before any work is done.
   *
   * @throws InputException if they would overwrite files that are not a report's
   */
  public Publication(Project project, Destination destination, String id) throws IOException {
    this.destination = destination;
    publisher = new Publisher(project, destination.output());
    commit = new Git(project.root()).describeCommit();
    folder = new RunFolder(project, id);
    // Profiles are compared in any folder, whose files then are no project's.
    if (Stream.of(project.scenarios(), project.baselines(), project.settingsFile())
        .anyMatch(Files::exists)) {
      Sources.record(project, destination, folder.path());
    }
  }

  public boolean hasCommit() {
    return commit.isPresent();
  }

  public RunFolder folder() {
    return folder;
  }

  /**
   * Writes the reports.
   *
   * @param tell gets the run, and the folder that its reports are in
   */
  public RunResult publish(Content content, BiConsumer<RunResult, Path> tell) throws IOException {
    Optional<Execution> first =
        content.cases().stream()
            .map(CaseResult::execution)
            .filter(execution -> execution.testbed() != null)
            .findFirst();
    Map<String, String> tools = new HashMap<>(Map.of("ranksum", Version.NUMBER));
    first.ifPresent(execution -> tools.putAll(execution.tools()));
    // A run's tools go into the approval of each case, also of one that uses no GPU.
    tools.keySet().removeAll(List.of(Gpus.MODELS, Gpus.DRIVER));
    RunResult run =
        new RunResult(
            folder.id(),
            content.origin(),
            started.truncatedTo(ChronoUnit.SECONDS).toString(),
            Duration.between(started, Instant.now()).toMillis() / 1e3,
            RunResult.exitCodeOf(content.cases(), content.problems()),
            commit.orElse(null),
            first.map(Execution::testbed).orElse(null),
            tools,
            content.options(),
            content.problems().stream().filter(problem -> !problem.isWarning()).toList(),
            Stream.concat(
                    content.problems().stream().filter(Problem::isWarning).map(Problem::message),
                    content.warnings().stream())
                .toList(),
            content.orphans(),
            content.cases(),
            content.review(),
            content.sharding());
    RunResult rendered = destination.render(run, folder.path());
    tell.accept(rendered, publisher.publishAsLast(folder.path()));
    return rendered;
  }

  @Override
  public void close() throws IOException {
    folder.close();
  }
}
