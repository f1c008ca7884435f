package dev.ranksum.run.review;

import static dev.ranksum.model.review.GateChange.Group.GONE;
import static dev.ranksum.model.review.GateChange.Group.LOOSENED;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.Defaults;
import dev.ranksum.model.Project;
import dev.ranksum.model.field.FieldComparer;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.review.GateChange;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.run.base.Base;
import dev.ranksum.run.plan.Plan;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import dev.ranksum.verdict.Criteria;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Compares the gates of a run's cases with those that a base gives the same run. */
final class GateReview {
  private static final Lines NO_LINES = new Lines(Map.of(), List.of());

  private final Plan plan;
  private final Base base;
  private final FieldComparer fields;
  private final Lines.Shelf theirBaselines;
  private final Lines.Shelf ourBaselines;
  private final Changes changes = new Changes();

  GateReview(Plan plan, Base base, FieldComparer fields) throws IOException {
    this.plan = plan;
    this.base = base;
    this.fields = fields;
    theirBaselines = new Lines.Shelf(new Project(base.checkout().root()));
    ourBaselines = new Lines.Shelf(plan.options().project());
  }

  List<GateChange> of(List<CaseResult> results) {
    Map<String, CaseResult> byId =
        results.stream().collect(toMap(CaseResult::id, result -> result));
    for (Case ours : plan.selected()) {
      Optional.ofNullable(byId.get(ours.id().toString()))
          .ifPresent(result -> compare(ours, result));
    }
    // A scenario with a mistake has no cases, and fails the run anyway.
    if (plan.mistakes().isEmpty()) {
      tellGoneCases();
    }
    return changes.list();
  }

  private void compare(Case ours, CaseResult result) {
    Changes.OfCase own = changes.of(ours.id());
    Optional<Case> theirs = base.own(ours);
    Lines before = theirBaselines.of(theirs.orElse(ours)).orElse(NO_LINES);
    Optional<Lines> now = ourBaselines.of(ours);
    now.ifPresent(lines -> new BaselineChanges(before, lines, own).tell());
    if (theirs.isEmpty()) {
      return;
    }
    List<Known> metrics = Known.of(result.metrics(), before, now.orElse(NO_LINES));
    ToleranceChanges tolerances =
        new ToleranceChanges(criteriaOf(theirs.get()), criteriaOf(ours), own);
    if (!theirs.get().tolerances().isEmpty() || !ours.tolerances().isEmpty()) {
      metrics.forEach(tolerances::tell);
    }
    new LimitChanges(theirs.get(), ours, own).tell(metrics);
    new CollectorChanges(own).tell(theirs.get().collect(), ours.collect());
    tellChecks(theirs.get(), ours, own);
    if (metrics.stream().anyMatch(Known::isGatedTiming)) {
      tellSchedule(theirs.get().schedule(), ours.schedule(), own);
    }
    List<String> needs =
        ours.preparation().requires().stream()
            .filter(tool -> !theirs.get().preparation().requires().contains(tool))
            .toList();
    if (result.verdict() == Verdict.SKIPPED && !needs.isEmpty()) {
      own.add(GONE, "the case now requires " + String.join(", ", needs) + ", and is skipped");
    }
  }

  private Criteria criteriaOf(Case wanted) {
    return new Criteria(
        wanted.id().toString(),
        wanted.tolerances(),
        EnumSet.allOf(Kind.class),
        fields,
        Defaults.FALSE_ALARM_RATE);
  }

  private static void tellChecks(Case theirs, Case ours, Changes.OfCase own) {
    Set<String> kept = ours.checks().stream().map(GateReview::words).collect(toSet());
    theirs.checks().stream()
        .map(GateReview::words)
        .filter(check -> !kept.contains(check))
        .forEach(check -> own.add(GONE, check));
    if (theirs.scaling() != null && ours.scaling() == null) {
      own.add(GONE, "the scaling study");
    }
  }

  private static String words(Case.Check check) {
    return "the check "
        + Words.of(check.expectation())
        + ": "
        + Words.quoted(check.text())
        + check.files().map(files -> " in " + files.text()).orElse("");
  }

  /** Each of these makes a slowdown harder to see. */
  private static void tellSchedule(Case.Schedule was, Case.Schedule is, Changes.OfCase own) {
    if (is.max() < was.max()) {
      own.add(LOOSENED, "at most " + was.max() + " -> " + Words.count(is.max(), "repetition"));
    }
    Duration budget = is.budget();
    Duration old = was.budget();
    if (budget != null && (old == null || budget.compareTo(old) < 0)) {
      own.add(
          LOOSENED, "budget " + (old == null ? "none" : seconds(old)) + " -> " + seconds(budget));
    }
    if (is.falseAlarmRate() < was.falseAlarmRate()) {
      own.add(
          LOOSENED,
          "false-alarm rate "
              + Numbers.percent(was.falseAlarmRate())
              + " % -> "
              + Numbers.percent(is.falseAlarmRate())
              + " %");
    }
  }

  private static String seconds(Duration time) {
    return Numbers.quantity(time.toMillis() / 1e3, Unit.SECONDS);
  }

  /** A case also leaves the run by losing the tag that chooses it. */
  private void tellGoneCases() {
    Set<CaseId> chosen = counterpartsOf(plan.chosen());
    Set<CaseId> defined = counterpartsOf(plan.all());
    Set<String> scenarios =
        plan.all().stream()
            .flatMap(
                ours -> Stream.concat(Stream.of(ours.id().scenario()), ours.formerNames().stream()))
            .collect(toSet());
    for (Case theirs : base.selected()) {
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

  private Set<CaseId> counterpartsOf(List<Case> ours) {
    return ours.stream().flatMap(one -> base.own(one).stream()).map(Case::id).collect(toSet());
  }

  private boolean isAmongPaths(Case theirs) {
    Path file = plan.options().project().root().resolve(theirs.file());
    return plan.options().paths().isEmpty()
        || plan.options().paths().stream()
            .anyMatch(path -> file.startsWith(path.toAbsolutePath().normalize()));
  }
}
