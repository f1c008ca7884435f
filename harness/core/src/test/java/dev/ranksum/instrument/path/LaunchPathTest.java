package dev.ranksum.instrument.path;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.ranksum.files.Trees;
import dev.ranksum.model.path.PathShare.Use;
import dev.ranksum.model.path.Timeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LaunchPathTest {
  private static final long WORK = 1_000_000;

  @TempDir private Path folder;

  @ParameterizedTest
  @ValueSource(ints = {2, 256})
  void aChainIsAsLongAsAllItsWorkAndItsMessagesAndIsMarked(int size) throws IOException {
    WrittenJob job = new WrittenJob(size);
    for (int rank = 0; rank + 1 < size; rank++) {
      job.rank(rank).work(WORK).send(rank + 1, 100);
      job.rank(rank + 1).receive(rank, false);
    }
    job.rank(size - 1).work(WORK);

    job.play(folder);

    assertThat(job.length).isEqualTo((double) (size * WORK + (size - 1) * 5_350L));
    assertThat(job.path.length()).isCloseTo(job.length, within(3.0));
    assertThat(job.path.efficiency().serialisation()).isCloseTo(1.0 / size, within(1e-4));
    List<Timeline.Row> rows = job.path.timeline().rows();
    assertThat(rows).hasSize(Math.min(size, Timeline.MOST_ROWS));
    assertThat(rows.get(0).isOnThePath(0)).isTrue();
    assertThat(rows.get(0).isOnThePath(63)).isFalse();
    assertThat(rows.get(0).restOf(63)).contains(Use.WAITING);
    assertThat(rows.get(rows.size() - 1).isOnThePath(63)).isTrue();
  }

  @Test
  void theMarksOfALongPathSurviveItsThinning() throws IOException {
    WrittenJob job = new WrittenJob(2);
    job.rank(1).work(300 * WORK);
    for (int turn = 0; turn < 10_000; turn++) {
      job.rank(1).send(0, 1).receive(0, false);
      job.rank(0).receive(1, false).send(1, 1);
    }
    job.rank(0).work(300 * WORK);

    List<Timeline.Row> rows = job.play(folder).path.timeline().rows();

    assertThat(IntStream.range(0, 26)).allMatch(rows.get(1)::isOnThePath);
    assertThat(IntStream.range(38, 64)).allMatch(rows.get(0)::isOnThePath);
  }

  @ParameterizedTest
  @CsvSource({"100, 1", "100000, 2"})
  void onlyALargeSendWaitsForItsReceive(int size, int turns) throws IOException {
    WrittenJob job = new WrittenJob(2);
    job.rank(0).send(1, size).work(100 * WORK);
    job.rank(1).work(100 * WORK).receive(0, false);

    assertThat(job.play(folder).length).isCloseTo(turns * 100.0 * WORK, withinPercentage(1));
  }

  @ParameterizedTest
  @CsvSource({"MPI_Barrier, 2", "MPI_Bcast, 1", "MPI_Reduce, 2", "MPI_Scan, 1"})
  void aCollectiveWaitsOnlyForTheDataThatItNeeds(String function, int turns) throws IOException {
    WrittenJob job = new WrittenJob(2);
    job.rank(0).collective(function).work(WORK);
    job.rank(1).work(WORK).collective(function);

    assertThat(job.play(folder).length).isCloseTo((double) (turns * WORK), withinPercentage(1));
  }

  /** Whoever asks next gets the next task, or is sent home. */
  private double farm(long seed) throws IOException {
    WrittenJob job = new WrittenJob(5);
    Random timing = new Random(seed);
    List<Integer> workers = new ArrayList<>(List.of(1, 2, 3, 4));
    for (int task = 0; !workers.isEmpty(); task++) {
      Integer worker = workers.get(timing.nextInt(workers.size()));
      job.rank(0).receive(worker, true).work(500).send(worker, 8);
      job.rank(worker).send(0, 8).receive(0, false).work(task < 40 ? (1 + task % 7) * WORK : 0);
      if (task >= 40) {
        workers.remove(worker);
      }
    }
    assertThat(job.play(folder).notes).isEmpty();
    return job.length;
  }

  @Test
  void aFarmIsDealtOutAnew() throws IOException {
    double first = farm(0);
    assertThat(first).isBetween(155.0 * WORK / 4, 155.0 * WORK / 4 + 7 * WORK);
    for (long seed = 1; seed < 20; seed++) {
      assertThat(farm(seed)).isCloseTo(first, withinPercentage(0.05));
    }
  }

  private double streams(long seed) throws IOException {
    WrittenJob job = new WrittenJob(4);
    List<Integer> order = new ArrayList<>();
    for (int sender = 1; sender < 4; sender++) {
      for (int message = 0; message < 3 * sender; message++) {
        job.rank(sender).work(3 * WORK).send(0, 8);
        order.add(sender);
      }
    }
    Collections.shuffle(order, new Random(seed));
    order.forEach(sender -> job.rank(0).receive(sender, true).work(sender * WORK / 2));
    job.rank(0).work(5 * WORK);
    return job.play(folder).length;
  }

  @Test
  void theOrderInWhichWildcardsTakeTheirMessagesDoesNotMatter() throws IOException {
    double first = streams(0);
    assertThat(first).as("the work overlaps that of the senders").isLessThan(40.0 * WORK);
    for (long seed = 1; seed < 20; seed++) {
      assertThat(streams(seed)).isEqualTo(first);
    }
  }

  /** In each of two steps, rank 0 works on three messages, and then for a while by itself. */
  private double gather(String function, int... peers) throws IOException {
    WrittenJob job = new WrittenJob(4);
    WrittenJob.Member first = job.rank(0);
    for (int step = 0; step < 2; step++) {
      int[] requests = Arrays.stream(peers).map(first::startToReceive).toArray();
      boolean waitsForAll = function.equals("MPI_Waitall");
      if (waitsForAll) {
        first.complete(function, requests);
      }
      for (int request : requests) {
        (waitsForAll ? first : first.complete(function, request)).work(WORK);
      }
      first.work(5 * WORK);
      for (int peer : peers) {
        job.rank(peer).work((step == 0 ? 2L * peer : 20) * WORK).send(0, 8);
      }
    }
    return job.play(folder).length / WORK;
  }

  @ParameterizedTest
  @CsvSource({
    "MPI_Wait, 1, 2, 3, 32",
    "MPI_Wait, 3, 2, 1, 34",
    "MPI_Waitany, 1, 2, 3, 32",
    "MPI_Waitany, 3, 2, 1, 32",
    "MPI_Waitany, 2, 3, 1, 32",
    "MPI_Waitall, 1, 2, 3, 34"
  })
  void waitanyWorksOnEachMessageAsItArrivesAndWhatFollowsStaysLast(
      String function, int first, int second, int third, double units) throws IOException {
    assertThat(gather(function, first, second, third)).isCloseTo(units, within(0.1));
  }

  @Test
  void whatIsNotFollowedIsNamedAndHasItsPrice() throws IOException {
    WrittenJob job = new WrittenJob(1);
    job.rank(0).work(WORK).unfollowed("MPI_Put", 90_000);
    job.rank(0).unseen = WORK;

    assertThat(job.play(folder).length).isEqualTo(2.1 * WORK);
    assertThat(job.notes).singleElement().asString().contains("MPI_Put", Course.OTHERS);
  }

  @Test
  void theWeightOfDivisionsHidesNoOtherThread() throws IOException {
    WrittenJob job = new WrittenJob(1);
    job.rank(0).work(3 * WORK);
    job.rank(0).surcharge = 2 * WORK;
    job.rank(0).unseen = WORK;

    assertThat(job.play(folder).length).isEqualTo(4.0 * WORK);
  }

  /**
   * Work, messages and barriers in one order for all ranks, so that it cannot deadlock. The extra
   * work is at one place that the seed chooses.
   */
  private record Drawn(double length, long busiest, long all) {
    static Drawn of(int size, long seed, long extra) throws IOException {
      Random random = new Random(seed);
      WrittenJob job = new WrittenJob(size);
      long[] work = new long[size];
      long transfers = 0;
      int slowed = random.nextInt(40);
      for (int step = 0; step < 40; step++) {
        int rank = random.nextInt(size);
        long amount = random.nextInt(200_000) + (step == slowed ? extra : 0);
        job.rank(rank).work(amount);
        work[rank] += amount;
        if (random.nextInt(8) == 0) {
          job.ranks.forEach(one -> one.collective("MPI_Barrier"));
          transfers += size * Network.LATENCY;
        } else {
          int peer = (rank + random.nextInt(1, size)) % size;
          int bytes = random.nextInt(1, 130_000);
          job.rank(rank).send(peer, bytes);
          job.rank(peer).receive(rank, false);
          transfers += Network.LATENCY + Network.onTheLink(bytes);
        }
      }
      Path folder = Files.createTempDirectory("path");
      try {
        return new Drawn(
            job.play(folder).length,
            Arrays.stream(work).max().orElseThrow(),
            Arrays.stream(work).sum() + transfers);
      } finally {
        Trees.delete(folder);
      }
    }
  }

  @Property(seed = "27", tries = 100)
  void thePathLiesBetweenTheBusiestRankAndAllInARow(
      @ForAll @IntRange(min = 2, max = 8) int size, @ForAll long seed) throws IOException {
    Drawn job = Drawn.of(size, seed, 0);
    assertThat(job.length).isBetween((double) job.busiest, (double) job.all);
  }

  @Property(seed = "27", tries = 100)
  void moreWorkNeverShortensThePathAndAddsAtMostItself(
      @ForAll @IntRange(min = 2, max = 8) int size,
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 1_000_000) int extra)
      throws IOException {
    double before = Drawn.of(size, seed, 0).length;
    assertThat(Drawn.of(size, seed, extra).length).isBetween(before, before + extra);
  }

  @Test
  void aJobThatLacksARankHasNoPath() throws IOException {
    WrittenJob job = new WrittenJob(2).play(folder, 1);

    assertThat(job.path).isNull();
    assertThat(job.notes).singleElement().asString().contains("only 1 of the 2 ranks");
  }
}
