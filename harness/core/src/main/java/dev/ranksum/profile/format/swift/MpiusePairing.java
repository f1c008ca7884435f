package dev.ranksum.profile.format.swift;

import static java.util.Objects.requireNonNull;

import dev.ranksum.input.Source;
import dev.ranksum.text.Words;
import dev.ranksum.trace.MpiuseLog;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;

/**
 * Pairs sends with receives across ranks. The first pass keeps only a checksum for each pair of
 * ranks, and a second looks at the single messages of those that differ.
 */
final class MpiusePairing {
  private record Route(int step, int sender, int receiver, String subtype) {}

  private record Message(Route route, long tag, long bytes) {}

  private final Map<Route, Long> checksums = new HashMap<>();
  private final Map<Integer, BitSet> loggedByStep = new TreeMap<>();
  private final Map<Integer, BitSet> peersByStep = new HashMap<>();
  private final BitSet logged = new BitSet();

  void add(MpiuseLog.Event event) {
    logged.set(event.rank());
    loggedByStep.computeIfAbsent(event.step(), unused -> new BitSet()).set(event.rank());
    peersByStep.computeIfAbsent(event.step(), unused -> new BitSet()).set(event.peer());
    if (counts(event)) {
      long hash =
          new SplittableRandom(event.tag() * 0x9E3779B97F4A7C15L + event.bytes()).nextLong();
      checksums.merge(
          route(event),
          event.send() ? hash : -hash,
          (one, other) -> one + other == 0 ? null : one + other);
    }
  }

  /**
   * A rank with no requests writes no log, so one is only missing if another log names it. Logs of
   * a single rank pass, as the user has picked them out.
   */
  void requireAllLogs(Source source, boolean evenForOneRank) {
    if (logged.cardinality() == 1 && !evenForOneRank) {
      return;
    }
    loggedByStep.forEach(
        (step, present) -> {
          List<Integer> missing =
              requireNonNull(peersByStep.get(step)).stream()
                  .filter(peer -> !present.get(peer))
                  .boxed()
                  .toList();
          if (!missing.isEmpty()) {
            throw source.error(
                "step "
                    + step
                    + " has no log of rank "
                    + Words.some(missing, 20)
                    + ", which other ranks exchange messages with. Give all ranks' logs, or set partial: true.");
          }
        });
  }

  /**
   * Calls back with the rank and the number of requests of each message that has no partner, and a
   * description of it.
   */
  void findUnmatched(List<Source> sources, Unmatched callback) throws IOException {
    checksums
        .keySet()
        .removeIf(
            route -> {
              BitSet present = requireNonNull(loggedByStep.get(route.step()));
              return !present.get(route.sender()) || !present.get(route.receiver());
            });
    Map<Message, Integer> surplus = new LinkedHashMap<>();
    for (Source source : checksums.isEmpty() ? List.<Source>of() : sources) {
      MpiuseLog.read(
          source,
          event -> {
            if (counts(event) && checksums.containsKey(route(event))) {
              surplus.merge(
                  new Message(route(event), event.tag(), event.bytes()),
                  event.send() ? 1 : -1,
                  (one, other) -> one + other == 0 ? null : one + other);
            }
          });
    }
    surplus.forEach(
        (message, count) -> {
          Route route = message.route();
          callback.found(
              count > 0 ? route.sender() : route.receiver(),
              Math.abs(count),
              "step "
                  + route.step()
                  + ": an unmatched "
                  + (count > 0 ? "send" : "receive")
                  + " of "
                  + route.subtype()
                  + " from rank "
                  + route.sender()
                  + " to rank "
                  + route.receiver()
                  + " (tag "
                  + message.tag()
                  + ", "
                  + message.bytes()
                  + " B)");
        });
  }

  interface Unmatched {
    void found(int rank, int requests, String description);
  }

  /**
   * A posted send pairs with a completed receive. Step 0 is SWIFT's start-up, and is not paired.
   */
  private static boolean counts(MpiuseLog.Event event) {
    return event.step() > 0 && event.send() == event.posted();
  }

  private static Route route(MpiuseLog.Event event) {
    return event.send()
        ? new Route(event.step(), event.rank(), event.peer(), event.subtype())
        : new Route(event.step(), event.peer(), event.rank(), event.subtype());
  }
}
