package dev.ranksum.experiment.race;

import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.code.Wildcard;
import dev.ranksum.profile.reduce.Sample;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a launch in another order gave.
 *
 * @param answers what the collectors of results read; none if it failed
 * @param failure how it failed, as a clause
 * @param notes what its instrument warns of
 */
public record Reordered(
    List<Sample> answers, Optional<String> failure, List<Wildcard> wildcards, List<String> notes) {
  private static final Duration MOST_PATIENCE = Duration.ofSeconds(30);

  /** Takes what the instrument tells. Its counts and its other defects are not judged. */
  public static final class Told implements Sink {
    private final List<Wildcard> wildcards = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    @Override
    public Channel channel(String region, Labels labels, Measure measure) {
      return (rank, thread, value, resolution) -> {};
    }

    @Override
    public void wildcards(List<Wildcard> found) {
      wildcards.addAll(found);
    }

    @Override
    public void note(String text) {
      notes.add(text);
    }

    public Reordered with(List<Sample> answers, Optional<String> failure) {
      return new Reordered(answers, failure, wildcards, notes);
    }
  }

  /** Says for how long in all such a launch may hold its ranks. */
  public static Map<String, String> patienceWithin(Duration timeout) {
    return Map.of(
        "RANKSUM_ORDER_PATIENCE",
        String.valueOf(Math.min(timeout.toMillis() / 4, MOST_PATIENCE.toMillis())));
  }
}
