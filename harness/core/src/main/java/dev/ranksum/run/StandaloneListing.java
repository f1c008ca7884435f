package dev.ranksum.run;

import dev.ranksum.experiment.Experiment;
import dev.ranksum.experiment.ExperimentListener;
import dev.ranksum.experiment.Lab;
import dev.ranksum.experiment.share.CoreLease;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.Project;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.spec.Case;
import dev.ranksum.run.plan.Listings;
import dev.ranksum.run.plan.Plan;
import dev.ranksum.run.publish.RunFolder;
import dev.ranksum.scenario.Mistake;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Lists the tests of a plan's suites for a command that launches nothing. */
public final class StandaloneListing {
  private StandaloneListing() {}

  /** A suite that cannot be listed is a mistake of the plan. */
  public static Plan of(Plan plan) throws IOException {
    if (plan.chosen().stream().noneMatch(Case::awaitsListing)) {
      return plan;
    }
    Project project = plan.options().project();
    RunFolder folder = new RunFolder(project, RunFolder.newId());
    Lab lab = new Lab(project, folder.scratch(), new ExperimentListener() {});
    Interruption interruption = new Interruption(lab::cancel);
    try (folder;
        interruption) {
      Plan listed;
      List<Mistake> mistakes = new ArrayList<>();
      try (lab) {
        Listings listings = new Listings(lab, folder.path());
        listed = plan.listedBy(listings);
        for (Case suite : listed.chosen().stream().filter(Case::awaitsListing).toList()) {
          try (Experiment experiment =
              lab.open(suite, listings.logOf(suite.id()), CoreLease.alone())) {
            if (experiment.machine().missing().isEmpty()) {
              experiment.listTests();
            }
          } catch (CaseFailure e) {
            mistakes.add(
                new Mistake(
                    project.root().resolve(suite.file()),
                    new Problem(
                        ExitCode.FAILED, suite.file(), suite.file() + ": " + e.getMessage())));
          }
        }
      }
      if (mistakes.isEmpty()) {
        folder.discard();
      }
      return listed.with(mistakes, List.of());
    }
  }
}
