package dev.ranksum.bisect;

import dev.ranksum.bisect.outcome.Blame;
import dev.ranksum.bisect.search.Step;
import dev.ranksum.vcs.GitLog;
import dev.ranksum.vcs.Revision;
import java.util.List;
import java.util.Optional;

/**
 * Gathers what a reader needs to know of each step, and follows one into the submodule that it
 * moved.
 */
record Blamer(Examiner examiner) {
  Blame of(Step step) {
    GitLog log = examiner.log();
    Revision from = examiner.revisions().apply(step.from());
    Revision to = examiner.revisions().apply(step.to());
    boolean outermost = to.pin().isEmpty();
    return new Blame(
        step,
        step.suspects().stream().map(log::describe).toList(),
        step.merge().map(log::describe),
        examiner.gauge().confirmation(from, to).result(to.name() + " against " + from.name()),
        outermost && step.shape() == Step.Shape.COMMIT
            ? log.bumps(step.from(), step.to()).stream().map(bump -> within(step, bump)).toList()
            : List.of());
  }

  /**
   * The submodule's commits are built with the culprit's parent, or where that shows nothing, with
   * the culprit.
   */
  private Blame.Submodule within(Step step, GitLog.Bump bump) {
    Optional<GitLog> own =
        examiner
            .log()
            .git()
            .submodule(bump.path())
            .map(GitLog::new)
            .filter(log -> log.fork(bump.from(), bump.to()).equals(Optional.of(bump.from())));
    for (String host : own.isPresent() ? List.of(step.from(), step.to()) : List.<String>of()) {
      Examiner inner =
          new Examiner(
              examiner.session(),
              examiner.bench(),
              examiner.gauge(),
              own.orElseThrow(),
              commit -> new Revision(host, Optional.of(new Revision.Pin(bump.path(), commit))));
      List<Step> steps = inner.search(bump.from(), bump.to()).steps();
      if (!steps.isEmpty()) {
        return new Blame.Submodule(bump, steps.stream().map(new Blamer(inner)::of).toList());
      }
    }
    return new Blame.Submodule(bump, List.of());
  }
}
