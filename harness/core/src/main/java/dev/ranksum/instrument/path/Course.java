package dev.ranksum.instrument.path;

import dev.ranksum.instrument.events.Moment;
import dev.ranksum.model.path.PathShare.Use;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one program does between its MPI calls: serial work, and parallel regions. */
final class Course {
  static final String OTHERS = "threads and processes other than OpenMP's and MPI's";
  private static final String TESTS = "tests of requests that must succeed at once";

  /** Work that no clock has seen is named from this share of a program's on. */
  private static final double NOTABLE = 0.01;

  /** What a program does on its way out is not seen either. */
  private static final long AFTER_THE_END = 100_000;

  /** A call that is logged so much later than the model has it shows that threads race. */
  private static final long OUT_OF_TURN = 50_000;

  private final ClockedProgram program;
  private final ParallelRegion.Reader regions;
  private final RankClock rank;
  private @Nullable ParallelRegion region;

  /** How much of the region has passed, or -1 before it. */
  private long within = -1;

  private long clock;
  private long elsewhere;
  private long imports;

  /** The work that has its place. */
  private long placed;

  Course(ClockedProgram program, ParallelRegion.Reader regions, RankClock rank) throws IOException {
    this.program = program;
    this.regions = regions;
    this.rank = rank;
    clock = program.start();
    imports = program.imports();
    region = regions.next();
  }

  void advanceTo(Moment moment) {
    long ofOthers = moment.elsewhere() - elsewhere;
    elsewhere = Math.max(elsewhere, moment.elsewhere());
    while (region != null && region.callsBefore() < moment.call()) {
      Long offset = region.calls().get(moment.call());
      pass(region, offset == null ? region.length() : Math.min(offset, region.length()));
      if (offset != null) {
        return;
      }
      clock = Math.max(clock, region.end());
      within = -1;
      try {
        region = regions.next();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    workUntil(moment.clock());
    if (ofOthers > 0) {
      rank.account.unfollowed.add("MPI calls on threads other than OpenMP's");
      work(ofOthers, Use.SERIAL);
    }
  }

  private void pass(ParallelRegion team, long offset) {
    if (within < 0) {
      workUntil(team.begin());
      within = 0;
      rank.expect(new Stretch(team));
      rank.lane.addWork(team.threads() - 1, 0);
      placed += team.work();
      for (ParallelRegion.Share share : team.shares()) {
        rank.charge(
            new PathAccount.Item(share.use(), share.what(), List.of(share.place())),
            share.value(),
            share.threads());
      }
    }
    rank.account.hasRacingThreads |= within - offset > OUT_OF_TURN;
    long part = Math.max(0, offset - within);
    within += part;
    rank.pass(part);
  }

  /** Python's imports have a metric of their own. They come first. */
  private void workUntil(long later) {
    long work = Math.max(0, later - clock);
    long imported = Math.min(work, imports);
    clock += work;
    imports -= imported;
    work(work - imported, Use.SERIAL);
  }

  private void work(long work, Use use) {
    if (work > 0) {
      placed += work;
      rank.serial += use == Use.SERIAL ? work : 0;
      rank.pass(work, use);
    }
  }

  /** What was counted and has no place yet comes last, on one thread. So no work is free. */
  void finish() {
    advanceTo(new Moment(Long.MAX_VALUE, program.end(), elsewhere));
    rank.account.unfollowed.addAll(regions.unfollowed());
    if (program.wasTruthful()) {
      rank.account.unfollowed.add(TESTS);
    }
    long rest = program.instructions() + program.surcharge() - program.spun() - placed;
    boolean isNotable =
        program.hasAClock() && rest > AFTER_THE_END + NOTABLE * program.instructions();
    if (isNotable) {
      rank.account.unfollowed.add(OTHERS);
      rank.charge(new PathAccount.Item(Use.UNFOLLOWED, OTHERS, List.of()), (double) rest, 0);
    }
    work(rest, isNotable ? Use.UNFOLLOWED : Use.SERIAL);
  }
}
