package dev.ranksum.stored.results;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import dev.ranksum.model.Location;
import dev.ranksum.model.baseline.Provenance;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Execution;
import dev.ranksum.model.result.Finding;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One of a run's {@code cases}. Its metrics are converted one by one, since they can be many. */
record CaseJson(
    String id,
    Verdict verdict,
    int repetitions,
    String message,
    List<FindingJson> findings,
    @JsonSerialize(contentConverter = MetricJson.Writer.class)
        @JsonDeserialize(contentUsing = MetricJson.Reader.class)
        List<MetricResult> metrics,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable FieldsJson fields,
    ExecutionJson execution,
    List<FileJson> baselines,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean unrun,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean flaky) {

  record FindingJson(
      Verdict verdict,
      String text,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Integer count,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Location place) {}

  record ExecutionJson(
      String file,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> was,
      String description,
      @Nullable String testbed,
      Map<String, String> tools,
      @Nullable String command,
      @Nullable String inputs,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> ran,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Integer probe,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> borrowed,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String failedBase,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean unheld,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> baseAccepted,
      List<Integer> disturbed,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> leftOut,
      double seconds,
      @Nullable String log,
      String output,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> retried,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String knownFailure) {
    static ExecutionJson of(Execution of) {
      return new ExecutionJson(
          of.file(),
          of.was(),
          of.description(),
          of.testbed(),
          of.tools(),
          of.command(),
          of.inputs(),
          of.ran().parts(),
          of.versions().get("probe"),
          of.borrowed(),
          of.failedBase(),
          of.unheld(),
          of.baseAccepted(),
          of.disturbed(),
          of.leftOut(),
          of.seconds(),
          of.log(),
          of.output(),
          of.retried(),
          of.knownFailure());
    }

    Execution toModel() {
      return new Execution(
          file,
          was,
          description,
          testbed,
          tools,
          command,
          inputs,
          new Provenance(ran),
          probe == null ? Map.of() : Map.of("probe", probe),
          borrowed,
          failedBase,
          unheld,
          baseAccepted,
          disturbed,
          leftOut,
          seconds,
          log,
          output,
          retried,
          knownFailure);
    }
  }

  static CaseJson of(CaseResult of) {
    return new CaseJson(
        of.id(),
        of.verdict(),
        of.repetitions(),
        of.message(),
        of.findings().stream()
            .map(
                one ->
                    new FindingJson(
                        one.verdict(),
                        one.text(),
                        one.count() == 1 ? null : one.count(),
                        one.place().orElse(null)))
            .toList(),
        of.metrics(),
        FieldsJson.of(of.metrics()),
        ExecutionJson.of(of.execution()),
        of.baselines().stream().map(FileJson::of).toList(),
        of.unrun(),
        of.isFlaky());
  }

  CaseResult toModel() {
    return new CaseResult(
        id,
        verdict,
        repetitions,
        message,
        findings.stream()
            .map(
                one ->
                    new Finding(
                        one.verdict,
                        one.text,
                        requireNonNullElse(one.count, 1),
                        Optional.ofNullable(one.place)))
            .toList(),
        fields == null ? metrics : fields.addTo(metrics),
        execution.toModel(),
        baselines.stream().map(FileJson::toModel).toList(),
        unrun);
  }
}
