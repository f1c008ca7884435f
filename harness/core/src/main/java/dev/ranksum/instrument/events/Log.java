package dev.ranksum.instrument.events;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ranksum.input.Source;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The file of one process, with what its header says.
 *
 * @param ranks 0 if the process never got through {@code MPI_Init}
 * @param job the same for the ranks of one job; 0 in a whole test, whose ranks do not meet
 * @param began in microseconds
 * @param lastSwitch the offset from which all events are of one thread
 * @param lineage which child of which child of the launch the process was
 */
public record Log(
    Source source,
    int rank,
    int ranks,
    long job,
    long began,
    long lastSwitch,
    List<Long> lineage,
    String program) {
  private static final byte[] SIGNATURE =
      Arrays.copyOf("ranksum-events 1\n".getBytes(US_ASCII), 24);
  private static final int MOST_RANKS = 1 << 20;
  private static final Pattern NUMBER = Pattern.compile("\\d{1,10}");

  /** Unlike the time, the tree of processes is the same on each run. */
  private static final Comparator<Log> IN_THE_TREE =
      Comparator.<Log, Long[]>comparing(log -> log.lineage.toArray(Long[]::new), Arrays::compare)
          .thenComparingLong(Log::began);

  private record Seat(long job, int ranks, int number) {}

  public static boolean isSignedBy(byte[] head) {
    return Arrays.equals(Arrays.copyOf(head, SIGNATURE.length), SIGNATURE);
  }

  /**
   * The jobs among a launch's files, each with its logs by rank. Where jobs have no number, the
   * second rank 1 of 4 belongs with the second rank 0 of 4. A job may lack ranks.
   */
  public static List<List<Log>> byJob(List<Source> sources) throws IOException {
    List<Log> logs = new ArrayList<>();
    for (Source source : sources) {
      try (Bytes bytes = new Bytes(source)) {
        logs.add(read(source, bytes));
      }
    }
    logs.sort(IN_THE_TREE);
    Map<Seat, Integer> timesSeen = new HashMap<>();
    Map<Seat, List<Log>> jobs = new LinkedHashMap<>();
    for (Log log : logs) {
      int time = timesSeen.merge(new Seat(log.job, log.ranks, log.rank), 1, Integer::sum);
      jobs.computeIfAbsent(new Seat(log.job, log.ranks, time), unused -> new ArrayList<>())
          .add(log);
    }
    jobs.values().forEach(job -> job.sort(Comparator.comparingInt(Log::rank)));
    return List.copyOf(jobs.values());
  }

  /** Leaves the bytes at the first event. */
  static Log read(Source source, Bytes bytes) throws IOException {
    for (byte expected : SIGNATURE) {
      bytes.require(bytes.next() == expected);
    }
    long rank = bytes.fixed(8);
    long ranks = bytes.fixed(8);
    bytes.require(rank >= 0 && ranks >= 0 && ranks <= MOST_RANKS && rank < Math.max(ranks, 1));
    long job = bytes.fixed(8);
    long began = bytes.fixed(8);
    long lastSwitch = bytes.fixed(8);
    if (bytes.fixed(8) != 0) {
      throw source.error(
          "the log of MPI events could not grow. Make room on the disk, or check a shorter run.");
    }
    List<Long> lineage =
        NUMBER.matcher(bytes.text()).results().map(one -> Long.valueOf(one.group())).toList();
    return new Log(
        source,
        (int) rank,
        (int) ranks,
        job,
        began,
        lastSwitch,
        lineage,
        Words.printable(bytes.text()));
  }
}
