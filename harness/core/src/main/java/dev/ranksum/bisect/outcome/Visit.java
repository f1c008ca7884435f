package dev.ranksum.bisect.outcome;

import dev.ranksum.bisect.search.Question;
import dev.ranksum.bisect.search.Reading;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.vcs.GitLog;
import dev.ranksum.vcs.Revision;
import java.util.Optional;

/**
 * One comparison, as the progress and the report list it.
 *
 * @param revision the name of what was built, and of its log
 * @param role why it was made, and against what
 * @param change empty if the commit was stepped over
 */
public record Visit(
    GitLog.Commit commit,
    String revision,
    String role,
    Optional<Reading.Change> change,
    String text) {
  public static Visit of(
      GitLog.Commit commit, Revision revision, Question question, Reading reading) {
    String other = Revision.shortened(question.from());
    String role =
        switch (question.purpose()) {
          case ENDS, PROBE -> "against " + other;
          case CONTROL -> "against itself";
          case CONFIRM -> "to confirm, against " + other;
        };
    return new Visit(
        commit,
        revision.name(),
        role + (question.attempt() > 0 ? ", with more launches" : ""),
        Optional.of(reading.change()),
        reading.finding());
  }

  public static Visit unusable(GitLog.Commit commit, Revision revision, String why) {
    return new Visit(commit, revision.name(), "stepped over", Optional.empty(), why);
  }

  public String name() {
    return Revision.shortened(commit.hash());
  }

  public String word() {
    return change.map(Reading.Change::toString).orElse("unusable");
  }

  /** The verdict that gives it its colour in the report. */
  public Verdict tone() {
    return change
        .map(
            known ->
                switch (known) {
                  case WORSE -> Verdict.REGRESSED;
                  case BETTER, SAME -> Verdict.PASSED;
                  case UNCLEAR -> Verdict.INCONCLUSIVE;
                })
        .orElse(Verdict.SKIPPED);
  }
}
