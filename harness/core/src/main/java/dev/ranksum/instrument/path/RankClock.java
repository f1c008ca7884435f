package dev.ranksum.instrument.path;

import dev.ranksum.instrument.events.Message;
import dev.ranksum.instrument.events.Operation;
import dev.ranksum.instrument.events.Site;
import dev.ranksum.model.path.PathShare.Use;
import dev.ranksum.profile.code.Place;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One rank's time in the model, and what it has spent that on. */
@SuppressWarnings("EnumOrdinal")
final class RankClock {
  /** So much work may lack its place while a run of choices is open. */
  private static final int MOST_STRETCHES = 1 << 16;

  private static final Use[] USES = Use.values();

  final int number;
  final PathAccount account;
  private final int ranks;
  private final TimelineCanvas canvas;
  private final Stretch.Stage stage = this::show;
  private final Deque<Stretch> ahead = new ArrayDeque<>();
  private final IdentityHashMap<Site, long[]> bySite = new IdentityHashMap<>();
  private final List<Site> sites = new ArrayList<>();

  /** The sends to it that it has not got yet. */
  final Set<Message> inbox = new LinkedHashSet<>();

  /** What it has got from polls in passing. It needs that by its next wait. */
  final List<Operation> inPassing = new ArrayList<>();

  final Choices choices = new Choices(this);
  @Nullable Course course;
  @Nullable Site last;
  Lane lane;
  long time;

  /** On a network that costs nothing. */
  long ideal;

  long moved;
  long movedIdeal;

  /** Whether timing has chosen its tasks. */
  boolean isAWorker;

  long serial;
  long traffic;
  private long linkIsFreeAt;

  RankClock(int number, int ranks, PathAccount account, TimelineCanvas canvas) {
    this.number = number;
    this.ranks = ranks;
    this.account = account;
    this.canvas = canvas;
    lane = new Lane(number);
  }

  Stamp stamp() {
    return new Stamp(this, time - moved, ideal - movedIdeal, lane.chain);
  }

  /** Moves it in time, with all that it has posted. */
  void move(long by, long idealBy) {
    time += by;
    moved += by;
    linkIsFreeAt += by;
    ideal += idealBy;
    movedIdeal += idealBy;
  }

  /** Its messages leave one after another. */
  Flight send(long bytes) {
    long queued = Math.max(0, linkIsFreeAt - time);
    long transfer = Network.onTheLink(bytes) + Network.LATENCY;
    linkIsFreeAt = time + queued + Network.onTheLink(bytes);
    traffic += transfer;
    return new Flight(stamp(), queued, transfer);
  }

  void expect(Stretch stretch) {
    ahead.addLast(stretch);
  }

  /** The first thread has worked for so long by itself. */
  void pass(long duration, Use use) {
    if (ahead.isEmpty() && !choices.isOpen()) {
      show(0, 0, duration, use, true);
      time += duration;
      ideal += duration;
    } else {
      expect(new Stretch(duration, use));
      pass(duration);
    }
  }

  /** The program has worked for so long. */
  void pass(long duration) {
    if (ahead.size() > MOST_STRETCHES) {
      choices.settle();
    }
    if (!choices.take(duration)) {
      work(duration);
    }
  }

  void work(long duration) {
    long left = duration;
    while (left > 0) {
      Stretch stretch = ahead.getFirst();
      long part = Math.min(left, stretch.left());
      stretch.play(part, stage);
      time += part;
      ideal += part;
      left -= part;
      if (stretch.left() == 0) {
        ahead.removeFirst();
      }
    }
  }

  private void show(int thread, long from, long to, Use use, boolean leads) {
    if (use != Use.QUEUE) {
      lane.addWork(thread, to - from);
    }
    canvas.paint(lane.row, thread, time + from, time + to, use, leads);
  }

  void await(Arrival arrival, Site site) {
    ideal = Math.max(ideal, arrival.ideal);
    if (arrival.done > time && arrival.chain != null) {
      spend(arrival.ready - time, Use.WAITING, site);
      spend(arrival.done - time, Use.TRANSFER, site);
      lane.chain = arrival.chain.then(lane.row, arrival.ready);
    }
  }

  void spend(long duration, Use use, Site site) {
    if (duration > 0) {
      long[] spent = bySite.get(site);
      if (spent == null) {
        spent = new long[USES.length];
        bySite.put(site, spent);
        sites.add(site);
      }
      spent[use.ordinal()] += duration;
      canvas.paint(lane.row, 0, time, time + duration, use, true);
      time += duration;
    }
  }

  void charge(PathAccount.Item item, double value, int threads) {
    account.add(item, value / ranks, threads);
  }

  /** Waits for the job's last rank, and hands in what it has spent. */
  void idleUntil(long end) {
    spend(end - time, Use.WAITING, last != null ? last : new Site("", Site.UNKNOWN, List.of()));
    account.traffic += (double) traffic / ranks;
    charge(new PathAccount.Item(Use.SERIAL, "", List.of()), (double) serial, 0);
    for (Site site : sites) {
      List<Place> stack =
          Stream.concat(Stream.of(site.place()), site.callers().stream())
              .filter(place -> !place.equals(Site.UNKNOWN))
              .toList();
      long[] spent = bySite.getOrDefault(site, new long[0]);
      for (int use = 0; use < spent.length; use++) {
        charge(new PathAccount.Item(USES[use], site.function(), stack), (double) spent[use], 0);
      }
    }
  }
}
