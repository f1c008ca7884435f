package dev.ranksum.run;

import dev.ranksum.experiment.ExperimentListener;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.run.plan.Plan;
import java.nio.file.Path;

/** Hears how a run gets on. */
public interface Observer extends ExperimentListener {
  Observer SILENT = new Observer() {};

  default void planned(Plan plan) {}

  default void finished(CaseResult result) {}

  /**
   * The run is over.
   *
   * @param report the folder that its reports are in
   */
  default void published(RunResult run, Path report) {}
}
