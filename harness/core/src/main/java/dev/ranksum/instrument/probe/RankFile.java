package dev.ranksum.instrument.probe;

import dev.ranksum.input.Lines;
import dev.ranksum.input.Source;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.profile.Sink;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The file that one rank of a whole test has written by itself.
 *
 * @param lineage which child of which child of the test its process was
 * @param began in microseconds
 */
record RankFile(
    Source source, List<Long> lineage, long began, String program, int rank, int ranks) {
  private static final Pattern HEADER =
      Pattern.compile("(?s)ranksum-probe part ([\\d.]*) (\\d{1,18}) (.*)");
  private static final Pattern NUMBER = Pattern.compile("\\d{1,10}");
  private static final Pattern RANK = Pattern.compile("rank (\\d{1,7}) of ([1-9]\\d{0,6})");

  /**
   * Unlike the time, the tree of processes is the same on each run, also with jobs side by side.
   */
  private static final Comparator<RankFile> IN_THE_TREE =
      Comparator.<RankFile, Long[]>comparing(
              part -> part.lineage.toArray(Long[]::new), Arrays::compare)
          .thenComparingLong(RankFile::began);

  private record Place(int ranks, int number) {}

  static boolean isOne(Source source) {
    return String.valueOf(source.path().getFileName()).startsWith("ranksum-probe.part-");
  }

  /**
   * The jobs among a launch's files, in order, each with all its ranks. The second rank 1 of 4
   * belongs to the same job as the second rank 0 of 4.
   */
  static List<List<RankFile>> byJob(List<Source> sources) throws IOException {
    List<RankFile> parts = new ArrayList<>();
    for (Source source : sources.stream().filter(RankFile::isOne).toList()) {
      parts.add(of(source));
    }
    parts.sort(IN_THE_TREE);
    Map<Place, Integer> timesSeen = new HashMap<>();
    Map<Place, List<RankFile>> jobs = new HashMap<>();
    for (RankFile part : parts) {
      int time = timesSeen.merge(new Place(part.ranks, part.rank), 1, Integer::sum);
      jobs.computeIfAbsent(new Place(part.ranks, time), unused -> new ArrayList<>()).add(part);
    }
    return jobs.values().stream()
        .map(RankFile::requireWhole)
        .sorted(Comparator.comparing(job -> job.get(0), IN_THE_TREE))
        .toList();
  }

  private static RankFile of(Source source) throws IOException {
    try (Lines lines = new Lines(source)) {
      Matcher header = HEADER.matcher(Objects.toString(lines.next(), ""));
      if (!header.matches()) {
        throw lines.error(ProbeRecord.UNFINISHED);
      }
      String program = Words.printable(header.group(3));
      Matcher rank = RANK.matcher(Objects.toString(lines.next(), ""));
      if (!rank.matches()) {
        throw new CaseFailure(
            program + " did not reach MPI_Finalize on each rank, or left a session open.");
      }
      return new RankFile(
          source,
          NUMBER.matcher(header.group(1)).results().map(one -> Long.valueOf(one.group())).toList(),
          Long.parseLong(header.group(2)),
          program,
          Integer.parseInt(rank.group(1)),
          Integer.parseInt(rank.group(2)));
    }
  }

  private static List<RankFile> requireWhole(List<RankFile> job) {
    RankFile any = job.get(0);
    if (job.size() < any.ranks) {
      throw new CaseFailure(
          "the probe saw only "
              + job.size()
              + " of the "
              + any.ranks
              + " ranks of "
              + any.program
              + ". Each rank must be linked dynamically, get the launcher's environment, and see the case's folder.");
    }
    return job.stream().sorted(Comparator.comparingInt(RankFile::rank)).toList();
  }

  /** Reads the parts of one job as one record. */
  static void read(List<RankFile> job, Sink sink, Labels labels) throws IOException {
    ProbeRecord record = null;
    for (RankFile part : job) {
      try (Lines lines = new Lines(part.source)) {
        lines.next();
        lines.next();
        record = record != null ? record : new ProbeRecord(lines, sink, labels, part.ranks);
        record.read(lines);
      }
    }
    Objects.requireNonNull(record).finish();
  }
}
