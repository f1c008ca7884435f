package dev.ranksum.instrument.probe;

import dev.ranksum.input.Fields;
import dev.ranksum.input.Lines;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Role;
import dev.ranksum.profile.Rank;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.format.Measures;
import dev.ranksum.profile.format.MpiCalls;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads the ranks of one job, as {@code record.h} writes them. */
final class ProbeRecord {
  static final String UNFINISHED =
      "the program did not reach MPI_Finalize, or left a session open, so the probe has no profile. Did a rank abort, or exit early?";

  private static final List<String> MESSAGE_SIZES =
      List.of("0-256", "256-4K", "4K-64K", "64K-1M", "1M+");
  private static final Pattern SETS_UP =
      Pattern.compile("MPI_(Init(_thread)?|Session_(init|finalize))");
  private static final Measure REPORTED_TIME = Measure.TIME.gated(Gate.WHEN_NAMED);
  private static final Measure MESSAGES = Measure.count("messages", "count");

  private static final Measure NEVER_FREED =
      Measure.count(MetricKey.HANDLES.measure(), "count").as(Role.HANDLES);
  private static final List<String> HANDLE_KINDS =
      List.of("communicator", "group", "datatype", "window", "file", "operator", "info", "request");

  /** Beyond this many ranks, neighbouring peers share a metric. */
  private static final int MOST_PEER_GROUPS = 32;

  private final Sink sink;
  private final Labels job;
  private final int ranks;
  private final int peersInAGroup;
  private final Map<Integer, long[]> byPeerGroup = new TreeMap<>();
  private final Map<String, long[]> posix = new TreeMap<>();
  private final Set<String> seen = new HashSet<>();
  private final SiteLines sites = new SiteLines();
  private List<String> fields = List.of();
  private List<Long> requestSizes = List.of();
  private Lines lines;
  private Labels labels;
  private int ranksRead;
  private Rank rank = Rank.none();

  ProbeRecord(Lines lines, Sink sink, Labels job, int ranks) {
    this.lines = lines;
    this.sink = sink;
    this.job = job;
    this.ranks = ranks;
    labels = job;
    peersInAGroup = sink.wantsDetail() ? 1 : (ranks - 1) / MOST_PEER_GROUPS + 1;
  }

  /** Reads a file up to its end: the job's only one, or the next of its parts. */
  void read(Lines file) throws IOException {
    lines = file;
    for (String line = lines.nextPlain(); line != null; line = lines.nextPlain()) {
      fields = Fields.of(line);
      switch (fields.isEmpty() ? "" : fields.get(0)) {
        case "" -> {}
        case "rank" -> startRank(numbers(1, 7));
        case "messages" ->
            histogram(
                "messages",
                MESSAGES.gated(Gate.WHEN_NAMED),
                "sizes",
                MESSAGE_SIZES,
                numbers(1, MESSAGE_SIZES.size()));
        case "peer" -> addPeer(numbers(1, 3));
        case "posix" -> addPosix(numbers(2, 2));
        case "requests" -> requestSizes = numbers(1, MpiCalls.REQUEST_SIZES.size());
        case "call" -> addCall(numbers(2, 3));
        case "handles" -> addHandles(numbers(1, HANDLE_KINDS.size()));
        case "site" -> requireSite(sites.add(line, job, labels));
        case "unfreed" -> requireSite(sites.addOrigin(line, job));
        case "phase" -> startPhase(numbers(2, 1));
        case "finalize", Labels.BEFORE_INIT -> startPeriod();
        case "end" -> {
          return;
        }
        default -> throw damaged();
      }
    }
    throw lines.error(
        ranksRead == 0
            ? UNFINISHED
            : "the record ends at rank "
                + rank
                + " of "
                + ranks
                + ". It is cut short: is the disk full?");
  }

  private void startRank(List<Long> values) {
    closeRank();
    if (values.get(0) != ranksRead || ranksRead >= ranks) {
      throw damaged();
    }
    rank = Rank.of(ranksRead++);
    labels = job;
    sink.runTime(values.get(1) / 1e9);
    putTime(MetricKey.OUTSIDE_MPI, job, Measure.TIME, values.get(2));
    putTime("application", job, Measure.TIME_INCLUSIVE, values.get(1));
    putTime("application", job, Measures.CPU_TIME, values.get(3));
    put("application", job, Measures.PEAK_MEMORY, values.get(4));
    put("requests", job, MpiCalls.PEAK_BYTES, values.get(5));
    put("requests", job, MpiCalls.NEVER_COMPLETED, values.get(6));
  }

  private void addPeer(List<Long> values) {
    if (values.get(0) >= ranks) {
      throw damaged();
    }
    long[] sums =
        byPeerGroup.computeIfAbsent(
            values.get(0).intValue() / peersInAGroup, unused -> new long[2]);
    sums[0] += values.get(1);
    sums[1] += values.get(2);
  }

  private void addPosix(List<Long> values) {
    posix.put(fields.get(1), new long[] {values.get(0), values.get(1)});
  }

