package dev.ranksum.run.review;

import static dev.ranksum.model.review.GateChange.Group.EDITED;
import static dev.ranksum.model.review.GateChange.Group.GONE;
import static dev.ranksum.model.review.GateChange.Group.LOOSENED;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.Defaults;
import dev.ranksum.model.Project;
import dev.ranksum.model.field.FieldComparer;
import dev.ranksum.model.metric.Counting;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.review.GateChange;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.model.spec.Program;
import dev.ranksum.run.base.Base;
import dev.ranksum.run.base.CollectorText;
import dev.ranksum.run.plan.Plan;
import dev.ranksum.run.plan.RunOptions;
import dev.ranksum.scenario.ScenarioLoader;
import dev.ranksum.text.Numbers;
import dev.ranksum.verdict.Criteria;
import dev.ranksum.verdict.Policy;
import dev.ranksum.verdict.Strictness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Compares the gates of a run's cases with those that a base gives the same run. */
final class GateReview {

  private final Plan plan;
  private final Base base;
  private final FieldComparer fields;
  private final BaseLauncher launcher;
  private final StoredLines.Shelf theirBaselines;
  private final StoredLines.Shelf ourBaselines;
  private final double rateBefore;
  private final double rateNow;
  private final Changes changes = new Changes();

  GateReview(Plan plan, BaseLauncher launcher, FieldComparer fields) throws IOException {
    this.plan = plan;
    this.launcher = launcher;
    base = launcher.base();
    this.fields = fields;
    rateBefore = Case.falseAlarmRateOf(base.selected());
    rateNow = Case.falseAlarmRateOf(plan.chosen());
    theirBaselines = new StoredLines.Shelf(new Project(base.checkout().root()));
    ourBaselines = new StoredLines.Shelf(plan.options().project());
  }

  List<GateChange> of(List<CaseResult> results) throws IOException {
    Map<String, CaseResult> byId =
        results.stream().collect(toMap(CaseResult::id, result -> result));
    for (Case ours : plan.selected()) {
      CaseResult result = byId.get(ours.id().toString());
      if (result != null) {
        compare(ours, result);
      }
    }
    // A scenario with a mistake has no cases, and fails the run anyway.
    if (plan.mistakes().isEmpty()) {
      tellGoneCases();
      tellOtherTestbeds(byId);
    }
    return changes.list();
  }

  /**
   * What {@code ranksum.yaml} gives the testbeds that this run does not use. Nothing is launched.
   */
  private void tellOtherTestbeds(Map<String, CaseResult> results) throws IOException {
    Project then = new Project(base.checkout().root());
    Path settings = plan.options().project().settingsFile();
    if (base.selected().isEmpty()
        || !Files.exists(then.settingsFile())
        || (Files.exists(settings) && Files.mismatch(settings, then.settingsFile()) < 0)) {
      return;
    }
    Set<CaseId> chosenHere =
        casesFor(plan.chosen()).stream().map(CaseId::withoutTest).collect(toSet());
    for (String testbed : new TreeSet<>(ScenarioLoader.testbeds(then))) {
      RunOptions options = plan.options().on(testbed);
      Base there = new Base(base.checkout(), options, plan);
      Map<CaseId, Case> todays = new HashMap<>();
      Plan.of(options)
          .chosen()
          .forEach(ours -> there.own(ours).ifPresent(theirs -> todays.put(theirs.id(), ours)));
      for (Case theirs : there.selected().stream().filter(this::isAmongPaths).toList()) {
        Changes.OfCase own = changes.of(theirs.id()).on(testbed);
        Case ours = todays.get(theirs.id());
        if (ours == null) {
          if (base.own(theirs).isEmpty() || chosenHere.contains(theirs.id())) {
            own.add(GONE, "the case");
          }
        } else {
          List<MetricResult> measured =
              Optional.ofNullable(results.get(ours.id().toString()))
                  .map(CaseResult::metrics)
                  .orElse(List.of());
          compareRules(
              theirs,
              ours,
              KnownMetric.of(
                  measured, StoredLines.NONE, ourBaselines.of(ours).orElse(StoredLines.NONE)),
              !measured.isEmpty(),
              own);
          if (base.own(ours)
                  .filter(
                      here ->
                          CollectorText.all(here.collect())
                              .equals(CollectorText.all(theirs.collect())))
                  .isEmpty()
              && !CollectorText.all(ours.collect())
                  .containsAll(CollectorText.all(theirs.collect()))) {
            own.add(EDITED, "other collectors");
          }
        }
      }
    }
  }

