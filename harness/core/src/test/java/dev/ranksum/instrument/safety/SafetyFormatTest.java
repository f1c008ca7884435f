package dev.ranksum.instrument.safety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.ranksum.files.Trees;
import dev.ranksum.input.Source;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.code.DefectReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SafetyFormatTest {
  private static final int RANKS = 3;

  private enum Call {
    SEND,
    RECEIVE,
    WILDCARD,
    BARRIER
  }

  /** A wildcard's peer is the one that it matched in the run. */
  private record Step(Call call, int peer) {}

  /** What the ranks did on an MPI that buffers every message. */
  private static List<List<Step>> run(Random random, boolean hasWildcards) {
    List<List<Step>> steps =
        IntStream.range(0, RANKS).<List<Step>>mapToObj(rank -> new ArrayList<>()).toList();
    List<int[]> inFlight = new ArrayList<>();
    for (int left = 1 + random.nextInt(5); left > 0 || !inFlight.isEmpty(); ) {
      if (random.nextInt(12) == 0) {
        steps.forEach(own -> own.add(new Step(Call.BARRIER, 0)));
      } else if (left > 0 && (inFlight.isEmpty() || random.nextBoolean())) {
        int from = random.nextInt(RANKS);
        int to = (from + 1 + random.nextInt(RANKS - 1)) % RANKS;
        steps.get(from).add(new Step(Call.SEND, to));
        inFlight.add(new int[] {from, to});
        left--;
      } else {
        int[] message = inFlight.remove(random.nextInt(inFlight.size()));
        Call call = hasWildcards && random.nextBoolean() ? Call.WILDCARD : Call.RECEIVE;
        steps.get(message[1]).add(new Step(call, message[0]));
      }
    }
    return steps;
  }

  /**
   * Tries every order of a legal MPI, which may buffer any message or none. A state is each rank's
   * next step, and the number of buffered messages from each to each.
   */
  private static boolean canDeadlock(List<List<Step>> steps, int[] state, Set<String> seen) {
    if (!seen.add(Arrays.toString(state))) {
      return false;
    }
    List<Step> next = new ArrayList<>();
    for (int rank = 0; rank < RANKS; rank++) {
      next.add(state[rank] < steps.get(rank).size() ? steps.get(rank).get(state[rank]) : null);
    }
    List<int[]> forced = new ArrayList<>();
    List<int[]> optional = new ArrayList<>();
    if (next.stream().allMatch(step -> step != null && step.call == Call.BARRIER)) {
      forced.add(raised(state, 0, 1, 2));
    }
    for (int from = 0; from < RANKS; from++) {
      for (int to = 0; to < RANKS; to++) {
        int queue = RANKS + RANKS * from + to;
        boolean sends = new Step(Call.SEND, to).equals(next.get(from));
        boolean takes =
            new Step(Call.RECEIVE, from).equals(next.get(to))
                || (next.get(to) != null && next.get(to).call == Call.WILDCARD);
        if (takes && state[queue] > 0) {
          int[] after = raised(state, to);
          after[queue]--;
          forced.add(after);
        } else if (takes && sends) {
          forced.add(raised(state, from, to));
        }
        if (sends) {
          optional.add(raised(state, from, queue));
        }
      }
    }
    optional.addAll(forced);
    return (forced.isEmpty() && next.stream().anyMatch(step -> step != null))
        || optional.stream().anyMatch(after -> canDeadlock(steps, after, seen));
  }

  private static boolean canDeadlock(List<List<Step>> steps) {
    return canDeadlock(steps, new int[RANKS + RANKS * RANKS], new HashSet<>());
  }

  private static int[] raised(int[] state, int... places) {
    int[] after = state.clone();
    Arrays.stream(places).forEach(place -> after[place]++);
    return after;
  }

  private static List<byte[]> logsOf(List<List<Step>> steps) {
    List<byte[]> logs = new ArrayList<>();
    for (List<Step> own : steps) {
      WrittenLog log = new WrittenLog(logs.size(), steps.size());
      for (Step step : own) {
        switch (step.call) {
          case SEND -> log.send(step.peer);
          case BARRIER -> log.barrier();
          default -> log.receive(step.peer, step.call == Call.WILDCARD);
        }
      }
      logs.add(log.finalized());
    }
    return logs;
  }

  private static List<DefectReport> read(List<byte[]> logs) throws IOException {
    Path folder = Files.createTempDirectory("events");
    List<Source> sources = new ArrayList<>();
    List<DefectReport> reports = new ArrayList<>();
    try {
      for (byte[] log : logs) {
        String name = "ranksum-safety." + sources.size() + ".events";
        sources.add(new Source(Files.write(folder.resolve(name), log), name));
      }
      SafetyFormat.read(
          sources,
          new Sink() {
            @Override
            public Channel channel(String region, Labels labels, Measure measure) {
              throw new AssertionError(region);
            }

            @Override
            public void defectsSoFar(List<DefectReport> found) {
              reports.addAll(found);
            }
          });
    } finally {
      Trees.delete(folder);
    }
    return reports;
  }

  @Property(seed = "1", tries = 300)
  void aDeadlockIsFoundExactlyIfSomeLegalMpiHasOne(@ForAll long seed) throws IOException {
    List<List<Step>> steps = run(new Random(seed), false);
    assertThat(read(logsOf(steps)).stream().map(DefectReport::kind).distinct())
        .isEqualTo(canDeadlock(steps) ? List.of("latent deadlock") : List.of());
  }

  @Property(seed = "2", tries = 1000)
  void whateverAWildcardHasMatchedMakesNoFalseDeadlock(@ForAll long seed) throws IOException {
    List<List<Step>> steps = run(new Random(seed), true);
    if (!canDeadlock(steps)) {
      assertThat(read(logsOf(steps))).isEmpty();
    }
  }

  @Property(seed = "3", tries = 300)
  void aDamagedLogIsRefusedOrReadButNeverCrashesTheReader(@ForAll long seed) {
    Random random = new Random(seed);
    List<byte[]> logs = logsOf(run(random, true));
    byte[] log = logs.get(0);
    log[WrittenLog.HEADER + random.nextInt(log.length - WrittenLog.HEADER)] =
        (byte) random.nextInt(random.nextBoolean() ? 8 : 256);
    assertThat(catchThrowable(() -> read(logs)))
        .satisfiesAnyOf(
            thrown -> assertThat(thrown).isNull(),
            thrown -> assertThat(thrown).isInstanceOf(CaseFailure.class));
  }

  @Test
  void aLogThatIsCutShortOrMissingIsNoPass() {
    List<byte[]> logs = logsOf(List.of(List.of(), List.of()));
    assertThatThrownBy(() -> read(List.of(logs.get(0)))).hasMessageContaining("only 1 of the 2");
    logs.set(1, Arrays.copyOf(logs.get(1), logs.get(1).length - 1));
    assertThatThrownBy(() -> read(logs)).hasMessageContaining("is damaged at byte");
  }

  @Test
  void aRingOfManyRanksIsOneFinding() throws IOException {
    int size = 512;
    List<List<Step>> ring =
        IntStream.range(0, size)
            .mapToObj(
                rank ->
                    List.of(
                        new Step(Call.SEND, (rank + 1) % size),
                        new Step(Call.RECEIVE, (rank + size - 1) % size)))
            .toList();
    assertThat(read(logsOf(ring)))
        .singleElement()
        .satisfies(found -> assertThat(found.ranks()).hasSize(size))
        .satisfies(found -> assertThat(found.sites()).hasSize(1));
  }
}
