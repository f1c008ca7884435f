package dev.ranksum.instrument.team;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.ranksum.instrument.path.ParallelRegion;
import dev.ranksum.instrument.team.TeamLog.Entry;
import dev.ranksum.model.path.PathShare.Use;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class RegionPlayTest {
  private static final int LARGEST_COST = 100_000;

  private static ParallelRegion play(WrittenLog log) {
    return requireNonNull(log.regions().next());
  }

  /**
   * Loops with locks, and singles with tasks that depend on each other.
   *
   * @param luck decides which thread has run what
   */
  private static WrittenLog program(int threads, Random code, Random luck) {
    WrittenLog log = new WrittenLog(threads, 2000);
    for (int phase = code.nextInt(1, 5); phase > 0; phase--) {
      int workshare = log.add(Entry.WORKSHARE, 0, 0);
      boolean isLoop = code.nextBoolean();
      for (int thread = 0; thread < threads; thread++) {
        log.log(thread, isLoop ? Entry.LOOP : Entry.SINGLE, 0, workshare);
      }
      if (isLoop) {
        chunks(log, workshare, code.nextInt(60), new int[threads], code, luck);
      } else {
        int runner = luck.nextInt(threads);
        log.link(workshare, log.lastOf(runner));
        tasks(log, runner, code);
      }
      for (int thread = 0; thread < threads; thread++) {
        log.log(thread, Entry.BARRIER, 0, 0);
      }
    }
    return log;
  }

  private static void chunks(
      WrittenLog log, int loop, int count, int[] last, Random code, Random luck) {
    for (int chunk = 0; chunk < count; chunk++) {
      int thread = luck.nextInt(last.length);
      last[thread] = log.charge(log.piece(loop, last[thread], chunk), code.nextInt(LARGEST_COST));
      if (code.nextBoolean()) {
        int lock = code.nextInt(2);
        int held = log.append(last[thread], Entry.LOCK, lock, 0);
        log.append(log.charge(held, code.nextInt(LARGEST_COST)), Entry.UNLOCK, lock, 0);
      }
    }
  }

  private static void tasks(WrittenLog log, int thread, Random code) {
    for (int task = code.nextInt(40); task > 0; task--) {
      for (int dependence = code.nextInt(3); dependence > 0; dependence--) {
        log.log(thread, Entry.DEPENDENCE, 1 + code.nextInt(4), code.nextInt(2));
      }
      int body = log.piece(log.log(thread, Entry.TASK, code.nextInt(8) / 7, 0), 0, 0);
      log.charge(body, code.nextInt(LARGEST_COST));
      if (code.nextBoolean()) {
        int child = log.append(body, Entry.TASK, 0, 0);
        log.charge(log.piece(child, 0, 0), code.nextInt(LARGEST_COST));
        log.append(child, Entry.TASKWAIT, 0, 0);
      }
    }
  }

  @Property(seed = "27", tries = 200)
  void itDoesNotMatterWhichThreadHasRunWhat(
      @ForAll @IntRange(min = 2, max = 16) int threads, @ForAll long code, @ForAll long luck) {
    ParallelRegion one = play(program(threads, new Random(code), new Random(luck)));
    ParallelRegion other = play(program(threads, new Random(code), new Random(luck + 1)));
    assertThat(other).isEqualTo(one);
  }

  @Property(seed = "27", tries = 200)
  void allTimeIsAccountedFor(@ForAll @IntRange(min = 2, max = 16) int threads, @ForAll long code) {
    WrittenLog log = program(threads, new Random(code), new Random(0));
    ParallelRegion region = play(log);
    long drawn =
        region.spans().stream()
            .filter(span -> span.use() == Use.PARALLEL)
            .mapToLong(span -> span.to() - span.from())
            .sum();
    assertThat(region.threads()).isEqualTo(threads);
    assertThat(region.work()).isEqualTo(log.work);
    assertThat(drawn).isGreaterThan(log.work);
    assertThat(region.length()).isBetween(drawn / threads, drawn);
    assertThat(region.spans()).allMatch(span -> span.to() <= region.length());
    assertThat(region.shares().get(0).value() * threads)
        .isCloseTo((double) drawn, withinPercentage(1e-6));
    assertThat(region.shares().stream().mapToDouble(ParallelRegion.Share::value).sum())
        .isCloseTo((double) region.length(), withinPercentage(1e-6));
  }

  @Property(seed = "27", tries = 500)
  void aDamagedLogIsReadToItsEnd(@ForAll long seed) {
    Random random = new Random(seed);
    WrittenLog log = program(4, random, random);
    for (int i = 0; i < 3; i++) {
      log.bytes.putInt(32 * random.nextInt(3, 80) + 4 * random.nextInt(2), random.nextInt(-2, 200));
    }
    assertThat(play(log).length()).isNotNegative();
  }

  @Test
  void locksThatCrossInTheModelCostAllWorkAndAreNamed() {
    WrittenLog log = new WrittenLog(2, 8);
    for (int thread = 0; thread < 2; thread++) {
      log.charge(log.log(thread, Entry.LOCK, thread, 1), 1000);
      log.log(thread, Entry.LOCK, 1 - thread, 1);
      log.log(thread, Entry.UNLOCK, 0, 0);
      log.log(thread, Entry.UNLOCK, 1, 0);
    }
    TeamRegions regions = log.regions();
    assertThat(requireNonNull(regions.next()).length()).isEqualTo(2000);
    assertThat(regions.unfollowed()).singleElement().asString().contains("locks");
  }

  @Test
  void thePathFollowsTheHolderOfALock() {
    WrittenLog log = new WrittenLog(4, 8);
    for (int thread = 0; thread < 4; thread++) {
      log.charge(log.log(thread, Entry.LOCK, 0, 0), 1_000_000);
      log.log(thread, Entry.UNLOCK, 0, 0);
    }
    assertThat(play(log).spans())
        .filteredOn(span -> span.isOnThePath() && span.to() - span.from() > 100_000)
        .allMatch(span -> span.use() == Use.PARALLEL)
        .extracting(ParallelRegion.Span::thread)
        .containsExactlyInAnyOrder(0, 1, 2, 3);
  }

  @Test
  void manyChunksGiveFewSpans() {
    WrittenLog log = new WrittenLog(16, 300_100);
    int loop = log.add(Entry.WORKSHARE, 0, 0);
    for (int thread = 0; thread < 16; thread++) {
      log.log(thread, Entry.LOOP, 0, loop);
    }
    chunks(log, loop, 100_000, new int[16], new Random(1), new Random(2));
    assertThat(play(log).spans()).hasSizeBetween(16, 16 * 300);
  }
}
