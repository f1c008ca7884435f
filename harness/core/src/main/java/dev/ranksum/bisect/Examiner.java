package dev.ranksum.bisect;

import dev.ranksum.bisect.measure.Bench;
import dev.ranksum.bisect.measure.Gauge;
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
 * Answers a search from the journal, or else from the bench.
 *
 * @param log the history that the search's commits belong to
 * @param revisions what is built for each of them
 */
record Examiner(
    Session session, Bench bench, Gauge gauge, GitLog log, Function<String, Revision> revisions)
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
                + gauge.target().key()
                + " in "
                + bench.wanted().id());
    return Search.run(graph, this, good, bad);
  }

  @Override
  public Reading ask(Question question) {
    Revision from = revisions.apply(question.from());
    Revision to = revisions.apply(question.to());
    String key =
        List.of(
                bench.wanted().id(),
                gauge.target(),
                question.purpose(),
                from.name(),
                to.name(),
                question.attempt())
            .toString();
    Optional<Journal.Entry> recalled = session.journal().answer(key);
    Journal.Entry entry = recalled.orElseGet(() -> measure(question, from, to));
    // Blame rests on what this process has seen, which its report can also show.
    if (recalled.isEmpty() && question.purpose() != Question.Purpose.CONFIRM) {
      session.journal().keep(key, entry);
    }
    // The first question is about the two ends, which settles what the others may borrow.
    bench.lendOnly(entry.borrowed());
    session.visited(Visit.of(log.describe(question.to()), to, question, entry.reading()));
    return entry.reading();
  }

  private Journal.Entry measure(Question question, Revision from, Revision to) {
    try {
      return new Journal.Entry(
          session.unlessCancelled(() -> gauge.read(question, from, to)), bench.borrowed());
    } catch (Unusable e) {
      session.visited(
          Visit.unusable(log.describe(e.commit()), revisions.apply(e.commit()), e.why()));
      throw e;
    }
  }

  @Override
  public boolean isNoisy() {
    return gauge.target().timed() || gauge.target().erratic();
  }

  @Override
  public boolean isStatistical() {
    return gauge.target().timed();
  }

  @Override
  public void narrowed(int suspects) {
    session.listener().narrowed(suspects);
  }
}
