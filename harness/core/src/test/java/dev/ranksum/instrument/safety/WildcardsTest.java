package dev.ranksum.instrument.safety;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.input.Source;
import dev.ranksum.instrument.events.Log;
import dev.ranksum.instrument.events.Replay;
import dev.ranksum.profile.code.Wildcard;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.io.file.PathUtils;

class WildcardsTest {
  private static final int RANKS = 4;

  /**
   * With the numbers of the wildcards that had ended before it was sent, as far as its sender can
   * know.
   */
  private record Sent(int from, int to, BitSet after) {}

  @Property(tries = 200, seed = "25")
  void aWildcardHasAChoiceIfALaterMessageOfAnotherSenderDidNotWaitForIt(@ForAll long seed)
      throws IOException {
    Random random = new Random(seed);
    List<WrittenLog> logs =
        IntStream.range(0, RANKS).mapToObj(rank -> new WrittenLog(rank, RANKS)).toList();
    List<BitSet> known = IntStream.range(0, RANKS).mapToObj(rank -> new BitSet()).toList();
    List<Sent> taken = new ArrayList<>();
    boolean hadAChoice = false;
    for (int left = 2 + random.nextInt(8); left > 0; left--) {
      if (random.nextInt(5) == 0) {
        logs.forEach(WrittenLog::barrier);
        known.forEach(own -> own.set(0, taken.size()));
      }
      int from = random.nextInt(RANKS);
      int to = (from + 1 + random.nextInt(RANKS - 1)) % RANKS;
      Sent sent = new Sent(from, to, (BitSet) known.get(from).clone());
      for (int i = 0; i < taken.size(); i++) {
        hadAChoice |= taken.get(i).to == to && taken.get(i).from != from && !sent.after.get(i);
      }
      boolean isWildcard = random.nextBoolean();
      logs.get(from).send(to);
      logs.get(to).receive(from, isWildcard);
      known.get(to).or(sent.after);
      if (isWildcard) {
        known.get(to).set(taken.size());
        taken.add(sent);
      }
    }

    List<Wildcard> found = wildcardsOf(logs);

    assertThat(found).hasSameSizeAs(taken);
    assertThat(found.stream().anyMatch(Wildcard::hadAChoice)).isEqualTo(hadAChoice);
  }

  private static List<Wildcard> wildcardsOf(List<WrittenLog> logs) throws IOException {
    Path folder = Files.createTempDirectory("wildcards");
    try {
      List<Source> sources = new ArrayList<>();
      for (WrittenLog log : logs) {
        String name = "rank-" + sources.size();
        sources.add(new Source(Files.write(folder.resolve(name), log.finalized()), name));
      }
      SafetyChecks checks = new SafetyChecks(new SafetyFindings(), new HashSet<>(), true);
      Replay.run(Log.byJob(sources).get(0), checks);
      return checks.wildcards.found(0);
    } finally {
      PathUtils.deleteDirectory(folder);
    }
  }
}
