package dev.ranksum.run.cases;

import dev.ranksum.model.Location;
import dev.ranksum.model.baseline.BaselineFile;
import dev.ranksum.model.spec.Case;
import dev.ranksum.verdict.Approved;
import dev.ranksum.verdict.CaseEvidence;
import dev.ranksum.verdict.Criteria;
import java.util.List;
import java.util.Optional;

/** How the launches of a case ended, before it is judged. */
public record CaseOutcome(Case wanted, Ending ending, CaseNotes notes) {
  sealed interface Ending {}

  record Skipped(String message) implements Ending {}

  /** The run was stopped before the case had ended. */
  record Unrun(String message) implements Ending {}

  record Failed(String message, Fault fault, Optional<Location> place) implements Ending {
    Failed(String message, Fault fault) {
      this(message, fault, Optional.empty());
    }
  }

  enum Fault {
    /** It was built and launched, and has not passed. */
    OF_PROGRAM,
    /** A user's mistake, such as a damaged baseline. */
    OF_INPUT,
    OTHER
  }

  /**
   * It has been measured.
   *
   * @param derived what the baseline says of the metrics that come from several cases
   */
  record Launched(
      CaseEvidence evidence, Approved derived, Criteria criteria, List<BaselineFile> baselines)
      implements Ending {}

  Optional<Launched> launched() {
    return ending instanceof Launched launched ? Optional.of(launched) : Optional.empty();
  }
}
