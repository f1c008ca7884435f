package dev.ranksum.verdict;

import static java.util.stream.Collectors.joining;

import dev.ranksum.model.Defaults;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.sample.Sampled;
import dev.ranksum.profile.reduce.Samples;
import dev.ranksum.testing.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Prints the seconds that reading 10,000 timed metrics of 30 samples takes, and those that judging
 * them takes.
 */
public final class JudgingSpeed {
  private JudgingSpeed() {}

  public static void main(String[] arguments) throws IOException {
    Random random = new Random(1);
    List<Path> launches = new ArrayList<>();
    for (int launch = 0; launch < 60; launch++) {
      launches.add(
          Files.writeString(
              Path.of(launch + ".csv"),
              IntStream.range(0, 10_000)
                  .mapToObj(region -> "r" + region + "," + Math.exp(0.05 * random.nextGaussian()))
                  .collect(joining("\n", "region,time\n", "\n"))));
    }
    Criteria criteria = Timings.criteria(Defaults.FALSE_ALARM_RATE);
    long start = System.nanoTime();
    Measured before = read(launches.subList(0, 30));
    Measured after = read(launches.subList(30, 60));
    long read = System.nanoTime();
    List<MetricResult> judged =
        new Evidence(Sampled.of(after), Approved.of(before), criteria).verdicts();
    long end = System.nanoTime();
    if (judged.size() != 10_000) {
      throw new AssertionError(judged.size() + " metrics");
    }
    System.out.println((read - start) / 1e9 + " " + (end - read) / 1e9);
  }

  private static Measured read(List<Path> launches) throws IOException {
    Samples samples = new Samples();
    for (Path launch : launches) {
      samples.add(List.of(Rows.open(List.of(launch), Rows.settings("format=csv")).sample()));
    }
    return samples.measured();
  }
}
