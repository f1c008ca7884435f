package dev.ranksum.bisect;

import dev.ranksum.bisect.measure.RevisionComparer;
import dev.ranksum.bisect.measure.Target;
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
record CaseSearch(
    Session session,
    RevisionComparer comparer,
    Request request,
    CaseToSearch lead,
    String good,
    String bad) {
  private record Uncommitted(Target target, Reading loss) {}

  SearchResult follow() {
    GitLog log = log();
    Optional<Target> target = lead.target();
    Trail trail = Trail.NOTHING;
    List<Culprit> steps = List.of();
    try {
      if (!good.equals(bad)) {
        target = target.or(this::worstOfTheEnds);
        if (target.isPresent()) {
          MeasuringOracle examiner = examiner(target.get());
          trail = examiner.search(good, bad);
          steps = trail.steps().stream().map(examiner::culpritOf).toList();
        }
      }
    } catch (RevisionComparer.Broken e) {
      String commit = e.revision().commit();
      String why = String.valueOf(e.getMessage());
      session.visited(Visit.unusable(log.describe(commit), e.revision(), why));
      trail = new Trail(Optional.empty(), List.of(), List.of(), List.of(), Map.of(commit, why));
    }
    List<String> uncommitted = request.bad().isPresent() ? List.of() : log.uncommitted();
    Optional<Uncommitted> ofWorkTree =
        uncommitted.isEmpty() || trail.endsDiffer() || trail.unusable().containsKey(bad)
            ? Optional.empty()
            : lossInWorkTree();
    return new SearchResult(
        lead.wanted().id().toString(),
        (ofWorkTree.isPresent() ? ofWorkTree.map(Uncommitted::target) : target)
            .flatMap(Target::metric),
        log.describe(good),
        log.describe(bad),
        trail,
        steps,
        uncommitted,
        ofWorkTree.map(Uncommitted::loss),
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
    return session.unlessCancelled(() -> comparer.worst(from, to, request.metric()));
  }

  /** Whether the files on disk are worse than the commit that they were edited from. */
  private Optional<Uncommitted> lossInWorkTree() {
    session
        .listener()
        .begins(
            "Comparing the work tree with " + Revision.shortened(bad) + ", since it has changes");
    try {
      Optional<Target> suspect =
          lead.target().or(() -> worst(Revision.of(bad), RevisionComparer.WORK_TREE));
      Question question =
          new Question(Question.Purpose.CONFIRM, bad, RevisionComparer.WORK_TREE.commit(), 0);
      return suspect
          .map(one -> new Uncommitted(one, examiner(one).ask(question)))
          .filter(found -> found.loss.isWorse());
    } catch (RevisionComparer.Broken | Unusable e) {
      // The report still names the uncommitted changes, and says that they were not searched.
      return Optional.empty();
    }
  }

  private MeasuringOracle examiner(Target wanted) {
    return new MeasuringOracle(session, comparer, wanted, log(), Revision::of);
  }

  private GitLog log() {
    return new GitLog(new Git(request.project().root()));
  }
}
