package dev.ranksum.bisect.measure;

import static java.util.Objects.requireNonNull;

import dev.ranksum.bisect.search.Question;
import dev.ranksum.bisect.search.Reading;
import dev.ranksum.bisect.search.Unusable;
import dev.ranksum.vcs.Revision;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Compares revisions in the one metric that is searched for. It keeps each confirmation for the
 * report.
 */
public final class TargetReader {
  private final RevisionComparer comparer;
  private final Target target;
  private final Map<List<Revision>, RevisionPair> confirmations = new HashMap<>();

  public TargetReader(RevisionComparer comparer, Target target) {
    this.comparer = comparer;
    this.target = target;
  }

  public Target target() {
    return target;
  }

  /**
   * Measures the revisions that a question's commits stand for.
   *
   * @throws Unusable if either cannot be measured
   */
  public Reading read(Question question, Revision from, Revision to) {
    try {
      RevisionPair pair = comparer.compare(from, to, target, question);
      if (question.purpose() == Question.Purpose.CONFIRM) {
        confirmations.put(List.of(from, to), pair);
      }
      return target.read(pair, question.from(), question.to());
    } catch (RevisionComparer.Broken e) {
      throw new Unusable(
          e.revision().equals(from) ? question.from() : question.to(),
          String.valueOf(e.getMessage()));
    }
  }

  /** The last confirmation between two revisions, which must have been made. */
  public RevisionPair confirmation(Revision from, Revision to) {
    return requireNonNull(confirmations.get(List.of(from, to)));
  }
}
