package dev.ranksum.profile.reduce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ranksum.field.store.Archive;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.profile.Rank;
import dev.ranksum.profile.Sink;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ReducerTest {
  private static final List<Measure> MEASURES =
      List.of(
          Measure.TIME,
          Measure.CALLS,
          Measure.rate("rate", "1/s"),
          Measure.cost("load", "").reducedBy(Reduce.MEAN));

  /**
   * A rank's values depend on its number alone. They are quarters, which add up without rounding
   * and often tie.
   */
  private static Sample reduce(List<Integer> ranks, long seed, boolean complete) {
    Reducer reducer = new Reducer("test", complete, "MPI_Wait"::equals, 0, Archive.IN_PLACE);
    List<Sink.Channel> channels = new ArrayList<>();
    for (String region : List.of("solve", "MPI_Wait")) {
      MEASURES.forEach(measure -> channels.add(reducer.channel(region, Labels.NONE, measure)));
    }
    for (int rank : ranks) {
      Random random = new Random(seed * 31 + rank * 7919L);
      for (Sink.Channel channel : channels) {
        for (int thread = random.nextInt(2); thread >= 0; thread--) {
          channel.add(
              Rank.of(rank),
              OptionalInt.of(thread),
              (1 + random.nextInt(40)) / 4.0,
              random.nextInt(100));
        }
      }
    }
    return reducer.finish();
  }

  /** Some ranks in rising order: all up to a count, or with gaps. */
  private static List<Integer> ranks(int count, int gaps, Random random) {
    List<Integer> ranks = new ArrayList<>(IntStream.range(0, count + gaps).boxed().toList());
    for (int gap = 0; gap < gaps; gap++) {
      ranks.remove(random.nextInt(ranks.size()));
    }
    return ranks;
  }

  @Property(seed = "6", tries = 150)
  void theOrderOfRanksDoesNotMatter(
      @ForAll @IntRange(min = 1, max = 3000) int count,
      @ForAll @IntRange(max = 3) int gaps,
      @ForAll boolean complete,
      @ForAll long seed) {
    Random random = new Random(seed);
    List<Integer> ranks = ranks(count, gaps, random);
    Sample rising = reduce(ranks, seed, complete);
    assertThat(rising.readings()).isNotEmpty();
    Collections.reverse(ranks);
    assertThat(reduce(ranks, seed, complete)).isEqualTo(rising);
    Collections.shuffle(ranks, random);
    assertThat(reduce(ranks, seed, complete)).isEqualTo(rising);
  }

  @Property(seed = "7", tries = 150)
  void theFirstMissingRankIsFoundInAnyOrder(
      @ForAll @IntRange(min = 1, max = 5000) int count,
      @ForAll @IntRange(max = 3) int gaps,
      @ForAll long seed) {
    Random random = new Random(seed);
    List<Integer> ranks = ranks(count, gaps, random);
    int firstMissing =
        IntStream.range(0, count).filter(i -> ranks.get(i) != i).findFirst().orElse(count);
    Collections.shuffle(ranks, random);
    RankSet set = new RankSet();
    assertThat(ranks).allMatch(set::add).noneMatch(set::add);
    assertThat(set.firstMissing()).isEqualTo(firstMissing);
    assertThat(set.size()).isEqualTo(count);
    assertThat(set.span()).isEqualTo(Collections.max(ranks) + 1);
  }

  @Test
  void aRankThatComesBackIsNotCountedTwice() {
    assertThatThrownBy(() -> reduce(List.of(2, 0, 2), 1, true))
        .hasMessageContaining("of rank 2 comes more than once");
  }
}
