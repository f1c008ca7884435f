package dev.ranksum.scenario;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.model.Defaults;
import dev.ranksum.model.InputException;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.model.spec.LateText;
import dev.ranksum.model.spec.Limit;
import dev.ranksum.model.spec.Prediction;
import dev.ranksum.model.spec.Program;
import dev.ranksum.model.spec.Suite;
import dev.ranksum.scenario.growth.PredictReader;
import dev.ranksum.scenario.locate.Names;
import dev.ranksum.scenario.yaml.Durations;
import dev.ranksum.scenario.yaml.Layers;
import dev.ranksum.scenario.yaml.Mapping;
import dev.ranksum.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** One scenario file, with what it inherits. */
final class Scenario {

  private final Mapping own;
  private final Layers layers;
  private final Names names;
  private final String file;
  private final Matrix matrix;
  private final ScenarioLoader.Context context;
  private final Map<CaseId, Prediction> predictions = new HashMap<>();

  Scenario(Path path, ScenarioLoader.Context context) {
    this.context = context;
    file = context.project().show(path);
    own = Mapping.read(path, file);
    own.allowOnly(Keys.SCENARIO);
    layers = new Layers(own, context.settings().inherited());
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
    Set<String> ids = new HashSet<>();
    List<Case> cases = new ArrayList<>();
    Optional<String> scaling = layers.having("scaling").oneOf("scaling", List.of("strong", "weak"));
    List<Matrix.Point> points = new ArrayList<>(matrix.points());
    points.removeIf(point -> Exemptions.excludes(layers, point));
    if (points.isEmpty()) {
      throw layers
          .having("exclude")
          .error(
              "exclude",
              "\"exclude\" leaves the scenario no case. To skip it whole, use \"skip_if\".");
    }
    CommonSettings common = CommonSettings.of(layers);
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
    predictions.putAll(
        PredictReader.read(
            layers, points.stream().map(point -> new CaseId(name(), point.axes())).toList()));
    int fewestRanks = ranks.applyAsInt(points.get(0));
    for (Matrix.Point point : points) {
      CaseId id = new CaseId(name(), point.axes());
      if (!ids.add(id.toString())) {
        throw own.error(
            "matrix", "two points of the matrix are both called " + id + ". Change a value.");
      }
      Case.Growth growth =
          scaling
              .map(
                  kind ->
                      new Case.Growth(kind.equals("strong"), ranks.applyAsInt(point), fewestRanks))
              .orElse(null);
      cases.add(caseAt(common, point, growth));
    }
    if (cases.get(0).awaitsListing()) {
      return cases;
    }
    for (String key : List.of("tests", "count_up_to")) {
      if (own.has(key)) {
        throw own.unknownKey(
            key,
            "\""
                + key
                + "\" is for a suite. Launch the scenario with ctest or pytest, or remove it.");
      }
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

  private Case caseAt(CommonSettings common, Matrix.Point point, Case.@Nullable Growth growth) {
    CaseId id = new CaseId(name(), point.axes());
    CaseReader reader = new CaseReader(common.layers(), point, context);
    Case.Site site = reader.site();
    Program program = reader.program();
    LateText after = reader.after();
    OutputReader output = reader.output();
    output.requireAxesOfTolerances(id);
    return new Case(
        id,
        names.former(),
        file,
        common.description(),
        common.tags(),
        site,
        context.overrides().testbed(),
        reader.preparation(file),
        program,
        after,
        common.schedule(),
        output.checks(),
        output.collectors(id),
        common.tolerances(),
        output.limits(),
        growth,
        Optional.ofNullable(predictions.get(id)),
        Exemptions.expected(common.layers(), point),
        SuiteReader.runnerOf(layers)
            .map(runner -> suite(runner, program.text(), common.layers(), point, growth)));
  }

  private Suite suite(
      String runner,
      LateText arguments,
      Layers settings,
      Matrix.Point point,
      Case.@Nullable Growth growth) {
    TestSettings tests = TestSettings.of(own);
    Map<List<Mapping>, Case> read = new ConcurrentHashMap<>();
    if (settings.own().size() == 1) {
      // A mistake in an entry is told before anything is built.
      tests.entries().stream()
          .map(List::of)
          .forEach(entry -> read.put(entry, withEntries(entry, point, growth)));
    }
    return new Suite(
        runner,
        arguments,
        Durations.read(settings.having("count_up_to"), "count_up_to").orElse(Defaults.COUNT_UP_TO),
        test ->
            read.computeIfAbsent(tests.of(test), entries -> withEntries(entries, point, growth))
                .running(test),
        tests::idleAmong,
        Optional.empty());
  }

  private Case withEntries(
      List<Mapping> entries, Matrix.Point point, Case.@Nullable Growth growth) {
    return caseAt(CommonSettings.of(layers.beneath(entries)), point, growth);
  }
}
