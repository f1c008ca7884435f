package dev.ranksum.run;

import dev.ranksum.model.ExitCode;
import dev.ranksum.model.Project;
import dev.ranksum.model.Version;
import dev.ranksum.model.baseline.BaselineFile;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Execution;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.run.plan.Gating;
import dev.ranksum.run.publish.Destination;
import dev.ranksum.run.publish.Publisher;
import dev.ranksum.run.publish.RunFolder;
import dev.ranksum.vcs.Git;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers a run's results, and at the end writes and publishes its reports. */
final class Ledger implements Closeable {
  final List<CaseResult> cases = new ArrayList<>();
  final List<Problem> problems = new ArrayList<>();
  final List<String> warnings = new ArrayList<>();
  final List<BaselineFile> orphans = new ArrayList<>();

  private final Instant started = Instant.now();
  private final Gating gating;
  private final Destination destination;
  private final Publisher publisher;
  private final RunFolder folder;
  private final @Nullable String commit;

  Ledger(Project project, Gating gating, Destination destination, String id) throws IOException {
    this.destination = destination;
    this.gating = gating;
    publisher = new Publisher(project, destination.output());
    commit = new Git(project.root()).describeCommit().orElse(null);
    folder = new RunFolder(project, id);
  }

  boolean hasCommit() {
    return commit != null;
  }

  RunFolder folder() {
    return folder;
  }

  RunResult publish(RunResult.Origin origin, List<String> options, Observer observer)
      throws IOException {
    cases.forEach(result -> gating.objection(result).ifPresent(problems::add));
    Optional<Execution> first =
        cases.stream()
            .map(CaseResult::execution)
            .filter(execution -> execution.testbed() != null)
            .findFirst();
    Map<String, String> tools = new HashMap<>(Map.of("ranksum", Version.NUMBER));
    first.ifPresent(execution -> tools.putAll(execution.tools()));
    RunResult run =
        new RunResult(
            RunResult.SCHEMA_VERSION,
            folder.id(),
            origin,
            started.truncatedTo(ChronoUnit.SECONDS).toString(),
            Duration.between(started, Instant.now()).toMillis() / 1e3,
            exitCode(),
            commit,
            first.map(Execution::testbed).orElse(null),
            tools,
            options,
            problems,
            warnings,
            orphans,
            cases);
    RunResult rendered = destination.render(run, folder.path());
    observer.published(rendered, publisher.publishAsLast(folder.path()));
    return rendered;
  }

  private ExitCode exitCode() {
    Stream<ExitCode> ofCases =
        cases.stream()
            .map(CaseResult::verdict)
            .filter(Verdict::isRed)
            .map(verdict -> verdict == Verdict.FAILED ? ExitCode.FAILED : ExitCode.REGRESSED);
    return ExitCode.worst(Stream.concat(problems.stream().map(Problem::exitCode), ofCases));
  }

  @Override
  public void close() throws IOException {
    folder.close();
  }
}
