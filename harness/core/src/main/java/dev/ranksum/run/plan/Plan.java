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
import dev.ranksum.scenario.Mistake;
import dev.ranksum.scenario.ScenarioLoader;
import dev.ranksum.scenario.Vocabulary;
import dev.ranksum.text.Suggestion;
import dev.ranksum.text.Words;
import dev.ranksum.vcs.Checkouts;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The cases that a run will launch, and what is wrong before it starts.
 *
 * @param all every case that was read, selected or not
 * @param chosen by the filters and tags
 * @param selected those of them that run: fewer in a shard, and where an IDE runs one test
 * @param elsewhere those of the chosen that run on the machines of the other shards
 */
public record Plan(
    RunOptions options,
    List<Case> all,
    List<Case> chosen,
    List<Case> selected,
    List<Case> elsewhere,
    List<Mistake> mistakes,
    List<String> warnings) {
  /** Reads and checks the scenarios. Nothing is launched. */
  public static Plan of(RunOptions options) {
    try {
      ScenarioLoader.Loaded loaded = load(options);
      List<Case> chosen = options.choose(loaded);
      List<Case> own = options.shard().map(shard -> Split.share(chosen, shard)).orElse(chosen);
      Set<CaseId> ownIds = own.stream().map(Case::id).collect(toSet());

      return new Plan(
          options,
          loaded.cases(),
          chosen,
          own,
          chosen.stream().filter(wanted -> !ownIds.contains(wanted.id())).toList(),
          loaded.mistakes(),
          Stream.of(
                  loaded.warnings().stream(),
                  options.warningsOn(loaded).stream(),
                  DoubtfulTimings.of(options.values().gating(), chosen))
              .flatMap(lines -> lines)
              .toList());
    } catch (InputException e) {
      return new Plan(
          options,
          List.of(),
          List.of(),
          List.of(),
          List.of(),
          List.of(new Mistake(null, Problem.badInput("project", e))),
          List.of());
    }
  }

  public List<Problem> problems() {
    return mistakes.stream().map(Mistake::problem).toList();
  }

  /** The plan for fewer cases, as when an IDE runs one test. */
  public Plan narrowedTo(List<Case> cases) {
    return new Plan(options, all, chosen, cases, elsewhere, mistakes, warnings);
  }

  /** The same plan, with warnings about how it was asked for. */
  public Plan warningAlso(List<String> more) {
    return new Plan(
        options,
        all,
        chosen,
        selected,
        elsewhere,
        mistakes,
        Stream.concat(more.stream(), warnings.stream()).toList());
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
    return options.isUnfiltered() && mistakes.isEmpty();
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
