package dev.ranksum.scenario;

import static java.util.stream.Collectors.toCollection;

import dev.ranksum.model.Defaults;
import dev.ranksum.model.metric.Band;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Tolerance;
import dev.ranksum.scenario.yaml.Durations;
import dev.ranksum.scenario.yaml.Layers;
import dev.ranksum.scenario.yaml.Mapping;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The settings that no axis can change, and that are read once for all points of a matrix. */
record CommonSettings(
    Layers layers,
    String description,
    Set<String> tags,
    Case.Schedule schedule,
    List<Tolerance> tolerances) {
  private static final int MOST_LAUNCHES = 10_000;

  /** A timing takes ten launches or more, and the tests of a suite are many and short. */
  private static final Tolerance NO_TIMINGS =
      new Tolerance(
          "the default for suites",
          new Tolerance.Selector(null, null, null, Kind.TIMED, Map.of()),
          null,
          null,
          null,
          false,
          Set.of());

  static CommonSettings of(Layers layers) {
    return new CommonSettings(
        layers,
        layers.text("description").orElse("").strip(),
        layers.all().stream()
            .flatMap(layer -> layer.texts("tags").stream())
            .collect(toCollection(TreeSet::new)),
        schedule(layers),
        Stream.concat(
                layers.entries("tolerances").stream().map(Tolerances::read),
                SuiteReader.runnerOf(layers).stream().map(unused -> NO_TIMINGS))
            .toList());
  }

  private static Case.Schedule schedule(Layers layers) {
    Mapping owner = layers.having("repetitions");
    Optional<Integer> min;
    Optional<Integer> max;
    Optional<Duration> budget = Durations.read(layers.having("budget"), "budget");
    if (owner.isMap("repetitions")) {
      Mapping range = owner.mapping("repetitions");
      range.allowOnly(Keys.REPETITIONS);
      budget = range.has("budget") ? Durations.read(range, "budget") : budget;
      min = range.integer("min", 1, MOST_LAUNCHES);
      max = range.integer("max", 1, MOST_LAUNCHES);
    } else {
      min = owner.integer("repetitions", 1, MOST_LAUNCHES);
      max = min;
    }
    int least = min.orElse(Math.min(Defaults.MIN_REPETITIONS, max.orElse(MOST_LAUNCHES)));
    int most = max.orElse(Math.max(Defaults.MAX_REPETITIONS, least));
    if (least > most) {
      throw owner.error(
          "repetitions", "min (" + least + ") is above max (" + most + "). Swap them.");
    }
    return new Case.Schedule(
        layers.having("warmup").integer("warmup", 0, MOST_LAUNCHES).orElse(Defaults.WARMUP),
        least,
        most,
        min.isPresent(),
        Durations.read(layers.having("timeout"), "timeout").orElse(Defaults.TIMEOUT),
        budget.orElse(null),
        falseAlarmRate(layers));
  }

  private static double falseAlarmRate(Layers layers) {
    Mapping owner = layers.having("false_alarm_rate");
    return owner
        .text("false_alarm_rate")
        .map(
            typed ->
                Band.parseRate(typed)
                    .orElseThrow(
                        () ->
                            owner.error(
                                "false_alarm_rate",
                                "\"false_alarm_rate\" must be a percentage above 0 and up to 20, with its sign. Write for example 1%.")))
        .orElse(Defaults.FALSE_ALARM_RATE);
  }
}
