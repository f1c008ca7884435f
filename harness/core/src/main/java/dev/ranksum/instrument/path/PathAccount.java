package dev.ranksum.instrument.path;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.summarizingDouble;

import dev.ranksum.model.path.CriticalPath;
import dev.ranksum.model.path.PathShare;
import dev.ranksum.model.path.Timeline;
import dev.ranksum.profile.code.Place;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The sums of a launch's jobs, which are taken to run one after another. */
final class PathAccount {
  /** A way to spend time, with the calls that have led there, the innermost first. */
  record Item(PathShare.Use use, String what, List<Place> stack) {}

  private static final int MOST_SERIAL_LINES = 8;

  /** A serial line is named from this share of the path on. */
  private static final double NOTABLE_LINE = 0.002;

  private static final class Amount {
    double value;
    int threads;
  }

  private final Map<Item, Amount> items = new LinkedHashMap<>();

  /** What the model has not followed. */
  final Set<String> unfollowed = new TreeSet<>();

  /** The calls whose order may decide the length. */
  final Set<String> unsteady = new TreeSet<>();

  /** Whether timing has ordered the MPI calls of the threads of a team. */
  boolean hasRacingThreads;

  double work;
  double traffic;
  private long length;
  private long longestJob;
  private double ideal;
  private double busiest;
  private double meanWork;
  private int ranks;
  private int threads;
  private @Nullable Timeline timeline;

  /** The value is that of a mean rank. */
  void add(Item item, double value, int busyThreads) {
    if (value > 0) {
      Amount amount = items.computeIfAbsent(item, unused -> new Amount());
      amount.value += value;
      amount.threads = Math.max(amount.threads, busyThreads);
    }
  }

  /** Ends a job, whose ranks have all ended. */
  void close(List<RankClock> job, TimelineCanvas canvas) {
    RankClock last = job.get(0);
    int team = 1;
    for (RankClock rank : job) {
      last = rank.time > last.time ? rank : last;
      team = Math.max(team, rank.lane.threads());
    }
    long end = last.time;
    RankChain path = last.lane.chain;
    job.forEach(rank -> rank.idleUntil(end));
    double all = job.stream().mapToDouble(rank -> rank.lane.work().sum()).sum();
    length += end;
    work += all;
    meanWork += all / job.size() / team;
    busiest += busiestOf(job);
    ideal += job.stream().mapToLong(rank -> rank.ideal).max().orElse(0);
    ranks = Math.max(ranks, job.size());
    threads = Math.max(threads, team);
    if (end > longestJob) {
      longestJob = end;
      timeline = job.size() * team > 1 ? canvas.finish(end, team, path) : null;
    }
  }

  /** Which worker of a farm has done most is chance. */
  private static double busiestOf(List<RankClock> job) {
    Map<Boolean, DoubleSummaryStatistics> byKind =
        job.stream()
            .collect(
                partitioningBy(
                    rank -> rank.isAWorker,
                    summarizingDouble(rank -> (double) rank.lane.work().max().orElse(0))));
    return Math.max(
        requireNonNull(byKind.get(true)).getAverage(), requireNonNull(byKind.get(false)).getMax());
  }

  /** Moves the heaviest of some lines out of the serial work that has no place. */
  void nameSerialWork(Map<Place, Long> lines) {
    Amount unplaced = items.get(new Item(PathShare.Use.SERIAL, "", List.of()));
    if (unplaced == null) {
      return;
    }
    lines.entrySet().stream()
        .filter(line -> (double) line.getValue() / ranks > NOTABLE_LINE * length)
        .sorted(
            Map.Entry.<Place, Long>comparingByValue()
                .reversed()
                .thenComparing(line -> line.getKey().address()))
        .limit(MOST_SERIAL_LINES)
        .forEach(
            line -> {
              double value = Math.min(unplaced.value, (double) line.getValue() / ranks);
              unplaced.value -= value;
              add(new Item(PathShare.Use.SERIAL, "", List.of(line.getKey())), value, 0);
            });
  }

  long length() {
    return length;
  }

  /** The part of the length that is not the longest job's. */
  long ofOtherJobs() {
    return length - longestJob;
  }

  /** In the order of the summary's shares. */
  List<List<Place>> stacks() {
    return items.keySet().stream().map(Item::stack).toList();
  }

  CriticalPath summary() {
    return new CriticalPath(
        Math.rint(work),
        ranks,
        threads,
        Math.rint(traffic),
        new CriticalPath.Efficiency(
            share(meanWork, busiest), share(busiest, ideal), share(ideal, (double) length)),
        items.entrySet().stream()
            .map(
                one ->
                    new PathShare(
                        one.getKey().use(),
                        one.getKey().what(),
                        "",
                        null,
                        Math.rint(one.getValue().value),
                        one.getValue().threads))
            .toList(),
        timeline);
  }

  private static double share(double part, double whole) {
    return part >= whole ? 1 : Math.rint(1e4 * part / whole) / 1e4;
  }
}
