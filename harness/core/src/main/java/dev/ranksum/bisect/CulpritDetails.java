package dev.ranksum.bisect;

import dev.ranksum.bisect.outcome.Culprit;
import dev.ranksum.bisect.search.Loss;
import dev.ranksum.vcs.GitLog;
import dev.ranksum.vcs.Revision;
import java.util.List;
import java.util.Optional;

/**
 * Collects the details of each guilty commit. If that moved a submodule, it searches the submodule
 * too.
 */
record CulpritDetails(MeasuringOracle examiner) {
  Culprit of(Loss step) {
    GitLog log = examiner.log();
    Revision from = examiner.revisions().apply(step.from());
    Revision to = examiner.revisions().apply(step.to());
    boolean outermost = to.pin().isEmpty();
    return new Culprit(
        step,
        step.suspects().stream().map(log::describe).toList(),
        step.merge().map(log::describe),
        examiner.reader().confirmation(from, to).result(to.name() + " against " + from.name()),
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
        examiner
            .log()
            .git()
            .submodule(bump.path())
            .map(GitLog::new)
            .filter(log -> log.fork(bump.from(), bump.to()).equals(Optional.of(bump.from())));
    for (String host : own.isPresent() ? List.of(step.from(), step.to()) : List.<String>of()) {
      MeasuringOracle inner =
          new MeasuringOracle(
              examiner.session(),
              examiner.comparer(),
              examiner.reader(),
              own.orElseThrow(),
              commit -> new Revision(host, Optional.of(new Revision.Pin(bump.path(), commit))));
      List<Loss> steps = inner.search(bump.from(), bump.to()).steps();
      if (!steps.isEmpty()) {
        return new Culprit.Submodule(
            bump, steps.stream().map(new CulpritDetails(inner)::of).toList());
      }
    }
    return new Culprit.Submodule(bump, List.of());
  }
}
