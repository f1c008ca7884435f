package dev.ranksum.bisect.measure;

import dev.ranksum.bisect.search.Question;
import dev.ranksum.bisect.search.Reading;
import dev.ranksum.experiment.Repetitions;
import dev.ranksum.experiment.Sampler;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.Defaults;
import dev.ranksum.vcs.Revision;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Launches revisions alone, to see whether they have a failure that is searched for.
 *
 * <p>A commit between the ends gets a short timeout in the search for a hang. That only guides the
 * search: blame takes a confirmation, which has the case's own timeout.
 */
final class Trials {
  /** Of the longest trial that has passed. */
  private static final int SLOWDOWN = 10;

  private static final Duration SHORTEST_TIMEOUT = Duration.ofSeconds(5);

  /** A race shows only in some launches. A doubted answer gets more, if they are quick. */
  private static final int WHEN_DOUBTED = Rounds.MOST;

  private static final Duration QUICK = Duration.ofSeconds(10);

  /**
   * What one revision has done.
   *
   * @param shortened whether it had less than its own timeout
   */
  private record Trial(Optional<Failure> failure, boolean shortened) {}

  private final BuiltRevisions builds;
  private final Set<String> borrowed;
  private final Map<Revision, Trial> known = new HashMap<>();
  private Duration longestPass = Duration.ZERO;

  /** It adds to {@code borrowed} what the revisions that pass take from the work tree. */
  Trials(BuiltRevisions builds, Set<String> borrowed) {
    this.builds = builds;
    this.borrowed = borrowed;
  }

  /** Notes a failure that a comparison has met. */
  void saw(Revision revision, Failure failure) {
    known.put(revision, new Trial(Optional.of(failure), false));
  }

  /**
   * Requires a revision to pass.
   *
   * @throws RevisionComparer.Broken if it does not
   */
  void requirePass(Revision revision) throws IOException {
    known.put(revision, launch(revision, Optional.empty(), false, 1));
  }

  /**
   * Holds one revision to another.
   *
   * @throws RevisionComparer.Broken if one does not build, or fails in another way
   */
  Reading read(Failure sought, Question question, Revision from, Revision to) throws IOException {
    boolean confirms = question.purpose() == Question.Purpose.CONFIRM;
    boolean doubted = question.attempt() > 0;
    int rounds = doubted && longestPass.compareTo(QUICK) < 0 ? WHEN_DOUBTED : 1;
    if (confirms || !known.containsKey(from)) {
      known.put(from, launch(from, Optional.of(sought), false, rounds));
    }
    boolean guides = question.purpose() == Question.Purpose.PROBE && !doubted;
    if (confirms || doubted || !known.containsKey(to) || (!guides && trialOf(to).shortened())) {
      known.put(to, launch(to, Optional.of(sought), guides && sought.hangs(), rounds));
    }
    Optional<Failure> before = trialOf(from).failure();
    Optional<Failure> after = trialOf(to).failure();
    String finding =
        after
            .map(
                failure ->
                    trialOf(to).shortened()
                        ? "it hangs, or is over " + SLOWDOWN + " times slower"
                        : failure.message()
                            + (confirms && !failure.readsLike(sought)
                                ? ". The bad commit fails in other words: " + sought.message()
                                : ""))
            .orElse("it passes");
    return new Reading(Target.change(before.isPresent(), after.isPresent()), 0, finding);
  }

  private Trial trialOf(Revision revision) {
    return Optional.ofNullable(known.get(revision)).orElseThrow();
  }

  private Trial launch(Revision revision, Optional<Failure> sought, boolean hurries, int rounds)
      throws IOException {
    Duration limit = SHORTEST_TIMEOUT.plusSeconds(longestPass.multipliedBy(SLOWDOWN).toSeconds());
    while (true) {
      BuiltRevisions.Built built;
      try {
        built = builds.of(revision, Optional.of(limit).filter(unused -> hurries));
      } catch (CaseFailure e) {
        throw new RevisionComparer.Broken(revision, e);
      }
      try {
        for (int round = 0; round < rounds; round++) {
          launch(built);
        }
        borrowed.addAll(built.borrowed());
        return new Trial(Optional.empty(), false);
      } catch (CaseFailure e) {
        Optional<Failure> failure = Failure.among(e);
        if (sought.isPresent() && failure.filter(sought.get()::isLike).isPresent()) {
          builds.drop(revision);
          return new Trial(failure, built.shortened() && e.getMessage().contains("timed out"));
        }
        if (!builds.giveUp(revision)) {
          throw new RevisionComparer.Broken(
              revision,
              sought.isPresent() && failure.isPresent()
                  ? new CaseFailure("it fails in another way: " + e.getMessage())
                  : e);
        }
      }
    }
  }

  private void launch(BuiltRevisions.Built built) throws IOException {
    try (Sampler sampler = built.experiment().allocate(built.side(), Optional.empty())) {
      Repetitions launches = sampler.alone();
      long began = System.nanoTime();
      launches.upTo(Defaults.FEWEST_SAMPLES);
      if (launches.wanted().test().isEmpty()) {
        launches.launchUntimed();
      }
      Duration took = Duration.ofNanos(System.nanoTime() - began);
      longestPass = took.compareTo(longestPass) > 0 ? took : longestPass;
    }
  }
}
