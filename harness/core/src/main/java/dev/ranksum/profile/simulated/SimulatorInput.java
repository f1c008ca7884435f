package dev.ranksum.profile.simulated;

import static java.util.stream.Collectors.joining;

import dev.ranksum.input.Source;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.profile.format.trace.TraceTotals;
import dev.ranksum.profile.reduce.Sample;
import dev.ranksum.trace.Trace;
import dev.ranksum.trace.TraceCheck;
import dev.ranksum.trace.TraceWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A trace that has been checked and written out for SimGrid. */
public final class SimulatorInput {
  private static final int MOST_FAULTS_TOLD = 5;

  private final Trace trace;
  private final TraceTotals totals = new TraceTotals();

  private SimulatorInput(Trace trace) {
    this.trace = trace;
  }

  /**
   * Writes a trace into a folder that lies in SimGrid's working directory.
   *
   * @throws CaseFailure if it cannot be replayed
   */
  public static SimulatorInput write(Trace trace, Path folder) throws IOException {
    SimulatorInput replay = new SimulatorInput(trace);
    try (TraceWriter writer = new TraceWriter(trace, folder)) {
      List<String> faults =
          TraceCheck.of(
                  trace,
                  action -> {
                    replay.totals.add(action, trace.ranks());
                    writer.write(action);
                  })
              .faults();
      if (!faults.isEmpty()) {
        throw new CaseFailure(
            faults.stream().limit(MOST_FAULTS_TOLD).collect(joining("\n"))
                + (faults.size() > MOST_FAULTS_TOLD
                    ? "\n\"ranksum trace check\" lists more."
                    : ""));
      }
      writer.index(folder.getFileName() + "/");
    }
    return replay;
  }

  /**
   * The trace's calls and bytes, with the times of SimGrid's log.
   *
   * @param basis the version and the platform that the times hold for
   */
  public Sample sample(Source log, String basis) throws IOException {
    SimulatedProfile profile = new SimulatedProfile(basis, true);
    trace.notes().forEach(profile.sink::note);
    totals.sendTo(profile.sink);
    profile.addReplayLog(log);
    return profile.finish();
  }
}
