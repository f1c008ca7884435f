package dev.ranksum.bisect.measure;

import static java.util.Objects.requireNonNull;

import dev.ranksum.bisect.search.Question;
import dev.ranksum.bisect.search.Reading;
import dev.ranksum.compare.Comparison;
import dev.ranksum.experiment.BaseFailed;
import dev.ranksum.experiment.Experiment;
import dev.ranksum.explain.Remark;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.baseline.Provenance;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Execution;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.spec.Case;
import dev.ranksum.run.base.Recipe;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Words;
import dev.ranksum.vcs.Revision;
import dev.ranksum.verdict.Approved;
import dev.ranksum.verdict.Criteria;
import dev.ranksum.verdict.Evidence;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.io.function.Uncheck;

/**
 * Compares revisions of one case, each with its own recipe, under today's collectors and
 * tolerances.
 */
public final class RevisionComparer implements Closeable {
  public static final Revision WORK_TREE = BuiltRevisions.WORK_TREE;

  /** A revision does not build or does not run. */
  public static final class Broken extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Revision revision;

    Broken(Revision revision, RuntimeException cause) {
      super(Words.clause(String.valueOf(cause.getMessage())), cause);
      this.revision = revision;
    }

    public Revision revision() {
      return revision;
    }
  }

  private final Case wanted;
  private final BuiltRevisions builds;
  private final Focus focus;
  private final Trials trials;
  private final Set<String> borrowed = new LinkedHashSet<>();
  private final Set<Revision> launched = new HashSet<>();
  private final Map<List<Object>, Function<String, CaseResult>> confirmations = new HashMap<>();

  public RevisionComparer(BisectContext context, Case wanted) {
    this.wanted = wanted;
    builds = new BuiltRevisions(context, wanted);
    trials = new Trials(builds, borrowed);
    focus = new Focus(wanted, context.fields(), Rounds.rate(wanted.schedule().falseAlarmRate()));
  }

  public Case wanted() {
    return wanted;
  }

  /** The files that the revisions took from the work tree. A change in those cannot be found. */
  public List<String> borrowed() {
    return List.copyOf(borrowed);
  }

  /** Lets no further revision take more from the work tree than this. */
  public void lendOnly(List<String> what) {
    borrowed.addAll(what);
    builds.lendOnly(borrowed);
  }

  /**
   * What is worst at the bad end: that it fails, where no metric is named and the good end passes,
   * or else a metric.
   */
  public Optional<Target> worst(Revision good, Revision bad, Optional<Glob> named) {
    try {
      return worstMetric(good, bad, named).map(Target::of);
    } catch (Broken e) {
      Failure failure =
          Failure.among(e)
              .filter(unused -> named.isEmpty() && e.revision().equals(bad))
              .orElseThrow(() -> e);
      trials.saw(bad, failure);
      Uncheck.run(() -> trials.requirePass(good));
      return Optional.of(Target.of(failure));
    }
  }

  /**
   * The metric that is worst at the bad end. The timings are only measured if no count or result
   * has moved.
   *
   * @param named the metrics to choose from, gated or not; empty for those that the scenario gates
   * @throws InputException if it names none
   */
  private Optional<MetricResult> worstMetric(Revision good, Revision bad, Optional<Glob> named) {
    List<MetricResult> all = compare(good, bad, focus.untimed(), false).metrics();
    MetricChoice choice = new MetricChoice(named);
    choice.requireAmong(all, wanted);
    List<MetricResult> open = all.stream().filter(choice::admits).toList();
    List<MetricResult> timings =
        open.stream().filter(metric -> metric.kind() == Kind.TIMED).toList();
    Optional<MetricResult> untimed =
        MetricChoice.worstOf(open.stream().filter(metric -> metric.kind() != Kind.TIMED).toList());
    if (untimed.filter(metric -> metric.verdict().isRed()).isPresent() || timings.isEmpty()) {
      return untimed;
    }
    if (timings.size() == 1) {
      return Optional.of(timings.get(0));
    }
    Criteria criteria =
        named.isPresent()
            ? focus.on(timings.stream().map(MetricResult::key).toList())
            : focus.everything();
    return MetricChoice.worstOf(
            compare(good, bad, criteria, true).metrics().stream()
                .filter(metric -> metric.kind() == Kind.TIMED && choice.admits(metric))
                .toList())
        .or(() -> untimed);
  }

  /** The last confirmation between two revisions, which must have been made, as a case. */
  public CaseResult confirmation(Target target, Revision from, Revision to) {
    return requireNonNull(confirmations.get(List.of(target, from, to)))
        .apply(to.name() + " against " + from.name());
  }

  /** Compares two revisions in one metric, with more launches where that is unclear. */
  public Reading read(Target target, Question question, Revision from, Revision to) {
    Failure failure = target.failure();
    return failure == null
        ? readMetric(target, question, from, to)
        : readFailure(target, failure, question, from, to);
  }

  private Reading readFailure(
      Target target, Failure failure, Question question, Revision from, Revision to) {
    Reading reading = Uncheck.get(() -> trials.read(failure, question, from, to));
    if (question.purpose() == Question.Purpose.CONFIRM) {
      confirmations.put(
          List.of(target, from, to),
          description ->
              CaseResult.unmeasured(
                  wanted.id().toString(),
                  Verdict.FAILED,
                  reading.finding(),
                  Execution.none(wanted.file(), description)));
    }
    return reading;
  }

  private Reading readMetric(Target target, Question question, Revision from, Revision to) {
    Criteria criteria = focus.on(List.of(target.key()));
    Deque<RevisionPair> rounds = new ArrayDeque<>();
    Supplier<Evidence> round =
        () -> {
          rounds.add(compare(from, to, criteria, target.timed()));
          return rounds.getLast().evidence();
        };
    Evidence all = new Rounds(target.key(), criteria).settle(question, round);
    // A race may show only in some launches, so one good launch is not enough.
    while (target.erratic()
        && rounds.size() < Rounds.MOST
        && rounds.getLast().find(target.key()).filter(MetricResult::moved).isEmpty()) {
      all = round.get();
    }
    RevisionPair pair = rounds.getLast().with(all);
    if (question.purpose() == Question.Purpose.CONFIRM) {
      confirmations.put(List.of(target, from, to), pair::result);
    }
    return target.read(pair, question.from(), question.to());
  }

  /**
   * A revision that has run before is built anew before it counts as broken: its container may have
   * expired.
   */
  private RevisionPair compare(Revision from, Revision to, Criteria criteria, boolean timingsOnly) {
    try {
      while (true) {
        BuiltRevisions.Built before = built(from);
        BuiltRevisions.Built after = built(to);
        try {
          Evidence evidence =
              new Comparison(Approved.NOTHING, criteria, timingsOnly)
                  .between(
                      after.experiment(),
                      after.side(),
                      new Experiment.BuiltBase(before.side(), from.name()));
          launched.addAll(List.of(from, to));
          borrowed.addAll(before.borrowed());
          borrowed.addAll(after.borrowed());
          List<Provenance.Difference> differences =
              Recipe.provenance(after.side()).changesSince(Recipe.provenance(before.side()));
          return new RevisionPair(
              wanted,
              evidence,
              differences.isEmpty()
                  ? List.of()
                  : List.of(new Remark.RecipeDiffers(from.name(), differences)));
        } catch (CaseFailure | BaseFailed e) {
          Revision failed = e instanceof BaseFailed ? from : to;
          if (!builds.giveUp(failed) && !launched.remove(failed)) {
            throw new Broken(failed, e);
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private BuiltRevisions.Built built(Revision revision) throws IOException {
    try {
      return builds.of(revision, Optional.empty());
    } catch (CaseFailure e) {
      throw new Broken(revision, e);
    }
  }

  @Override
  public void close() throws IOException {
    builds.close();
  }
}
