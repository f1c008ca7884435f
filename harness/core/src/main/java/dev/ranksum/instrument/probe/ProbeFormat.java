package dev.ranksum.instrument.probe;

import static java.util.function.Predicate.not;

import dev.ranksum.input.Lines;
import dev.ranksum.input.Source;
import dev.ranksum.instrument.Tickets;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Format;
import dev.ranksum.profile.Sink;
import dev.ranksum.text.Glob;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What Ranksum's own probe writes: one file for each MPI job, or for each rank of a test. */
final class ProbeFormat implements Format {
  private static final Pattern HEADER =
      Pattern.compile("ranksum-probe [12] ranks ([1-9]\\d{0,6})\\s*");

  @Override
  public String name() {
    return "probe";
  }

  @Override
  public List<String> keys() {
    return List.of(Probe.COMPILER, Probe.PHASES);
  }

  @Override
  public boolean isComplete() {
    return true;
  }

  @Override
  public List<Glob> usualFiles() {
    return List.of(new Glob("**/ranksum-probe.*.txt"));
  }

  @Override
  public Optional<String> whyAbsent() {
    return Optional.of(
        "the probe saw no MPI_Init or MPI_Session_init. Under \"command\", put \"$RANKSUM_WRAP\" between the launcher and the program. Rank 0 must see the case's folder.");
  }

  /** The other ranks wait for ever for one that the probe has not entered. */
  @Override
  public Optional<String> whyFailed(List<Source> sources, boolean timedOut) throws IOException {
    return timedOut ? Tickets.among(sources) : Tickets.refusal(sources);
  }

  @Override
  public boolean isMarkedBy(String line) {
    return line.startsWith("ranksum-probe ");
  }

  @Override
  public Reader configure(Settings settings) {
    // Only the launch uses "phases". Reading the key here shows a mistake in it before anything
    // runs.
    settings.flag(Probe.PHASES);
    return (sources, sink) -> {
      Optional<String> unseen = Tickets.among(sources);
      if (unseen.isPresent()) {
        throw new CaseFailure(unseen.get());
      }
      int jobs = 0;
      for (Source source : sources.stream().filter(not(RankFile::isOne)).toList()) {
        readJob(source, sink, labelsOf(++jobs));
      }
      for (List<RankFile> job : RankFile.byJob(sources)) {
        RankFile.read(job, sink, labelsOf(++jobs));
      }
    };
  }

  private static Labels labelsOf(int job) {
    return job == 1 ? Labels.NONE : Labels.of(Labels.JOB, job);
  }

  private static void readJob(Source source, Sink sink, Labels job) throws IOException {
    try (Lines lines = new Lines(source)) {
      String first = lines.next();
      // Another rank can abort the job before rank 0 has written the first line.
      if (first == null) {
        throw lines.error(ProbeRecord.UNFINISHED);
      }
      Matcher header = HEADER.matcher(first);
      if (!header.matches()) {
        throw lines.error("this is no record of the probe, or one of a later Ranksum.");
      }
      ProbeRecord record = new ProbeRecord(lines, sink, job, Integer.parseInt(header.group(1)));
      record.read(lines);
      record.finish();
    }
  }
}
