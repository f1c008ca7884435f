package dev.ranksum.run.base;

import dev.ranksum.baseline.BaselineStore;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.model.spec.SuiteTest;
import dev.ranksum.run.plan.Plan;
import dev.ranksum.run.plan.RunOptions;
import dev.ranksum.run.plan.TestLister;
import dev.ranksum.scenario.Mistake;
import dev.ranksum.scenario.ScenarioLoader;
import dev.ranksum.scenario.template.BuildTemplate;
import dev.ranksum.text.Words;
import dev.ranksum.vcs.Checkouts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Another revision of the project, with its own scenarios, settings and baselines. */
public final class Base {
  private final Checkouts.Checkout checkout;
  private final Project project;
  private final Project today;
  private final Borrowing borrowing;
  private final Map<CaseId, Case> cases = new LinkedHashMap<>();
  private final Map<String, BuildTemplate> builds = new HashMap<>();
  private final RunOptions options;
  private final TestLister lister;
  private final List<String> optionalTags = new ArrayList<>();
  private final List<Mistake> mistakes = new ArrayList<>();

  /**
   * Reads its scenarios as those of a run were read. A mistake in them is no mistake of the run.
   */
  public Base(Checkouts.Checkout checkout, RunOptions options, TestLister lister) {
    this.options = options;
    this.lister = lister;
    this.checkout = checkout;
    project = new Project(checkout.root());
    today = options.project();
    borrowing = new Borrowing(today, project);
    List<Path> places =
        Stream.concat(Stream.of(today.scenarios()), options.places().stream())
            .distinct()
            .map(path -> project.root().resolve(today.root().relativize(path)).normalize())
            .filter(Files::exists)
            .toList();
    try {
      ScenarioLoader.Loaded loaded =
          ScenarioLoader.loadBase(
              project, today, places, options.values().overrides(), Plan.vocabulary());
      loaded.cases().forEach(theirs -> cases.put(theirs.id(), theirs));
      optionalTags.addAll(loaded.optionalTags());
      builds.putAll(loaded.builds());
      mistakes.addAll(loaded.mistakes());
    } catch (InputException e) {
      mistakes.add(new Mistake(null, Problem.badInput("project", e)));
    }
  }

  public Checkouts.Checkout checkout() {
    return checkout;
  }

  /** Its cases that the run's filters and tags choose. A suite counts as one. */
  public List<Case> selected() {
    return choose(cases.values().stream());
  }

  /** The same with the tests of the suites that today's plan has too. */
  public List<Case> selectedBeside(Plan plan) {
    Map<CaseId, Case> todays = new HashMap<>();
    plan.all().stream()
        .filter(ours -> ours.suite().isPresent())
        .forEach(ours -> ownScenario(ours).ifPresent(theirs -> todays.put(theirs.id(), ours)));
    return choose(
        cases.values().stream()
            .flatMap(
                theirs -> {
                  Case ours = todays.get(theirs.id());
                  return ours == null
                      ? Stream.of(theirs)
                      : testsBeside(ours).stream()
                          .flatMap(tests -> tests.values().stream())
                          .map(theirs.suite().orElseThrow().caseOf());
                }));
  }

  private List<Case> choose(Stream<Case> among) {
    return options.choose(
        new ScenarioLoader.Loaded(among.toList(), builds, optionalTags, mistakes, List.of()));
  }

  /** Its own case for one of today's: that of the same id, or else that of a former name. */
  public Optional<Case> own(Case wanted) {
    return ownScenario(wanted)
        .flatMap(
            theirs ->
                wanted.test().isEmpty()
                    ? Optional.of(theirs)
                    : testFor(wanted).map(theirs.suite().orElseThrow().caseOf()));
  }

  /** The same without a build: a suite is taken to have today's test. */
  public Optional<Case> ownUnbuilt(Case wanted) {
    return ownScenario(wanted)
        .map(
            theirs ->
                wanted
                    .test()
                    .flatMap(test -> theirs.suite().map(suite -> suite.caseOf().apply(test)))
                    .orElse(theirs));
  }

  private Optional<Case> ownScenario(Case wanted) {
    return wanted.ids().stream()
        .map(id -> cases.get(id.withoutTest()))
        .filter(Objects::nonNull)
        .filter(theirs -> theirs.suite().isPresent() == wanted.suite().isPresent())
        .findFirst();
  }

