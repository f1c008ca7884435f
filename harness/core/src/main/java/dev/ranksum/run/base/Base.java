package dev.ranksum.run.base;

import dev.ranksum.baseline.BaselineStore;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.run.plan.Plan;
import dev.ranksum.run.plan.RunOptions;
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
  private final List<Case> selected = new ArrayList<>();
  private final List<Mistake> mistakes = new ArrayList<>();

  /**
   * Reads its scenarios as those of a run were read. A mistake in them is no mistake of the run.
   */
  public Base(Checkouts.Checkout checkout, RunOptions options) {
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
      selected.addAll(options.choose(loaded));
      builds.putAll(loaded.builds());
      mistakes.addAll(loaded.mistakes());
    } catch (InputException e) {
      mistakes.add(new Mistake(null, Problem.badInput("project", e)));
    }
  }

  public Checkouts.Checkout checkout() {
    return checkout;
  }

  /** Its cases that the run's filters and tags choose. */
  public List<Case> selected() {
    return selected;
  }

  /** Its own case for one of today's: that of the same id, or else that of a former name. */
  public Optional<Case> own(Case wanted) {
    return wanted.ids().stream().map(cases::get).filter(Objects::nonNull).findFirst();
  }

  /**
   * Its own recipe for a case where it has one; else today's, on its sources. Each case in the list
   * borrows more than the one before.
   */
  public List<BaseCase> casesFor(Case wanted) throws IOException {
    Optional<Case> own = own(wanted);
    if (own.isPresent()) {
      return borrowing.complete(
          using(own.get().measuredAs(wanted), own.get().preparation().uses(), wanted),
          wanted,
          List.of());
    }
    Case moved = wanted.builtFrom(project.root(), Files::exists);
    List<Case.SharedBuild> uses =
        moved.preparation().uses().stream()
            .map(build -> ownBuild(build.name(), wanted).orElse(build))
            .toList();
    return borrowing.complete(
        using(moved, uses, wanted), wanted, List.of(wanted.file() + whyNotItsOwn(wanted)));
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
    return own(wanted).isEmpty() && whyNotItsOwn(wanted).isEmpty();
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
