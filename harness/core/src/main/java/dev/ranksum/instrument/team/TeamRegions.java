package dev.ranksum.instrument.team;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ranksum.instrument.path.ParallelRegion;
import dev.ranksum.instrument.team.TeamLog.Entry;
import dev.ranksum.model.path.PathShare.Use;
import dev.ranksum.profile.code.Place;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The parallel regions of one process. One that cannot be played costs the work of all its threads.
 * So does one that a thread of the program's own has started: those come first, since the log
 * cannot say when they ran.
 */
final class TeamRegions implements ParallelRegion.Reader {
  private final TeamLog log;
  private final TeamNotes notes;
  private final Set<String> unfollowed;
  private Entry wanted = Entry.FOREIGN_REGION;
  private int at;
  private long mostThreads;

  TeamRegions(TeamLog log, TeamNotes notes) {
    this.log = log;
    this.notes = notes;
    unfollowed = new TreeSet<>(notes.unfollowed());
  }

  /** A process that has started no region has no log. */
  static TeamRegions read(Path log, Path notes) throws IOException {
    TeamNotes text = new TeamNotes();
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(Files.newInputStream(notes), UTF_8))) {
      lines.lines().forEach(text::read);
    }
    if (!Files.exists(log)) {
      return new TeamRegions(new TeamLog(ByteBuffer.allocate(0)), text);
    }
    try (FileChannel file = FileChannel.open(log)) {
      long size = Math.min(file.size(), Integer.MAX_VALUE);
      return new TeamRegions(new TeamLog(file.map(FileChannel.MapMode.READ_ONLY, 0, size)), text);
    }
  }

  @Override
  public @Nullable ParallelRegion next() {
    while (++at < log.size() - 1) {
      if (log.entry(at) == Entry.TEAM) {
        mostThreads = Math.max(mostThreads, log.value(at));
      } else if (log.entry(at) == wanted) {
        return wanted == Entry.OUTER_REGION ? outer(at) : foreign(at);
      }
    }
    if (wanted == Entry.OUTER_REGION) {
      return null;
    }
    wanted = Entry.OUTER_REGION;
    at = 0;
    return next();
  }

  private ParallelRegion outer(int region) {
    int totals = region + 1;
    long begin = log.cost(region);
    long end = log.value(region);
    if (end == 0) {
      unfollowed.add("a parallel region that did not end");
    } else if (log.next(totals) == 0) {
      try {
        return new RegionPlay(log, region).play(notes);
      } catch (TeamLog.Unplayable e) {
        unfollowed.add(String.valueOf(e.getMessage()));
      }
    }
    Map<Long, Long> calls = new HashMap<>();
    for (long call = 1; call <= Math.min(log.link(totals), log.size()); call++) {
      calls.put(log.value(totals) + call, log.cost(totals));
    }
    return onOneThread(region, begin, Math.max(begin, end), log.value(totals), calls);
  }

  private ParallelRegion foreign(int region) {
    unfollowed.add("a parallel region on a thread of the program's own");
    return onOneThread(region, 0, 0, 0, Map.of());
  }

  private ParallelRegion onOneThread(
      int region, long begin, long end, long callsBefore, Map<Long, Long> calls) {
    long work = log.cost(region + 1);
    Place place = notes.placeOf(log.site(region)).orElse(Place.at("", 0));
    return new ParallelRegion(
        begin,
        end,
        callsBefore,
        calls,
        work,
        work,
        1,
        List.of(new ParallelRegion.Share(Use.UNFOLLOWED, "", place, (double) work, 0)),
        List.of(new ParallelRegion.Span(0, 0, work, Use.PARALLEL, true)));
  }

  int offeredThreads() {
    return notes.offered();
  }

  /** After the last region; 0 if there was none. */
  long mostThreads() {
    return mostThreads;
  }

  @Override
  public Set<String> unfollowed() {
    return unfollowed;
  }

  @Override
  public void close() {}
}
