package dev.ranksum.run.plan;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.model.result.Shard;
import dev.ranksum.model.spec.CaseId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;

class SplitTest {
  private static final List<Set<String>> FREE =
      List.of(Set.of(), Set.of(), Set.of("ranks"), Set.of("mpi"), Set.of("ranks", "mpi"));

  /** Up to 8 scenarios over three axes, with holes in their matrices as a filter leaves them. */
  private record Suite(List<CaseId> ids, Map<String, Set<String>> free) {
    static Suite of(long seed) {
      Random random = new Random(seed);
      Suite suite = new Suite(new ArrayList<>(), new HashMap<>());
      for (int scenario = random.nextInt(9); scenario > 0; scenario--) {
        String name = "s" + scenario;
        suite.free.put(name, FREE.get(random.nextInt(FREE.size())));
        for (int point = random.nextInt(24); point >= 0; point--) {
          if (random.nextInt(5) > 0) {
            suite.ids.add(
                new CaseId(
                    name,
                    Map.of(
                        "ranks",
                        "" + point % 3,
                        "mpi",
                        "m" + point / 3 % 2,
                        "cells",
                        "" + point / 6)));
          }
        }
      }
      return suite;
    }

    List<Set<CaseId>> shards(int count) {
      return IntStream.rangeClosed(1, count)
          .mapToObj(index -> Split.share(ids, free, new Shard(index, count)))
          .toList();
    }

    CaseId groupOf(CaseId id) {
      return id.over(free.getOrDefault(id.scenario(), Set.of()));
    }
  }

  @Property(seed = "1", tries = 300)
  void everyCaseIsInExactlyOneShard(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 40) int count) {
    Suite suite = Suite.of(seed);
    assertThat(suite.shards(count).stream().flatMap(Set::stream))
        .containsExactlyInAnyOrderElementsOf(suite.ids);
  }

  @Property(seed = "2", tries = 300)
  void casesThatAreHeldToEachOtherShareAShard(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 12) int count) {
    Suite suite = Suite.of(seed);
    assertThat(
            suite.shards(count).stream()
                .flatMap(shard -> shard.stream().map(suite::groupOf).distinct()))
        .doesNotHaveDuplicates();
  }

  @Property(seed = "3", tries = 300)
  void shardsDifferByNoMoreThanTheLargestGroup(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 12) int count) {
    Suite suite = Suite.of(seed);
    long largest =
        suite.ids.stream().collect(groupingBy(suite::groupOf, counting())).values().stream()
            .reduce(0L, Math::max);
    IntSummaryStatistics sizes =
        suite.shards(count).stream().mapToInt(Set::size).summaryStatistics();
    assertThat((long) sizes.getMax() - sizes.getMin()).isLessThanOrEqualTo(largest);
  }

  @Property(seed = "4", tries = 300)
  void theOrderInWhichFilesAreFoundChangesNothing(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 12) int count) {
    Suite suite = Suite.of(seed);
    List<Set<CaseId>> before = suite.shards(count);
    Collections.shuffle(suite.ids, new Random(seed));
    assertThat(suite.shards(count)).isEqualTo(before);
  }

  @Property(seed = "5", tries = 300)
  void aShardIsReadExactlyIfItExists(
      @ForAll @IntRange(min = -3, max = 12) int index,
      @ForAll @IntRange(min = -3, max = 12) int count) {
    String text = index + "/" + count;
    assertThat(Shard.parse(text).map(Shard::toString).orElse("none"))
        .isEqualTo(index >= 1 && index <= count ? text : "none");
  }

  @Property(seed = "6", tries = 300)
  void otherTextIsNoShard(@ForAll @StringLength(max = 12) String noise) {
    assertThat(Shard.parse("1/2x" + noise)).isEmpty();
    assertThat(Shard.parse(noise + "99999999999/99999999999")).isEmpty();
  }
}
