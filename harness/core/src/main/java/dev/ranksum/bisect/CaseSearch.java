package dev.ranksum.bisect;

import dev.ranksum.bisect.measure.RevisionComparer;
import dev.ranksum.bisect.measure.Target;
import dev.ranksum.bisect.measure.TargetReader;
import dev.ranksum.bisect.outcome.Culprit;
import dev.ranksum.bisect.outcome.SearchResult;
import dev.ranksum.bisect.outcome.Visit;
import dev.ranksum.bisect.search.Question;
import dev.ranksum.bisect.search.Reading;
import dev.ranksum.bisect.search.Trail;
import dev.ranksum.bisect.search.Unusable;
import dev.ranksum.bisect.start.CaseToSearch;
import dev.ranksum.bisect.start.Request;
import dev.ranksum.vcs.Git;
import dev.ranksum.vcs.GitLog;
import dev.ranksum.vcs.Revision;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Searches one case, between one good commit and the bad one. */
final class CaseSearch {
  private final Session session;
  private final RevisionComparer comparer;
  private final Request request;
  private final CaseToSearch lead;
  private final String good;
  private final String bad;
  private final GitLog log;
  private Optional<Target> target;

  CaseSearch(
      Session session,
      RevisionComparer comparer,
      Request request,
      CaseToSearch lead,
      String good,
      String bad) {
    this.session = session;
    this.comparer = comparer;
    this.request = request;
    this.lead = lead;
    this.good = good;
    this.bad = bad;
    log = new GitLog(new Git(request.project().root()));
    target = lead.target();
  }

  SearchResult follow() {
    Trail trail = Trail.NOTHING;
    List<Culprit> steps = List.of();
    try {
      if (!good.equals(bad)) {
        target = target.or(this::worstOfTheEnds);
        if (target.isPresent()) {
          MeasuringOracle examiner = examiner(target.get());
          trail = examiner.search(good, bad);
          steps = trail.steps().stream().map(new CulpritDetails(examiner)::of).toList();
        }
      }
    } catch (RevisionComparer.Broken e) {
      String commit = e.revision().commit();
      String why = String.valueOf(e.getMessage());
      session.visited(Visit.unusable(log.describe(commit), e.revision(), why));
      trail = new Trail(Optional.empty(), List.of(), List.of(), List.of(), Map.of(commit, why));
    }
    List<String> uncommitted = request.bad().isPresent() ? List.of() : log.uncommitted();
    Optional<Reading> ofWorkTree =
        uncommitted.isEmpty() || trail.endsDiffer() || trail.unusable().containsKey(bad)
            ? Optional.empty()
            : lossInWorkTree();
    return new SearchResult(
        lead.wanted().id().toString(),
        target.map(Target::key),
        log.describe(good),
        log.describe(bad),
        trail,
        steps,
        uncommitted,
        ofWorkTree,
        comparer.borrowed());
  }

  private Optional<Target> worstOfTheEnds() {
    String key = lead.wanted().id() + " " + good;
    Optional<Target> worst =
        session
            .journal()
            .target(key)
            .or(
                () -> {
                  session
                      .listener()
                      .begins(
                          "Comparing "
                              + Revision.shortened(bad)
                              + " with "
                              + Revision.shortened(good)
                              + ", to see what is worse in "
                              + lead.wanted().id());
                  return worst(Revision.of(good), Revision.of(bad));
                });
    worst.ifPresent(found -> session.journal().keep(key, found));
    return worst;
  }

  private Optional<Target> worst(Revision from, Revision to) {
    return session
        .unlessCancelled(() -> comparer.worst(from, to, request.metric()))
        .map(Target::of);
  }

  /** Whether the files on disk are worse than the commit that they were edited from. */
  private Optional<Reading> lossInWorkTree() {
    session
        .listener()
        .begins(
            "Comparing the work tree with " + Revision.shortened(bad) + ", since it has changes");
    try {
      Optional<Target> suspect =
          lead.target().or(() -> worst(Revision.of(bad), RevisionComparer.WORK_TREE));
      Optional<Reading> loss =
          suspect
              .map(
                  one ->
                      examiner(one)
                          .ask(
                              new Question(
                                  Question.Purpose.CONFIRM,
                                  bad,
                                  RevisionComparer.WORK_TREE.commit(),
                                  0)))
              .filter(Reading::isWorse);
      if (loss.isPresent()) {
        target = suspect;
      }
      return loss;
    } catch (RevisionComparer.Broken | Unusable e) {
      // The report still names the uncommitted changes, and says that they were not searched.
      return Optional.empty();
    }
  }

  private MeasuringOracle examiner(Target wanted) {
    return new MeasuringOracle(
        session, comparer, new TargetReader(comparer, wanted), log, Revision::of);
  }
}
