package dev.ranksum.trace;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.text.Suggestion;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what would make SimGrid abort, hang or quietly do something else. */
public final class TraceCheck {
  private static final int MOST_FAULTS = 100;
  private static final int ANY_SOURCE = -555;
  private static final int ANY_TAG = -444;
  private static final int UNDEFINED = -333;

  private record Route(int sender, int receiver, int tag) {}

  /** By how many the sends outnumber the receives, and the last action that changed that number. */
  private record Surplus(long sends, TraceAction last) {}

  /** A collective, with the arguments of the first rank that reached it. */
  private record Collective(String signature, int rank) {}

  private final int ranks;
  private final List<String> faults = new ArrayList<>();
  private final Map<Route, Surplus> surplus = new LinkedHashMap<>();
  private final List<Collective> collectives = new ArrayList<>();
  private final Map<Collective, Collective> shared = new HashMap<>();
  private final int[] collectivesOfRank;
  private final BitSet astray = new BitSet();
  private final @Nullable TraceAction[] lastOfRank;
  private final Set<String> unknown = new HashSet<>();
  private long actions;

  private TraceCheck(int ranks) {
    this.ranks = ranks;
    collectivesOfRank = new int[ranks];
    lastOfRank = new TraceAction[ranks];
  }

  /** Checks a trace, and gives each sound action to the consumer on the way. */
  public static TraceCheck of(Trace trace, Consumer<TraceAction> consumer) throws IOException {
    TraceCheck check = new TraceCheck(trace.ranks());
    trace.forEach(
        action -> {
          check.add(action);
          consumer.accept(action);
        },
        check::report);
    // A line that could not be read leaves its partners unmatched, so unmatched messages would only
    // repeat that fault.
    if (check.faults.isEmpty()) {
      check.findUnmatched();
      check.findMissingCollectives();
    }
    return check;
  }

  /** The first hundred faults, each with its file, line and rank. */
  public List<String> faults() {
    return faults;
  }

  public long actions() {
    return actions;
  }

  private void report(CaseFailure fault) {
    if (faults.size() < MOST_FAULTS) {
      faults.add(fault.getMessage());
    }
  }

  private void add(TraceAction action) {
    actions++;
    lastOfRank[action.rank()] = action;
    TraceAction.Verb verb = action.verb();
    if (verb == null) {
      if (unknown.size() < MOST_FAULTS && unknown.add(action.name())) {
        throw action.error(
            "the action "
                + Words.quoted(action.name())
                + " is unknown to SimGrid's replay. "
                + Suggestion.among(
                    action.name(), Stream.of(TraceAction.Verb.values()).map(Words::of).toList()));
      }
      return;
    }
    for (int i = 0;
        verb != TraceAction.Verb.LOCATION
            && verb != TraceAction.Verb.INIT
            && i < action.arguments().size();
        i++) {
      if (action.number(i) < 0
          && (verb == TraceAction.Verb.COMPUTE || verb == TraceAction.Verb.SLEEP)) {
        throw action.error(action.name() + " has a negative amount.");
      }
    }
    int own = action.rank();
    switch (verb) {
      case SEND, ISEND ->
          count(new Route(own, peer(action, 0, false), action.integer(1, 0)), 1, action);
      case RECV, IRECV ->
          count(new Route(peer(action, 0, true), own, action.integer(1, 0)), -1, action);
      case SENDRECV -> {
        count(new Route(own, peer(action, 1, false), 0), 1, action);
        count(new Route(peer(action, 3, true), own, 0), -1, action);
      }
      default -> {
        if (verb.isCollective()) {
          compare(action);
        }
      }
    }
  }

