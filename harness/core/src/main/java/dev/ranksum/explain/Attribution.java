package dev.ranksum.explain;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.text.Numbers;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Explains a slowdown by the regions of a profile: how much of it each is, and whether by more
 * calls, slower calls, or waiting for a slow rank.
 */
final class Attribution {
  private static final Pattern COMMUNICATES =
      Pattern.compile(
          "(?i)^MPI|wait|barrier|sync|comm\\b|recv|send|reduce|bcast|gather|scatter|alltoall|halo|exchange");

  /**
   * A region is the cause of waiting if it lost at least this share of what the waiting ranks lost.
   */
  private static final double NOTABLE = 0.5;

  private record Place(String region, Labels labels, Role role) {}

  private final Map<Place, MetricResult> byPlace = new HashMap<>();

  /** The most that a region of the program's own computation lost. */
  private final double lostInNamedWork;

  private final List<MetricResult> slower;
  private final Map<MetricKey, String> waiting = new HashMap<>();
  private final double lost;

  Attribution(List<MetricResult> results) {
    results.forEach(
        result ->
            byPlace.putIfAbsent(
                placeOf(result, result.role().isTime() ? Role.TIME : result.role()), result));
    lostInNamedWork =
        results.stream()
            .filter(result -> isRegionTime(result) && !communicates(result) && !isRemainder(result))
            .mapToDouble(Attribution::loss)
            .max()
            .orElse(0);
    slower =
        results.stream()
            .filter(result -> isRegionTime(result) && !sumsUpOthers(result) && loss(result) > 0)
            .sorted(Comparator.comparingDouble(result -> -loss(result)))
            .toList();
    slower.stream()
        .filter(result -> !communicates(result))
        .findFirst()
        .ifPresent(this::findWaiting);
    lost =
        slower.stream()
            .filter(result -> !waiting.containsKey(result.key()))
            .mapToDouble(Attribution::loss)
            .sum();
  }

  /** Causes come before what only follows from them: waiting, and the times that sum up others. */
  int depth(MetricResult result) {
    return waiting.containsKey(result.key())
        ? 2
        : sumsUpOthers(result) || result.key().labels().values().containsKey(Labels.PEER) ? 1 : 0;
  }

  /** Whether this is an inclusive time that says no more than its region's own time does. */
  boolean repeatsItsRegion(MetricResult result) {
    MetricResult own = byPlace.get(placeOf(result, Role.TIME));
    return result.role() == Role.INCLUSIVE_TIME
        && own != null
        && own.gated()
        && own.verdict() == result.verdict()
        && Math.abs(loss(own)) >= NOTABLE * Math.abs(loss(result));
  }

  /** The end of a regression's sentence; empty if there is nothing to add. */
  String explain(MetricResult result) {
    String waits = waiting.get(result.key());
    if (waits != null) {
      return "; " + waits;
    }
    if (sumsUpOthers(result)) {
      return slower.stream()
          .filter(part -> !waiting.containsKey(part.key()) && loss(part) >= 0.2 * loss(result))
          .limit(3)
          .map(part -> part.key().region() + " (" + share(part) + RankChange.describe(part) + ")")
          .collect(
              Collectors.collectingAndThen(
                  joining(", "), parts -> parts.isEmpty() ? "" : "; mostly in " + parts));
    }
    if (!slower.contains(result)) {
      return "";
    }
    return calls(result)
        + (slower.size() - waiting.size() > 1 ? "; " + share(result) + " of the time lost" : "");
  }

  private static Place placeOf(MetricResult result, Role role) {
    return new Place(result.key().region(), result.key().labels(), role);
  }

  private String share(MetricResult result) {
    return Numbers.percent(loss(result) / lost) + " %";
  }

  private String calls(MetricResult time) {
    MetricResult calls = byPlace.get(placeOf(time, Role.CALLS));
    if (calls == null || calls.baseline() == null) {
      return "";
    }
    double byCalls = Math.log(requireNonNullElse(calls.current(), 0.0) / calls.baseline());
    double inAll = Math.log(requireNonNull(time.current()) / requireNonNull(time.baseline()));
    return !(byCalls > 0.2 * inAll)
        ? "; slower calls"
        : byCalls > 0.8 * inAll ? "; more calls" : "; more calls, and slower ones";
  }

  /**
   * One rank computes longer, and the others lose about as much in communication, where it loses
   * nothing.
   */
  private void findWaiting(MetricResult cause) {
    RankSpread now = cause.ranks();
    if (now == null || now.count() < 2) {
      return;
    }
    int rank =
        RankChange.candidates(cause)
            .boxed()
            .max(Comparator.comparingDouble(candidate -> lossOn(cause, candidate)))
            .orElse(0);
    double own = lossOn(cause, rank);
    if (!(own > 0) || lossOfOthers(cause, rank) > NOTABLE * own) {
      return;
    }
    for (MetricResult result : slower) {
      double others = lossOfOthers(result, rank);
      if (communicates(result)
          && others > 0
          && lossOn(result, rank) < NOTABLE * others
          && own >= NOTABLE * others) {
        waiting.put(
            result.key(),
            "this is waiting for rank " + rank + ", which is slower in " + cause.key().region());
      }
    }
  }

  private static double lossOn(MetricResult result, int rank) {
    RankSpread now = result.ranks();
    RankSpread before = result.baselineRanks();
    return now == null || before == null || now.count() != before.count() || rank >= now.count()
        ? Double.NaN
        : now.at(rank) - before.at(rank);
  }

  private static double lossOfOthers(MetricResult result, int rank) {
    RankSpread now = result.ranks();
    RankSpread before = result.baselineRanks();
    return now == null || before == null
        ? Double.NaN
        : ((now.mean() - before.mean()) * now.count() - lossOn(result, rank)) / (now.count() - 1);
  }

  /** The time outside MPI counts as such a sum where the program's own timers explain its loss. */
  private boolean sumsUpOthers(MetricResult result) {
    return isOverall(result)
        || (isRemainder(result) && loss(result) > 0 && lostInNamedWork >= NOTABLE * loss(result));
  }

  private static boolean isRemainder(MetricResult result) {
    return result.key().region().equals(MetricKey.OUTSIDE_MPI);
  }

  private static boolean communicates(MetricResult result) {
    return result.key().region().startsWith("MPI") || COMMUNICATES.matcher(function(result)).find();
  }

  /** Of a call path, its last function. */
  private static String function(MetricResult result) {
    String region = result.key().region();
    return region.substring(region.lastIndexOf('/') + 1);
  }

  private static boolean isOverall(MetricResult result) {
    return result.key().equals(MetricKey.TOTAL_TIME)
        || result.role() == Role.INCLUSIVE_TIME
        || result.role() == Role.EFFICIENCY;
  }

  private static boolean isRegionTime(MetricResult result) {
    return result.role().isTime()
        && result.definition().isInSeconds()
        && !isOverall(result)
        && !function(result).startsWith("MPI_Init")
        && !result.key().labels().values().containsKey("phase")
        && !result.key().labels().values().containsKey("size");
  }

  private static double loss(MetricResult result) {
    return result.current() == null || result.baseline() == null
        ? 0
        : result.current() - result.baseline();
  }
}
