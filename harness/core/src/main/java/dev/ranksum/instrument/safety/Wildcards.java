package dev.ranksum.instrument.safety;

import dev.ranksum.instrument.events.Collective;
import dev.ranksum.instrument.events.Communicator;
import dev.ranksum.instrument.events.Message;
import dev.ranksum.instrument.events.Operation;
import dev.ranksum.instrument.events.Wait;
import dev.ranksum.profile.code.Place;
import dev.ranksum.profile.code.Wildcard;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the receives and probes from any source that had a choice, in the replay of one job. One
 * had none if each other message that it admits was sent only after it had ended. Only messages and
 * collectives that must synchronise show that, so a doubt counts as a choice.
 */
final class Wildcards {
  /** As many as a launch in another order steers at one place. */
  private static final int MOST_SOURCES = 128;

  /** Beyond so many ranks, communicators and tags, a further wildcard is taken to have a choice. */
  private static final int MOST_ENVELOPES = 1 << 16;

  /** No member leaves these before all have entered, if it gets data in them. */
  private static final Set<String> NEED_ALL =
      Set.of("MPI_Allreduce", "MPI_Allgather", "MPI_Alltoall");

  private record Where(int rank, Place place) {}

  private record Asked(int rank, Communicator communicator, int tag) {}

  private static final class Series {
    final List<Integer> sources = new ArrayList<>();
    boolean hadAChoice;
  }

  /** One wildcard. */
  private static final class Take {
    final Series series;
    final int sender;

    /** How many wildcards its rank had ended with this one. */
    long ended = Long.MAX_VALUE;

    Take(Series series, int sender) {
      this.series = series;
      this.sender = sender;
    }
  }

  /** The last wildcard with one envelope, and the last that had another sender than that. */
  private record Latest(Take last, @Nullable Take other) {}

  private final Map<Where, Series> all = new LinkedHashMap<>();
  private final Map<Asked, Latest> latest = new HashMap<>();
  private final Map<Operation, Take> open = new HashMap<>();

  /** For each rank, how many wildcards it knows each rank to have ended. No clock is changed. */
  private final Map<Integer, Map<Integer, Long>> clocks = new HashMap<>();

  /** That of a send under way, and then of its receive until that ends. */
  private final Map<Operation, Map<Integer, Long>> carried = new HashMap<>();

  /**
   * One choice calls for the further launches. From then on, the clocks are not worth their cost.
   */
  private boolean isDecided;

  void posted(Operation operation) {
    if (!(operation instanceof Message message)) {
      return;
    }
    if (message.isSend() && clocks.containsKey(message.rank())) {
      carried.put(message, clockOf(message.rank()));
    } else if (message.peer() == Message.ANY && message.matchedSource() != Message.ANY) {
      take(message);
    }
  }

  private void take(Message wildcard) {
    Series series =
        all.computeIfAbsent(
            new Where(wildcard.rank(), wildcard.site().place()), unused -> new Series());
    if (series.sources.size() < MOST_SOURCES) {
      series.sources.add(wildcard.matchedSource());
    }
    Asked asked = new Asked(wildcard.rank(), wildcard.communicator(), wildcard.tag());
    Latest before = latest.get(asked);
    if (before == null && latest.size() >= MOST_ENVELOPES) {
      series.hadAChoice = true;
      return;
    }
    Take take = new Take(series, wildcard.matchedRank());
    open.put(wildcard, take);
    latest.put(
        asked,
        new Latest(
            take,
            before == null
                ? null
                : before.last.sender == take.sender ? before.other : before.last));
  }

  void matched(Message send, Message receive) {
    Map<Integer, Long> clock = offer(send);
    if (!clock.isEmpty()) {
      carried.put(receive, clock);
    }
  }

  /** Offers a message to the wildcards that admit it. Returns what its sender knew. */
  Map<Integer, Long> offer(Message send) {
    Map<Integer, Long> clock = carried.getOrDefault(send, Map.of());
    carried.remove(send);
    for (int tag : latest.isEmpty() ? new int[0] : new int[] {send.tag(), Message.ANY}) {
      Latest takes = latest.get(new Asked(send.peer(), send.communicator(), tag));
      Take rival =
          takes == null ? null : takes.last.sender == send.rank() ? takes.other : takes.last;
      if (rival != null && rival.ended > clock.getOrDefault(send.peer(), 0L)) {
        rival.series.hadAChoice = true;
        isDecided = true;
        clocks.clear();
      }
    }
    return clock;
  }

  void resumed(Wait call) {
    if (all.isEmpty()) {
      return;
    }
    int rank = call.rank();
    for (Operation operation : call.operations()) {
      Take take = open.remove(operation);
      if (take != null && !isDecided) {
        take.ended = clockOf(rank).getOrDefault(rank, 0L) + 1;
        clocks.put(rank, merged(clockOf(rank), Map.of(rank, take.ended)));
      }
      if (operation instanceof Message message && !message.isSend()) {
        Map<Integer, Long> told = carried.remove(message);
        if (told != null && !isDecided) {
          clocks.put(rank, merged(clockOf(rank), told));
        }
      }
    }
  }

  void gathered(Collective collective) {
    if (!clocks.isEmpty()
        && collective.hasAll()
        && !collective.communicator().isInter()
        && collective.parts().stream().allMatch(Wildcards::needsAll)) {
      Map<Integer, Long> known =
          collective.parts().stream()
              .map(part -> clockOf(part.rank()))
              .reduce(Map.of(), Wildcards::merged);
      collective.parts().forEach(part -> clocks.put(part.rank(), known));
    }
  }

  private static boolean needsAll(Collective.Part part) {
    String function = part.site().function();
    return function.equals("MPI_Barrier")
        || (NEED_ALL.contains(function)
            && part.arguments().received().stream().anyMatch(block -> block.data().bytes() > 0));
  }

  private Map<Integer, Long> clockOf(int rank) {
    return clocks.getOrDefault(rank, Map.of());
  }

  @SuppressWarnings("ReferenceEquality")
  private static Map<Integer, Long> merged(Map<Integer, Long> one, Map<Integer, Long> other) {
    if (one == other || one.isEmpty()) {
      return other;
    }
    Map<Integer, Long> both = new HashMap<>(one);
    other.forEach((rank, ended) -> both.merge(rank, ended, Math::max));
    return both;
  }

  /** After the replay. */
  List<Wildcard> found(int job) {
    List<Wildcard> found = new ArrayList<>();
    all.forEach(
        (where, series) ->
            found.add(
                new Wildcard(
                    job, where.rank, where.place, List.copyOf(series.sources), series.hadAChoice)));
    return found;
  }
}
