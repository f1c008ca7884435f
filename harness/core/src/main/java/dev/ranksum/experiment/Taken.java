package dev.ranksum.experiment;

import dev.ranksum.experiment.side.Repeater;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.profile.reduce.Samples;
import dev.ranksum.verdict.Scaling;

/** One side, and the samples that have been taken of it. */
record Taken(Repeater side, Samples samples, Scaling scaling) {
  /** Its metrics so far, with the efficiencies that follow from them. */
  Measured measured() {
    Measured measured = samples.measured();
    scaling.keep(side.wanted(), measured);
    return scaling.withEfficiency(side.wanted(), measured);
  }
}
