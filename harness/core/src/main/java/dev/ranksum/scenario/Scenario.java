package dev.ranksum.scenario;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toCollection;

import dev.ranksum.model.Defaults;
import dev.ranksum.model.InputException;
import dev.ranksum.model.metric.Band;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.model.spec.LateText;
import dev.ranksum.model.spec.Limit;
import dev.ranksum.model.spec.Program;
import dev.ranksum.model.spec.Tolerance;
import dev.ranksum.scenario.yaml.Durations;
import dev.ranksum.scenario.yaml.Layers;
import dev.ranksum.scenario.yaml.Mapping;
import dev.ranksum.text.Words;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** One scenario file, with what it inherits. */
final class Scenario {
  private static final int MOST_LAUNCHES = 10_000;

  private final Mapping own;
  private final Layers layers;
  private final Names names;
  private final String file;
  private final Matrix matrix;
  private final ScenarioLoader.Context context;

  Scenario(Path path, ScenarioLoader.Context context) {
    this.context = context;
    file = context.project().show(path);
    own = Mapping.read(path, file);
    own.allowOnly(Keys.SCENARIO);
    layers =
        new Layers(Stream.concat(Stream.of(own), context.settings().inherited().stream()).toList());
    names = Names.of(own, path, file);
    matrix = new Matrix(layers);
  }

  String name() {
    return names.name();
  }

  String file() {
    return file;
  }

  long size() {
    return matrix.size();
  }

  InputException clashWith(Scenario other) {
    return own.error(
        "name",
        "the name \""
            + name()
            + "\" is taken by "
            + other.file
            + ". Rename one file, or set \"name\".");
  }

  boolean wasRenamed() {
    return !names.former().isEmpty();
  }

  void requireOwnFormerNames(List<Names> all) {
    names.requireOwnAmong(all, own);
  }

  List<Case> cases() {
    String description = layers.text("description").orElse("").strip();
    Set<String> tags =
        layers.all().stream()
            .flatMap(layer -> layer.texts("tags").stream())
            .collect(toCollection(TreeSet::new));
    Case.Schedule schedule = schedule();
    List<Tolerance> tolerances =
        layers.entries("tolerances").stream().map(Tolerances::read).toList();
    Set<String> ids = new HashSet<>();
    List<Case> cases = new ArrayList<>();
    Optional<String> scaling = layers.having("scaling").oneOf("scaling", List.of("strong", "weak"));
    List<Matrix.Point> points = new ArrayList<>(matrix.points());
    ToIntFunction<Matrix.Point> ranks = point -> requireNonNullElse(point.number(CaseId.RANKS), 0);
    if (scaling.isPresent()) {
      if (points.stream().mapToInt(ranks).distinct().count() < 2) {
        throw layers
            .having("scaling")
            .error(
                "scaling",
                "\"scaling\" needs several numbers of ranks. Write for example: ranks: [1, 2, 4]");
      }
      // A study is listed from its fewest ranks on.
      points.sort(Comparator.comparingInt(ranks));
    }
    int fewestRanks = ranks.applyAsInt(points.get(0));
    for (Matrix.Point point : points) {
      CaseId id = new CaseId(name(), point.axes());
      if (!ids.add(id.toString())) {
        throw own.error(
            "matrix", "two points of the matrix are both called " + id + ". Change a value.");
      }
      CaseReader reader = new CaseReader(layers, point, context);
      Case.Site site = reader.site();
      Program program = reader.program();
      LateText after = reader.after();
      OutputReader output = reader.output();
      output.requireAxesOfTolerances(id);
      cases.add(
          new Case(
              id,
              names.former(),
              file,
              description,
              tags,
              site,
              context.overrides().testbed(),
              reader.preparation(file),
              program,
              after,
              schedule,
              output.checks(),
              output.collectors(id),
              tolerances,
              output.limits(),
              scaling
                  .map(
                      kind ->
                          new Case.Growth(
                              kind.equals("strong"), ranks.applyAsInt(point), fewestRanks))
                  .orElse(null)));
    }
    for (Limit limit : cases.get(0).limits()) {
      if (!limit.inherited() && ids.stream().noneMatch(limit.selector()::matchesCase)) {
        throw new InputException(
            limit.place()
                + ": \"case\" matches no case of this scenario, so nothing would be held to this limit. Its cases are "
                + Words.some(new TreeSet<>(ids), 5)
                + ".");
      }
    }
    return cases;
  }

  private Case.Schedule schedule() {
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
        falseAlarmRate());
  }

  private double falseAlarmRate() {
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
