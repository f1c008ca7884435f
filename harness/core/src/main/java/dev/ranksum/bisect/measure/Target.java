package dev.ranksum.bisect.measure;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.bisect.search.Reading;
import dev.ranksum.bisect.search.Unusable;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.Checked;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Verdict;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The metric that is searched for, and what is wrong with it.
 *
 * @param source the format that it is read from
 * @param erratic whether it should repeat and was seen not to, so that one good launch proves
 *     little
 * @param failure how the bad end fails, if that is searched for in place of a metric
 */
public record Target(
    MetricKey key,
    String source,
    Symptom symptom,
    boolean timed,
    boolean erratic,
    @Nullable Failure failure) {
  public enum Symptom {
    /** It is beyond its band. */
    MOVED,
    /** It is no longer measured. */
    GONE,
    /** It misses a limit of the scenario's, within which it may move freely. */
    PAST_LIMIT
  }

  public static Target of(MetricResult metric) {
    boolean timed = metric.kind() == Kind.TIMED;
    Symptom symptom = Symptom.MOVED;
    if (metric.verdict() == Verdict.MISSING && metric.current() == null) {
      symptom = Symptom.GONE;
    } else if (!timed && metric.checked().limits() == Checked.Outcome.MISSED) {
      symptom = Symptom.PAST_LIMIT;
    }
    boolean varies = metric.samples().size() > 1 && !metric.samples().allEqual();
    return new Target(
        metric.key(),
        metric.definition().source(),
        symptom,
        timed && symptom == Symptom.MOVED,
        varies && !timed && !metric.counting().jitters(),
        null);
  }

  /** Any failure may be a race's. */
  static Target of(Failure failure) {
    return new Target(MetricKey.TEST_PASSED, "", Symptom.GONE, false, true, failure);
  }

  public Optional<MetricKey> metric() {
    return Optional.of(key).filter(unused -> failure == null);
  }

  /** What the search is for. */
  public String title() {
    return failure == null ? key.toString() : failure.kind();
  }

  /**
   * What a pair shows of this metric.
   *
   * @throws Unusable if one of its commits does not give it
   */
  Reading read(RevisionPair pair, String from, String to) {
    MetricResult metric = pair.find(key).orElse(null);
    if (metric == null) {
      // A source that lists every call has none of this one on either side.
      if (symptom == Symptom.GONE || pair.evidence().sampled().own().wouldList(key, source)) {
        return new Reading(Reading.Change.SAME, 0, key + " is on neither side");
      }
      throw new Unusable(from, "it does not give " + key);
    }
    boolean gone = metric.verdict() == Verdict.MISSING;
    boolean fresh = metric.verdict() == Verdict.NEW;
    if (symptom == Symptom.GONE) {
      return new Reading(change(fresh, gone), 0, pair.finding(metric));
    }
    if (fresh || metric.current() == null) {
      throw new Unusable(fresh ? from : to, "it does not give " + key);
    }
    if (symptom == Symptom.PAST_LIMIT) {
      MetricResult past = pair.pastLimits().get(key);
      return new Reading(
          change(pair.reversed().pastLimits().containsKey(key), past != null),
          0,
          pair.finding(requireNonNullElse(past, metric)));
    }
    return read(metric, pair.finding(metric));
  }

  /** Reads a verdict as an answer, without regard to limits. */
  public static Reading read(MetricResult metric, String finding) {
    Reading.Change change =
        switch (metric.verdict()) {
          case REGRESSED, CHANGED, MISSING -> Reading.Change.WORSE;
          case IMPROVED -> Reading.Change.BETTER;
          case PASSED -> Reading.Change.SAME;
          default -> Reading.Change.UNCLEAR;
        };
    return new Reading(
        change,
        requireNonNullElse(metric.change(), 0.0) * metric.definition().better().worseSign(),
        finding);
  }

  static Reading.Change change(boolean badBefore, boolean badNow) {
    if (badBefore == badNow) {
      return Reading.Change.SAME;
    }
    return badNow ? Reading.Change.WORSE : Reading.Change.BETTER;
  }
}
