package dev.ranksum.instrument.safety;

import dev.ranksum.input.Source;
import dev.ranksum.instrument.Tickets;
import dev.ranksum.instrument.events.Log;
import dev.ranksum.instrument.events.Replay;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Format;
import dev.ranksum.profile.Sink;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The logs of a launch's ranks, and the tickets of those that the gate has not seen. */
record SafetyFormat(List<String> keys) implements Format {
  /** The file that a launch in another order leaves if it could not steer a wildcard. */
  private static final String CHANCE = "ranksum-order.chance";

  @Override
  public String name() {
    return "safety";
  }

  @Override
  public boolean hasTimings() {
    return false;
  }

  @Override
  public List<Glob> usualFiles() {
    return List.of(
        new Glob("**/ranksum-safety.*.events"),
        new Glob("**/ranksum-probe.*-*.txt"),
        new Glob(CHANCE));
  }

  @Override
  public Optional<String> whyAbsent() {
    return Optional.of(
        "the safety check saw no MPI_Init. Under \"command\", put \"$RANKSUM_WRAP\" between the launcher and the program. Each rank must see the case's folder.");
  }

  @Override
  public Optional<String> whyFailed(List<Source> sources, boolean timedOut) throws IOException {
    return timedOut ? Tickets.among(sources) : Tickets.refusal(sources);
  }

  @Override
  public boolean isSignedBy(byte[] head) {
    return Log.isSignedBy(head);
  }

  @Override
  public Reader configure(Settings settings) {
    return SafetyFormat::read;
  }

  static void read(List<Source> files, Sink sink) throws IOException {
    List<Source> sources = files.stream().filter(one -> !one.name().equals(CHANCE)).toList();
    if (sources.size() < files.size()) {
      sink.note(
          "the search for races left a part of the order to chance. It cannot wait for ranks that compute for long or are on other nodes, and does not steer threads or persistent requests.");
    }
    int jobs = 0;
    SafetyFindings findings = new SafetyFindings();
    Set<String> unfollowed = new TreeSet<>();
    Optional<String> gap = Tickets.among(sources);
    for (List<Log> job :
        Log.byJob(
            sources.stream().filter(one -> !one.name().contains("ranksum-probe.")).toList())) {
      SafetyChecks checks = new SafetyChecks(findings, unfollowed, job.get(0).ranks() > 0);
      Replay.run(job, checks);
      checks.finish();
      sink.wildcards(checks.wildcards.found(jobs++));
      gap = gap.or(() -> gapIn(job, checks));
    }
    if (!unfollowed.isEmpty()) {
      sink.note(
          "the safety check does not follow "
              + Words.some(unfollowed, 6)
              + ". A deadlock or a mismatch through such calls is not found.");
    }
    if (gap.isEmpty()) {
      sink.defects(findings.reports());
    } else if (findings.reports().isEmpty()) {
      throw new CaseFailure(gap.get());
    } else {
      sink.defectsSoFar(findings.reports());
    }
  }

  /** Why the job was not checked to its end. */
  private static Optional<String> gapIn(List<Log> job, SafetyChecks checks) {
    Log any = job.get(0);
    if (job.size() < any.ranks()) {
      return Optional.of(
          "the safety check saw only "
              + job.size()
              + " of the "
              + any.ranks()
              + " ranks of "
              + any.program()
              + ". Each rank must be linked dynamically, get the launcher's environment, and see the case's folder.");
    }
    return checks.wasCutShort()
        ? Optional.of(any.program() + " did not reach MPI_Finalize on each rank.")
        : Optional.empty();
  }
}