  private void startPhase(List<Long> values) {
    labels = job.with("phase", fields.get(1));
    requireOnce("application");
    putTime("application", labels, Measure.TIME_INCLUSIVE.gated(Gate.BY_SHARE), values.get(0));
  }

  /**
   * What the program's callbacks call within MPI_Finalize is no part of the run before it. The
   * calls before MPI_Init repeat some of the run's, as a phase does.
   */
  private void startPeriod() {
    numbers(1, 0);
    labels = job.with(Labels.DURING, fields.get(0));
  }

  private void addHandles(List<Long> counts) {
    String region = MetricKey.HANDLES.region();
    requireOnce(region);
    put(region, job, NEVER_FREED, counts.stream().mapToLong(Long::longValue).sum());
    histogram(region, NEVER_FREED, Labels.KIND, HANDLE_KINDS, counts);
  }

  private void requireSite(boolean isWellFormed) {
    if (ranksRead == 0 || !isWellFormed) {
      throw damaged();
    }
  }

  private void addCall(List<Long> values) {
    String function = fields.get(1);
    requireOnce(function);
    put(function, labels, MpiCalls.calls(function), values.get(0));
    if (values.get(1) > 0) {
      put(function, labels, Measure.BYTES, values.get(1));
    }
    long nanoseconds = values.get(2);
    if (!requestSizes.isEmpty()) {
      putTime(function, labels, Measure.TIME_INCLUSIVE.gated(Gate.BY_SHARE), nanoseconds);
      nanoseconds -= addFileLayer(function);
    }
    // The run time starts after MPI_Init and ends before MPI_Finalize, and a phase repeats the
    // whole run's calls.
    if (!function.equals("MPI_Finalize")) {
      putTime(
          function,
          labels,
          (SETS_UP.matcher(function).matches() || !labels.equals(job))
              ? REPORTED_TIME
              : Measure.TIME,
          Math.max(0, nanoseconds));
    }
  }

  /**
   * What lies beneath a file function depends on the MPI and on timing. Returns its nanoseconds.
   */
  private long addFileLayer(String function) {
    histogram(function, MpiCalls.REQUESTS, "sizes", MpiCalls.REQUEST_SIZES, requestSizes);
    long nanoseconds = posix.values().stream().mapToLong(totals -> totals[1]).sum();
    put(
        function,
        job,
        Measure.unsteadyCount("posix_calls", "count"),
        posix.values().stream().mapToLong(totals -> totals[0]).sum());
    putTime(function, job, MpiCalls.POSIX_TIME.gated(Gate.WHEN_NAMED), nanoseconds);
    posix.forEach(
        (operation, totals) -> {
          put(
              function,
              job.with("call", operation),
              Measure.unsteadyCount("posix_calls_of", "count"),
              totals[0]);
          putTime(function, job.with("call", operation), MpiCalls.POSIX_TIME_OF, totals[1]);
        });
    posix.clear();
    requestSizes = List.of();
    return nanoseconds;
  }

  private void histogram(
      String region, Measure measure, String label, List<String> classes, List<Long> counts) {
    for (int i = 0; i < classes.size(); i++) {
      if (counts.get(i) > 0) {
        put(region, job.with(label, classes.get(i)), measure, counts.get(i));
      }
    }
  }

  private void closeRank() {
    byPeerGroup.forEach(
        (group, sums) -> {
          int first = group * peersInAGroup;
          int last = Math.min(ranks, first + peersInAGroup) - 1;
          Labels peer =
              job.with("peer", first == last ? Integer.toString(first) : first + "-" + last);
          put("messages", peer, MESSAGES, sums[0]);
          put("messages", peer, Measure.BYTES, sums[1]);
        });
    byPeerGroup.clear();
    seen.clear();
  }

  /** After the last file. */
  void finish() {
    closeRank();
    if (ranksRead != ranks) {
      throw damaged();
    }
    if (ranks < sink.expectedRanks()) {
      throw lines.error(
          "the job had "
              + Words.count(ranks, "rank")
              + ", but "
              + sink.expectedRanks()
              + " were launched. Does the launcher belong to the program's MPI?");
    }
    sites.tell(sink);
  }

  private void requireOnce(String region) {
    if (!seen.add(labels + " " + region)) {
      throw damaged();
    }
  }

  private List<Long> numbers(int from, int count) {
    if (fields.size() != from + count
        || (ranksRead == 0 && !fields.get(0).equals("rank"))
        || !fields.stream()
            .skip(from)
            .allMatch(field -> Fields.isDigits(field) && field.length() < 19)) {
      throw damaged();
    }
    return fields.stream().skip(from).map(Long::valueOf).toList();
  }

  private CaseFailure damaged() {
    return lines.error(
        "the probe does not write this line here. The record is cut short or damaged.");
  }

  private void putTime(String region, Labels of, Measure measure, long nanoseconds) {
    sink.channel(region, of, measure).add(rank, nanoseconds / 1e9, 0);
  }

  private void put(String region, Labels of, Measure measure, long value) {
    sink.channel(region, of, measure).add(rank, (double) value, 0);
  }
}