  private void compare(Case ours, CaseResult result) throws IOException {
    Changes.OfCase own = changes.of(ours.id());
    Optional<Case> theirs = base.own(ours);
    StoredLines before = theirBaselines.of(theirs.orElse(ours)).orElse(StoredLines.NONE);
    Optional<StoredLines> now = ourBaselines.of(ours);
    now.ifPresentOrElse(
        lines -> new BaselineChanges(before, lines, result.metrics(), own).tell(),
        () -> own.add(EDITED, "a baseline file cannot be read"));
    if (theirs.isPresent()) {
      compare(
          theirs.get(),
          ours,
          result,
          KnownMetric.of(result.metrics(), before, now.orElse(StoredLines.NONE)));
    } else if (!base.predates(ours)) {
      own.add(EDITED, "the base's scenario cannot be read, so its gates are unknown");
    }
  }

  private void compare(Case theirs, Case ours, CaseResult result, List<KnownMetric> metrics)
      throws IOException {
    Changes.OfCase own = changes.of(ours.id());
    compareRules(theirs, ours, metrics, !result.metrics().isEmpty(), own);
    new CollectorChanges(
            launcher, new ToleranceChanges(criteriaOf(theirs), criteriaOf(ours), own), own)
        .tell(theirs, ours, result);
    if (result.verdict() == Verdict.SKIPPED) {
      if (!launcher.missingFor(theirs).containsAll(launcher.missingFor(ours))) {
        own.add(GONE, "the case is skipped, since it now " + result.message());
      } else if (theirs.test().filter(test -> test.disabled().isEmpty()).isPresent()
          && ours.expected().equals(theirs.expected())
          && ours.expected().whySkipped(result.execution().testbed()).isEmpty()
          && launcher.read(ours, List.of()).isPresent()) {
        own.add(GONE, "the test passes on the base, and is skipped: " + result.message());
      }
    }
  }

  /** All that can be compared without a launch. */
  private void compareRules(
      Case theirs, Case ours, List<KnownMetric> metrics, boolean measured, Changes.OfCase own) {
    new ToleranceChanges(criteriaOf(theirs), criteriaOf(ours), own).tell(metrics, measured);
    new LimitChanges(theirs, ours, own).tell(metrics);
    if (gatesWallTime(theirs)
        && !gatesWallTime(ours)
        && theirs.collect().isEmpty() != ours.collect().isEmpty()) {
      own.add(
          GONE,
          MetricKey.TOTAL_TIME.toString(),
          "no longer gated, since the case has a collector. To keep the gate: tolerances: [{region: total, gate: true}]");
    }
    // A case that has not run may have timings that no baseline shows.
    boolean timed = !measured || metrics.stream().anyMatch(KnownMetric::isGatedTiming);
    new LaunchChanges(theirs, ours, own).tell(timed);
    if (timed && rateNow < rateBefore) {
      own.add(
          LOOSENED,
          "false-alarm rate "
              + Numbers.percent(rateBefore)
              + " % -> "
              + Numbers.percent(rateNow)
              + " %");
    }
  }

  /** A simulation's time is gated beside any collector. */
  private boolean gatesWallTime(Case wanted) {
    Strictness rules =
        new Policy(
                criteriaOf(wanted),
                MetricKey.TOTAL_TIME,
                Role.TIME,
                Counting.EXACT,
                Measure.TIME.definition(""))
            .strictness();
    return wanted.program() instanceof Program.Simulated
        || rules.gate().orElse(rules.named() || wanted.collect().isEmpty());
  }

  private Criteria criteriaOf(Case wanted) {
    return new Criteria(
        wanted.id().toString(),
        wanted.tolerances(),
        EnumSet.allOf(Kind.class),
        fields,
        Defaults.FALSE_ALARM_RATE);
  }

  /** A case is also gone if it has lost the tag that this run selects. */
  private void tellGoneCases() {
    Set<CaseId> chosen = casesFor(plan.chosen());
    Set<CaseId> defined = casesFor(plan.all());
    Set<String> scenarios =
        plan.all().stream()
            .flatMap(
                ours -> Stream.concat(Stream.of(ours.id().scenario()), ours.formerNames().stream()))
            .collect(toSet());
    for (Case theirs : base.selectedBeside(plan)) {
      if (!chosen.contains(theirs.id()) && isAmongPaths(theirs)) {
        changes
            .of(theirs.id())
            .add(
                GONE,
                defined.contains(theirs.id())
                    ? "the case is no longer among those that this run chooses"
                    : scenarios.contains(theirs.id().scenario())
                        ? "the case"
                        : "the scenario "
                            + theirs.id().scenario()
                            + "; if it was renamed, give the new one \"was: "
                            + theirs.id().scenario()
                            + "\"");
      }
    }
  }

  private Set<CaseId> casesFor(List<Case> ours) {
    return ours.stream().flatMap(one -> base.own(one).stream()).map(Case::id).collect(toSet());
  }

  private boolean isAmongPaths(Case theirs) {
    Path file = plan.options().project().root().resolve(theirs.file());
    return plan.options().paths().isEmpty()
        || plan.options().paths().stream()
            .anyMatch(path -> file.startsWith(path.toAbsolutePath().normalize()));
  }
}
