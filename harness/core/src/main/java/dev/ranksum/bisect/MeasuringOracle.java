package dev.ranksum.bisect;

import dev.ranksum.bisect.measure.RevisionComparer;
import dev.ranksum.bisect.measure.TargetReader;
import dev.ranksum.bisect.outcome.Visit;
import dev.ranksum.bisect.search.CommitGraph;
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
    TargetReader reader,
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
                + reader.target().key()
                + " in "
                + comparer.wanted().id());
    return Search.run(graph, this, good, bad);
  }

  @Override
  public Reading ask(Question question) {
    Revision from = revisions.apply(question.from());
    Revision to = revisions.apply(question.to());
    String key =
        List.of(
                comparer.wanted().id(),
                reader.target(),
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
          session.unlessCancelled(() -> reader.read(question, from, to)), comparer.borrowed());
    } catch (Unusable e) {
      session.visited(
          Visit.unusable(log.describe(e.commit()), revisions.apply(e.commit()), e.why()));
      throw e;
    }
  }

  @Override
  public boolean isNoisy() {
    return reader.target().timed() || reader.target().erratic();
  }

  @Override
  public boolean isStatistical() {
    return reader.target().timed();
  }

  @Override
  public void narrowed(int suspects) {
    session.listener().narrowed(suspects);
  }
}
