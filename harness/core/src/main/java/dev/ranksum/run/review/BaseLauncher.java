package dev.ranksum.run.review;

import dev.ranksum.experiment.Experiment;
import dev.ranksum.experiment.Lab;
import dev.ranksum.experiment.Sampler;
import dev.ranksum.experiment.side.CaseLog;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.InputException;
import dev.ranksum.model.spec.Case;
import dev.ranksum.profile.reduce.Sample;
import dev.ranksum.run.base.Base;
import dev.ranksum.run.base.BaseCase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Tries the base's cases on this machine, to show what an edit of their scenario does. */
record BaseLauncher(Lab lab, Base base, Path scratch) {
  /** The tools that a case lacks here; none if that cannot be told. */
  List<String> missingFor(Case theirs) {
    try (Experiment experiment = open(theirs)) {
      return experiment.machine().missing();
    } catch (CaseFailure | InputException | IOException unknown) {
      return List.of();
    }
  }

  /**
   * Launches the base's side of a case once, and has each collector read that launch.
   *
   * @return for each collector what it read, if anything; empty if the base cannot be launched
   */
  Optional<List<Optional<Sample>>> read(Case ours, List<Case.Collect> collectors)
      throws IOException {
    for (BaseCase baseCase : base.casesFor(ours)) {
      try (Experiment experiment = open(baseCase.readBy(collectors).theirs());
          Sampler sampler = experiment.allocate(experiment.build(), Optional.empty())) {
        return Optional.of(sampler.readByEachCollector());
      } catch (CaseFailure | InputException failed) {
        // The next one borrows more.
      }
    }
    return Optional.empty();
  }

  private Experiment open(Case theirs) throws IOException {
    String name = "base of " + theirs.id();
    return lab.open(theirs, name, new CaseLog(scratch, name));
  }
}
