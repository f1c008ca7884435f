package dev.ranksum.run.cases;

import dev.ranksum.experiment.Measurement;
import dev.ranksum.explain.Explanation;
import dev.ranksum.explain.Remark;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.baseline.BaselineFile;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Execution;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.spec.Case;
import dev.ranksum.verdict.CaseVerdict;
import dev.ranksum.verdict.Criteria;
import dev.ranksum.verdict.check.AcrossCases;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;

/**
 * How a case ended, before it is held to other cases.
 *
 * @param warnings sentences about the case, without its id
 */
public record CaseOutcome(
    Case wanted, Ending ending, Execution execution, List<Remark> remarks, List<String> warnings) {
  sealed interface Ending {}

  record Skipped(String message) implements Ending {}

  /** With {@code badInput} if a user's mistake is the cause, such as a damaged baseline. */
  record Failed(String message, boolean badInput) implements Ending {}

  record Judged(Measurement measurement, Criteria criteria, List<BaselineFile> baselines)
      implements Ending {}

  /** The verdict. Cases are concluded in their order, since one can be held to another. */
  public CaseResult conclude(AcrossCases acrossCases) {
    String id = wanted.id().toString();
    if (ending instanceof Skipped skipped) {
      return CaseResult.unmeasured(id, Verdict.SKIPPED, skipped.message(), execution);
    }
    if (ending instanceof Failed failed) {
      return CaseResult.unmeasured(id, Verdict.FAILED, failed.message(), execution);
    }
    Judged judged = (Judged) ending;
    Measured measured = judged.measurement().measured();
    List<MetricResult> metrics;
    try {
      metrics =
          acrossCases.check(
              wanted.id(), measured, judged.measurement().metrics(), judged.criteria());
    } catch (CaseFailure | UncheckedIOException unreadable) {
      return CaseResult.unmeasured(
          id, Verdict.FAILED, String.valueOf(unreadable.getMessage()), execution);
    }
    return Explanation.of(CaseVerdict.of(metrics), metrics, remarks)
        .toResult(id, measured.repetitions(), execution, judged.baselines());
  }

  public Optional<Problem> problem() {
    return ending instanceof Failed failed && failed.badInput()
        ? Optional.of(Problem.ofCase(ExitCode.BAD_INPUT, wanted.id().toString(), failed.message()))
        : Optional.empty();
  }
}
