package dev.ranksum.profile;

import dev.ranksum.model.Labels;
import dev.ranksum.model.Measure;
import java.util.LinkedHashMap;
import java.util.Map;

/** The sink that reduces each quantity over ranks as it is read. */
final class Reducer implements Sink {
  private final Map<Series, Accumulator> accumulators = new LinkedHashMap<>();
  private final int expectedRanks;
  private double runTime;

  Reducer(int expectedRanks) {
    this.expectedRanks = expectedRanks;
  }

  @Override
  public Channel channel(String region, Labels labels, Measure measure) {
    if (accumulators.size() > Series.MOST) {
      throw Series.tooMany();
    }
    return accumulators.computeIfAbsent(new Series(region, labels, measure), Accumulator::new);
  }

  @Override
  public void runTime(double seconds) {
    runTime = Math.max(runTime, seconds);
  }

  @Override
  public int expectedRanks() {
    return expectedRanks;
  }

  Sample finish(String source, boolean complete) {
    int ranks = accumulators.values().stream().mapToInt(Accumulator::lastRank).max().orElse(0) + 1;
    return new Sample(
        source,
        complete,
        runTime,
        accumulators.values().stream()
            .flatMap(accumulator -> accumulator.finish(complete ? ranks : 0).stream())
            .toList());
  }
}
