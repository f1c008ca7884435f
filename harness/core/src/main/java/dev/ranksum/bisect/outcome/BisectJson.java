package dev.ranksum.bisect.outcome;

import dev.ranksum.bisect.search.Loss;
import dev.ranksum.model.metric.MetricKey;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** {@code bisect.json}: a bisection for scripts. */
record BisectJson(
    int schemaVersion,
    BisectOutcome outcome,
    int exitCode,
    String caseId,
    @Nullable String metric,
    String good,
    String bad,
    @Nullable String firstBadCommit,
    List<StepJson> steps,
    Map<String, String> unusable,
    List<String> notes) {
  record StepJson(
      Loss.Shape shape,
      String from,
      String to,
      List<String> commits,
      @Nullable String merge,
      String finding,
      Map<String, List<StepJson>> submodules) {
    static StepJson of(Culprit blame) {
      Loss step = blame.step();
      Map<String, List<StepJson>> submodules = new TreeMap<>();
      blame
          .submodules()
          .forEach(
              one ->
                  submodules.put(
                      one.bump().path(), one.steps().stream().map(StepJson::of).toList()));
      return new StepJson(
          step.shape(),
          step.from(),
          step.to(),
          step.suspects(),
          step.merge().orElse(null),
          step.evidence().finding(),
          submodules);
    }
  }

  static BisectJson of(Conclusion conclusion) {
    SearchResult findings = conclusion.findings();
    return new BisectJson(
        1,
        findings.outcome(),
        findings.outcome().exitCode().number(),
        findings.caseId(),
        findings.metric().map(MetricKey::selector).orElse(null),
        findings.good().hash(),
        findings.bad().hash(),
        findings.trail().firstBad().orElse(null),
        findings.steps().stream().map(StepJson::of).toList(),
        findings.trail().unusable(),
        conclusion.notes());
  }
}
