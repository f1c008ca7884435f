package dev.ranksum.run.plan;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.baseline.BaselineStore;
import dev.ranksum.collect.Formats;
import dev.ranksum.launch.runtimes.Runtimes;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.model.spec.SuiteTest;
import dev.ranksum.scenario.Mistake;
import dev.ranksum.scenario.ScenarioLoader;
import dev.ranksum.scenario.Vocabulary;
import dev.ranksum.text.Suggestion;
import dev.ranksum.text.Words;
import dev.ranksum.vcs.Checkouts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The cases that a run will launch, and what is wrong before it starts.
 *
 * @param chosen by the filters and tags. Until it is listed, a suite is among them if any of its
 *     tests may be
 * @param selected those of them that run: fewer in a shard, and where an IDE runs one test
 * @param elsewhere those of the chosen that run on the machines of the other shards
 * @param listed the tests of each suite that has been listed
 * @param asked whether an IDE asks for a case
 */
public record Plan(
    RunOptions options,
    ScenarioLoader.Loaded loaded,
    List<Case> chosen,
    List<Case> selected,
    List<Case> elsewhere,
    Map<CaseId, Map<String, SuiteTest>> listed,
    Predicate<Case> asked)
    implements TestLister {
  /** Reads and checks the scenarios. Nothing is built or launched. */
  public static Plan of(RunOptions options) {
    ScenarioLoader.Loaded loaded;
    try {
      loaded = load(options);
    } catch (InputException e) {
      loaded =
          new ScenarioLoader.Loaded(
              List.of(),
              Map.of(),
              List.of(),
              List.of(new Mistake(null, Problem.badInput("project", e))),
              List.of());
    }
    return of(options, loaded, Map.of(), any -> true);
  }

  private static Plan of(
      RunOptions options,
      ScenarioLoader.Loaded loaded,
      Map<CaseId, Map<String, SuiteTest>> listed,
      Predicate<Case> asked) {
    Set<CaseId> named = options.choose(loaded).stream().map(Case::id).collect(toSet());
    List<Case> chosen =
        loaded.cases().stream()
            .filter(
                wanted ->
                    named.contains(wanted.id())
                        || SuiteChoice.mayChooseTests(options, wanted, loaded.cases()))
            .toList();
    Predicate<Case> own =
        options.shard().map(shard -> Split.share(chosen, shard)).orElse(any -> true);
    return new Plan(
        options,
        loaded,
        chosen,
        chosen.stream().filter(own.and(asked)).toList(),
        chosen.stream().filter(own.negate()).toList(),
        listed,
        asked);
  }

  /**
   * The plan with a case for each test of its suites. One whose tests cannot be listed stays as it
   * is.
   */
  public Plan listedBy(TestLister lister) {
    Map<CaseId, Map<String, SuiteTest>> tests = new LinkedHashMap<>();
    List<String> idle = new ArrayList<>();
    for (Case suite : selected.stream().filter(Case::awaitsListing).toList()) {
      lister
          .testsOf(suite)
          .ifPresent(
              found -> {
                tests.put(suite.id(), found);
                idle.addAll(suite.suite().orElseThrow().idleSettings().apply(found.values()));
              });
    }
    if (tests.isEmpty()) {
      return this;
    }
    List<Case> cases =
        all().stream()
            .flatMap(
                wanted ->
                    tests.containsKey(wanted.id())
                        ? tests.get(wanted.id()).values().stream()
                            .map(wanted.suite().orElseThrow().caseOf())
                        : Stream.of(wanted))
            .toList();
    return of(
        options, loaded.with(cases, List.of(), idle.stream().distinct().toList()), tests, asked);
  }

  /** Today's tests, for a revision that is not to be built. */
  @Override
  public Optional<Map<String, SuiteTest>> testsOf(Case suite) {
    return Optional.ofNullable(listed.get(suite.id().withoutTest()));
  }

  /** Every case that was read, selected or not. */
  public List<Case> all() {
    return loaded.cases();
  }

  public List<Mistake> mistakes() {
    return loaded.mistakes();
  }

  public List<Problem> problems() {
    return mistakes().stream().map(Mistake::problem).toList();
  }

  /** A filter that matches nothing may be meant for tests that are not listed. */
  public List<String> warnings() {
    return Stream.of(
            loaded.warnings().stream(),
            chosen.stream().anyMatch(Case::awaitsListing)
                ? Stream.<String>empty()
                : options.warningsOn(loaded).stream(),
            DoubtfulTimings.of(options.values().gating(), chosen))
        .flatMap(lines -> lines)
        .toList();
  }

  /** The plan for fewer cases, as when an IDE runs one test. */
  public Plan narrowedTo(Predicate<Case> fewer) {
    return new Plan(
        options,
        loaded,
        chosen,
        selected.stream().filter(fewer).toList(),
        elsewhere,
        listed,
        fewer);
  }

  /** The same plan, with what else is wrong with it. */
  public Plan with(List<Mistake> mistakes, List<String> warnings) {
    return new Plan(
        options,
        loaded.with(all(), mistakes, warnings),
        chosen,
        selected,
        elsewhere,
        listed,
        asked);
  }

  /** The cases that run here or elsewhere. */
  public List<Case> ofAllShards() {
    return Stream.concat(selected.stream(), elsewhere.stream()).toList();
  }

  /** Whether the run has cases, and other shards have them all. */
  public boolean isEmptyShard() {
    return !chosen.isEmpty() && elsewhere.size() == chosen.size();
  }

  /** Whether every case of the project is known. */
  public boolean coversProject() {
    return options.isUnfiltered() && mistakes().isEmpty();
  }

  private static ScenarioLoader.Loaded load(RunOptions options) {
    Project project = options.project();
    String runtime = options.values().overrides().runtime();
    String testbed = options.values().overrides().testbed();
    if (runtime != null && !Runtimes.names().contains(runtime)) {
      throw new InputException(
          "unknown runtime "
              + Words.quoted(runtime)
              + ". "
              + Suggestion.among(runtime, Runtimes.names()));
    }
    if (testbed != null) {
      BaselineStore.requireTestbedName(testbed);
    }
    options.against().ifPresent(name -> Checkouts.check(project, name));
    return ScenarioLoader.load(
        project, options.places(), options.values().overrides(), vocabulary());
  }

  public static Vocabulary vocabulary() {
    return Formats.vocabulary(Runtimes.names());
  }
}