  /** Its tests, if today's case is one of a suite that has been listed. */
  public Optional<Map<String, SuiteTest>> testsBeside(Case wanted) {
    return wanted.test().flatMap(unused -> lister.testsOf(recipeFor(wanted, ownScenario(wanted))));
  }

  private Optional<SuiteTest> testFor(Case wanted) {
    return testsBeside(wanted).map(tests -> tests.get(wanted.test().orElseThrow().name()));
  }

  /**
   * Its own recipe for a case where it has one; else today's, on its sources. Each case in the list
   * borrows more than the one before. There is none for a test that it lacks.
   */
  public List<BaseCase> casesFor(Case wanted) throws IOException {
    Optional<Case> own = own(wanted).or(() -> ownScenario(wanted));
    Case theirs = recipeFor(wanted, own);
    if (wanted.test().isPresent()) {
      Optional<SuiteTest> test = testFor(wanted);
      if (test.isEmpty() && testsBeside(wanted).isPresent()) {
        return List.of();
      }
      theirs = test.isEmpty() ? theirs.wholeSuite() : theirs.running(test.get());
    }
    return borrowing.complete(
        theirs,
        wanted,
        own.isPresent() ? List.of() : List.of(wanted.file() + whyNotItsOwn(wanted)));
  }

  private Case recipeFor(Case wanted, Optional<Case> own) {
    if (own.isPresent()) {
      return using(own.get().measuredAs(wanted), own.get().preparation().uses(), wanted);
    }
    Case moved = wanted.builtFrom(project.root(), Files::exists);
    return using(
        moved,
        moved.preparation().uses().stream()
            .map(build -> ownBuild(build.name(), wanted).orElse(build))
            .toList(),
        wanted);
  }

  /**
   * As {@link #casesFor}, and then the same with its own collectors. Today's may look for output
   * that only today's program writes.
   */
  public List<BaseCase> allCasesFor(Case wanted) throws IOException {
    List<BaseCase> baseCases = casesFor(wanted);
    return Stream.concat(
            baseCases.stream(),
            own(wanted)
                .map(Case::collect)
                .filter(
                    theirs ->
                        !CollectorText.all(theirs).equals(CollectorText.all(wanted.collect())))
                .stream()
                .flatMap(theirs -> baseCases.stream().map(one -> one.readBy(theirs))))
        .toList();
  }

  /** Whether it is certain that the case was added after this revision. */
  public boolean predates(Case wanted) {
    return whyNotItsOwn(wanted).isEmpty()
        && (ownScenario(wanted).isEmpty()
            || (testsBeside(wanted).isPresent() && testFor(wanted).isEmpty()));
  }

  /** Today's settings say which builds are kept, so that older commits need not have the key. */
  private static Case using(Case theirs, List<Case.SharedBuild> builds, Case wanted) {
    List<String> kept =
        wanted.preparation().uses().stream()
            .filter(Case.SharedBuild::keep)
            .map(Case.SharedBuild::name)
            .toList();
    return theirs.with(
        theirs.site(),
        theirs.preparation().inputs(),
        builds.stream().map(build -> build.keeping(kept.contains(build.name()))).toList());
  }

  /** Empty where it has no such build, or one that needs an axis which today's case lacks. */
  private Optional<Case.SharedBuild> ownBuild(String name, Case wanted) {
    try {
      return Optional.ofNullable(builds.get(name))
          .map(build -> build.filledWith(wanted.id().axes(), wanted.file()));
    } catch (InputException otherAxes) {
      return Optional.empty();
    }
  }

  private String whyNotItsOwn(Case wanted) {
    return mistakes.stream()
        .filter(
            mistake -> mistake.file() == null || project.show(mistake.file()).equals(wanted.file()))
        .findFirst()
        .map(
            mistake ->
                " (its own cannot be read: " + Words.clause(mistake.problem().message()) + ")")
        .orElse("");
  }

  /** A case's baseline as this revision has it. */
  public Baseline baselineOf(Case wanted, String testbed, Baseline todays) {
    try {
      return new BaselineStore(project).load(own(wanted).orElse(wanted), testbed).baseline();
    } catch (InputException damaged) {
      // Without the base's baseline, no value counts as approved by this change.
      return todays;
    }
  }

  /** Whether a file is the work tree's, and not this revision's. */
  public boolean isTodays(Path file) {
    return borrowing.isTodays(file);
  }
}
