package dev.ranksum.bisect;

import dev.ranksum.bisect.measure.RevisionComparer;
import dev.ranksum.bisect.measure.Target;
import dev.ranksum.bisect.outcome.Culprit;
import dev.ranksum.bisect.outcome.Visit;
import dev.ranksum.bisect.search.CommitGraph;
import dev.ranksum.bisect.search.Loss;
import dev.ranksum.bisect.search.Oracle;
import dev.ranksum.bisect.search.Question;
import dev.ranksum.bisect.search.Reading;
import dev.ranksum.bisect.search.Search;
import dev.ranksum.bisect.search.Trail;
import dev.ranksum.bisect.search.Unusable;
import dev.ranksum.text.Words;
import dev.ranksum.vcs.GitLog;
import dev.ranksum.vcs.Revision;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Answers the questions of a search: from the journal if it can, and else by measuring.
 *
 * @param log the history that the search's commits belong to
 * @param revisions what is built for each of them
 */
record MeasuringOracle(
    Session session,
    RevisionComparer comparer,
    Target target,
    GitLog log,
    Function<String, Revision> revisions)
    implements Oracle {
  Trail search(String good, String bad) {
    CommitGraph graph = new CommitGraph(log.parents(good, bad));
    session
        .listener()
        .begins(
            "Bisecting "
                + Words.count(graph.between(good, bad).size(), "commit")
                + " from "
                + Revision.shortened(good)
                + " to "
                + Revision.shortened(bad)
                + revisions
                    .apply(good)
                    .pin()
                    .map(pin -> " of the submodule " + pin.path())
                    .orElse("")
                + ", for "
                + target.title()
                + " in "
                + comparer.wanted().id());
    return Search.run(graph, this, good, bad);
  }

  /** The details of a guilty commit. If that moved a submodule, it searches the submodule too. */
  Culprit culpritOf(Loss step) {
    Revision from = revisions.apply(step.from());
    Revision to = revisions.apply(step.to());
    boolean outermost = to.pin().isEmpty();
    return new Culprit(
        step,
        step.suspects().stream().map(log::describe).toList(),
        step.merge().map(log::describe),
        comparer.confirmation(target, from, to),
        outermost && step.shape() == Loss.Shape.COMMIT
            ? log.bumps(step.from(), step.to()).stream().map(bump -> within(step, bump)).toList()
            : List.of());
  }

  /**
   * The submodule's commits are built within the guilty commit's parent. If that shows no loss,
   * they are built within the guilty commit.
   */
  private Culprit.Submodule within(Loss step, GitLog.Bump bump) {
    Optional<GitLog> own =
        log.git()
            .submodule(bump.path())
            .map(GitLog::new)
            .filter(inner -> inner.fork(bump.from(), bump.to()).equals(Optional.of(bump.from())));
    for (String host : own.isPresent() ? List.of(step.from(), step.to()) : List.<String>of()) {
      MeasuringOracle inner =
          new MeasuringOracle(
              session,
              comparer,
              target,
              own.orElseThrow(),
              commit -> new Revision(host, Optional.of(new Revision.Pin(bump.path(), commit))));
      List<Loss> steps = inner.search(bump.from(), bump.to()).steps();
      if (!steps.isEmpty()) {
        return new Culprit.Submodule(bump, steps.stream().map(inner::culpritOf).toList());
      }
    }
    return new Culprit.Submodule(bump, List.of());
  }

  @Override
  public Reading ask(Question question) {
    Revision from = revisions.apply(question.from());
    Revision to = revisions.apply(question.to());
    String key =
        List.of(
                comparer.wanted().id(),
                target,
                question.purpose(),
                from.name(),
                to.name(),
                question.attempt())
            .toString();
    Optional<AnswerJournal.Entry> recalled = session.journal().answer(key);
    AnswerJournal.Entry entry = recalled.orElseGet(() -> measure(question, from, to));
    // A confirmation is always measured anew, since the report needs its samples.
    if (recalled.isEmpty() && question.purpose() != Question.Purpose.CONFIRM) {
      session.journal().keep(key, entry);
    }
    // The first question compares the good and the bad commit. Other commits may borrow only what
    // those did.
    comparer.lendOnly(entry.borrowed());
    session.visited(Visit.of(log.describe(question.to()), to, question, entry.reading()));
    return entry.reading();
  }

  private AnswerJournal.Entry measure(Question question, Revision from, Revision to) {
    try {
      return new AnswerJournal.Entry(
          session.unlessCancelled(() -> read(question, from, to)), comparer.borrowed());
    } catch (Unusable e) {
      session.visited(
          Visit.unusable(log.describe(e.commit()), revisions.apply(e.commit()), e.why()));
      throw e;
    }
  }

  private Reading read(Question question, Revision from, Revision to) {
    try {
      return comparer.read(target, question, from, to);
    } catch (RevisionComparer.Broken e) {
      throw new Unusable(
          e.revision().equals(from) ? question.from() : question.to(),
          String.valueOf(e.getMessage()));
    }
  }

  @Override
  public boolean isNoisy() {
    return target.timed() || target.erratic();
  }

  @Override
  public boolean isStatistical() {
    return target.timed();
  }

  @Override
  public void narrowed(int suspects) {
    session.listener().narrowed(suspects);
  }
}
