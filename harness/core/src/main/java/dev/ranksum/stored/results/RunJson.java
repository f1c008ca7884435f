package dev.ranksum.stored.results;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.review.Review;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The top level of {@code results.json}. */
record RunJson(
    int schemaVersion,
    String id,
    RunResult.Origin origin,
    String started,
    double seconds,
    Integer exitCode,
    @Nullable String commit,
    @Nullable String testbed,
    Map<String, String> tools,
    List<String> options,
    List<ProblemJson> problems,
    List<String> warnings,
    List<FileJson> orphans,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable ReviewJson review,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable ShardingJson sharding,
    List<CaseJson> cases) {
  static final int SCHEMA_VERSION = 1;

  /** A problem is about a case if its subject is that case's id. */
  record ProblemJson(int exitCode, String subject, String message) {
    ProblemJson {
      ExitCode.of(exitCode);
    }
  }

  RunJson {
    ExitCode.of(exitCode);
  }

  static RunJson of(RunResult run) {
    return new RunJson(
        SCHEMA_VERSION,
        run.id(),
        run.origin(),
        run.started(),
        run.seconds(),
        run.exitCode().number(),
        run.commit(),
        run.testbed(),
        run.tools(),
        run.options(),
        run.problems().stream()
            .map(one -> new ProblemJson(one.exitCode().number(), one.subject(), one.message()))
            .toList(),
        run.warnings(),
        run.orphans().stream().map(FileJson::of).toList(),
        ReviewJson.of(run.review()),
        run.sharding().map(ShardingJson::of).orElse(null),
        run.cases().stream().map(CaseJson::of).toList());
  }

  RunResult toModel() {
    Set<String> ids = cases.stream().map(CaseJson::id).collect(toSet());
    return new RunResult(
        id,
        origin,
        started,
        seconds,
        ExitCode.of(exitCode),
        commit,
        testbed,
        tools,
        options,
        problems.stream()
            .map(
                one ->
                    new Problem(
                        ExitCode.of(one.exitCode),
                        one.subject,
                        ids.contains(one.subject),
                        one.message))
            .toList(),
        warnings,
        orphans.stream().map(FileJson::toModel).toList(),
        cases.stream().map(CaseJson::toModel).toList(),
        review == null ? Review.NONE : review.toModel(),
        Optional.ofNullable(sharding).map(ShardingJson::toModel));
  }
}
