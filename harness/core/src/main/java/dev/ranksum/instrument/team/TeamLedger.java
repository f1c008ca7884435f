package dev.ranksum.instrument.team;

import dev.ranksum.instrument.path.ParallelRegion.Share;
import dev.ranksum.model.path.PathShare.Use;
import dev.ranksum.profile.code.Place;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the threads of the teams at one place in the code spend their time on. */
final class TeamLedger {
  /** A thread has had work if it had more than one part in so many of the busiest thread's. */
  private static final int PARTS_OF_THE_BUSIEST = 100;

  private record Item(Use use, String what, long site) {}

  private record Inner(long site, int size) {}

  private final long site;

  /** The part of the outermost team that one thread stands for. */
  private final double weight;

  private final long[] work;
  private final Map<Item, Long> waits = new LinkedHashMap<>();
  private final Map<Inner, TeamLedger> nested = new LinkedHashMap<>();

  TeamLedger(long site, int size) {
    this(site, size, 1);
  }

  private TeamLedger(long site, int size, double ofTheTeam) {
    this.site = site;
    weight = ofTheTeam / size;
    work = new long[size];
  }

  /** That of a team which one of these threads starts. */
  TeamLedger within(long innerSite, int size) {
    return nested.computeIfAbsent(
        new Inner(innerSite, size), unused -> new TeamLedger(innerSite, size, weight));
  }

  void work(int thread, long cost) {
    work[thread] += cost;
  }

  void idle(long barrier, long time) {
    add(new Item(Use.IDLE, "", barrier), time);
  }

  void queue(String what, long lock, long time) {
    add(new Item(Use.QUEUE, what, lock), time);
  }

  private void add(Item item, long time) {
    if (time > 0) {
      waits.merge(item, time, Long::sum);
    }
  }

  List<Share> shares(TeamNotes notes) {
    Place region = notes.placeOf(site).orElse(Place.at("", 0));
    long least = Arrays.stream(work).max().orElse(0) / PARTS_OF_THE_BUSIEST;
    int busy = (int) Arrays.stream(work).filter(cost -> cost > least).count();
    List<Share> shares = new ArrayList<>();
    shares.add(new Share(Use.PARALLEL, "", region, weight * Arrays.stream(work).sum(), busy));
    waits.forEach(
        (item, time) ->
            shares.add(
                new Share(
                    item.use,
                    item.what,
                    notes.placeOf(item.site).orElse(region),
                    weight * time,
                    0)));
    nested.values().forEach(inner -> shares.addAll(inner.shares(notes)));
    return shares;
  }
}