  private int peer(TraceAction action, int index, boolean receives) {
    int peer = action.integer(index, 0);
    if ((peer < 0 || peer >= ranks) && !(receives && peer == ANY_SOURCE)) {
      throw action.error(
          "the peer "
              + peer
              + " is out of range: the trace has ranks 0 to "
              + (ranks - 1)
              + "."
              + (peer == UNDEFINED
                  ? " SimGrid writes this for MPI_PROC_NULL and for MPI_ANY_SOURCE: delete the line, or write "
                      + ANY_SOURCE
                      + " for any source."
                  : ""));
    }
    return peer;
  }

  private void count(Route route, int sends, TraceAction action) {
    surplus.merge(
        route,
        new Surplus(sends, action),
        (old, one) -> {
          long sum = old.sends() + sends;
          return sum == 0 ? null : new Surplus(sum, sum * sends > 0 ? action : old.last());
        });
  }

  private void compare(TraceAction action) {
    OptionalInt root = action.root(ranks);
    if (root.isPresent() && (root.getAsInt() < 0 || root.getAsInt() >= ranks)) {
      throw action.error(
          "the root "
              + root.getAsInt()
              + " is out of range: the trace has ranks 0 to "
              + (ranks - 1)
              + ".");
    }
    boolean oneCount =
        action.verb() == TraceAction.Verb.ALLREDUCE
            || action.verb() == TraceAction.Verb.REDUCE
            || action.verb() == TraceAction.Verb.BCAST;
    String signature =
        action.name()
            + (oneCount ? " of " + (long) action.number(0) : "")
            + (root.isPresent() ? " with root " + root.getAsInt() : "");
    int index = collectivesOfRank[action.rank()]++;
    if (index == collectives.size()) {
      collectives.add(
          shared.computeIfAbsent(new Collective(signature, action.rank()), same -> same));
    } else if (!collectives.get(index).signature().equals(signature)
        && !astray.get(action.rank())) {
      astray.set(action.rank());
      report(
          action.error(
              "its collective number "
                  + (index + 1)
                  + " is "
                  + signature
                  + ", but "
                  + describe(index)
                  + "."));
    }
  }

  private String describe(int index) {
    return "rank " + collectives.get(index).rank() + " has " + collectives.get(index).signature();
  }

  private void findMissingCollectives() {
    for (int rank = 0; rank < ranks; rank++) {
      TraceAction last = lastOfRank[rank];
      if (last != null && collectivesOfRank[rank] < collectives.size()) {
        report(
            last.error(
                "it ends after "
                    + Words.count(collectivesOfRank[rank], "collective")
                    + ", but "
                    + describe(collectivesOfRank[rank])
                    + " next."));
      }
    }
  }

  private void findUnmatched() {
    for (Route route : List.copyOf(surplus.keySet())) {
      for (Route wildcard :
          List.of(
              new Route(route.sender(), route.receiver(), ANY_TAG),
              new Route(ANY_SOURCE, route.receiver(), route.tag()),
              new Route(ANY_SOURCE, route.receiver(), ANY_TAG))) {
        Surplus sends = surplus.get(route);
        Surplus receives = surplus.get(wildcard);
        if (sends != null && receives != null && sends.sends() > 0 && receives.sends() < 0) {
          long matched = Math.min(sends.sends(), -receives.sends());
          surplus.put(route, new Surplus(sends.sends() - matched, sends.last()));
          surplus.put(wildcard, new Surplus(receives.sends() + matched, receives.last()));
        }
      }
    }
    surplus.forEach(
        (route, left) -> {
          if (left.sends() != 0) {
            report(
                left.last()
                    .error(
                        left.sends() > 0
                            ? Words.count(left.sends(), "unmatched send")
                                + " to rank "
                                + route.receiver()
                                + " with tag "
                                + route.tag()
                                + ", which never receives that."
                            : Words.count(-left.sends(), "unmatched receive")
                                + " from "
                                + (route.sender() == ANY_SOURCE
                                    ? "any rank"
                                    : "rank " + route.sender())
                                + " with tag "
                                + route.tag()
                                + ", which is never sent."));
          }
        });
  }
}
