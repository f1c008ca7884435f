package dev.ranksum.run.cases;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.baseline.BaselineStore;
import dev.ranksum.model.baseline.Approval;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.baseline.Scope;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.spec.Case;
import dev.ranksum.run.base.Base;
import dev.ranksum.run.base.BaseCase;
import dev.ranksum.vcs.Checkouts;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the revision whose code gave some lines of a case's baseline. */
record ApprovedCode(Bases bases, Case wanted) {
  /** A revision's case, and the timings that were approved with its files and commands. */
  record Timed(String name, Case theirs, Set<MetricKey> timings) {}

  /**
   * The file's last change may be a merge, a move, or the approval of another metric, so each
   * timing's own approval is tried too.
   *
   * @throws Checkouts.Unavailable with the reason, if no commit is shown to have that code
   */
  Timed ofTimings(Set<MetricKey> keys, BaselineStore.Loaded loaded) throws IOException {
    Baseline.Part timings = loaded.baseline().onTestbed();
    Base last = bases.thatApproved(loaded.onTestbed());
    Optional<Timed> found = approvedIn(last, keys, timings);
    Iterator<Approval> approvals =
        timings.metrics().stream()
            .filter(line -> keys.contains(line.key()))
            .flatMap(line -> line.approval().stream())
            .distinct()
            .iterator();
    while (found.isEmpty() && approvals.hasNext()) {
      Optional<Base> first =
          bases.at(bases.commitThatBrought(approvals.next(), wanted, loaded.onTestbed().scope()));
      found = first.isPresent() ? approvedIn(first.get(), keys, timings) : Optional.empty();
    }
    return found.orElseThrow(
        () ->
            new Checkouts.Unavailable(
                "commit "
                    + last.checkout().name()
                    + ", which last changed its baseline, does not have the files and commands that were approved"));
  }

  /**
   * The revisions that have the code of an approval, the surest first: the commit that ran, if it
   * had no uncommitted changes, and the commit that brought the approval.
   */
  List<Base> of(Approval approval, Scope scope) throws IOException {
    return Stream.concat(
            bases.thatRan(approval).stream(),
            bases.at(bases.commitThatBrought(approval, wanted, scope)).stream())
        .filter(base -> base.own(wanted).isPresent())
        .distinct()
        .toList();
  }

  private Optional<Timed> approvedIn(Base base, Set<MetricKey> keys, Baseline.Part timings)
      throws IOException {
    for (BaseCase baseCase : base.casesFor(wanted)) {
      String inputs = bases.fingerprints().of(baseCase.theirs());
      Set<MetricKey> measured =
          timings.metrics().stream()
              .filter(line -> inputs.equals(line.inputs()))
              .map(BaselineMetric::key)
              .collect(toSet());
      if (keys.stream().anyMatch(measured::contains)) {
        return Optional.of(new Timed(base.checkout().name(), baseCase.theirs(), measured));
      }
    }
    return Optional.empty();
  }
}
