package dev.ranksum.run.review;

import static dev.ranksum.model.review.GateChange.Group.EDITED;
import static dev.ranksum.model.review.GateChange.Group.GONE;
import static dev.ranksum.model.review.GateChange.Group.LOOSENED;

import dev.ranksum.explain.growth.SizeWords;
import dev.ranksum.model.Defaults;
import dev.ranksum.model.baseline.Provenance;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Expected;
import dev.ranksum.model.spec.Prediction;
import dev.ranksum.model.spec.Suite;
import dev.ranksum.model.spec.SuiteTest;
import dev.ranksum.run.base.Recipe;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Where today's launch of a case can pass though the base's would fail. */
record LaunchChanges(Case before, Case now, Changes.OfCase changes) {
  void tell(boolean gatesTimings) {
    Provenance was = Recipe.written(before);
    Provenance is = Recipe.written(now);
    before
        .test()
        .ifPresentOrElse(
            test -> tellTest(test, now.test().orElseThrow()), () -> tellCommand(was, is));
    tellExpected(before.expected(), now.expected());
    String after = part(was, "after");
    if (!after.isEmpty() && now.after() == null) {
      changes.add(GONE, "the step after: " + Words.quoted(after));
    } else if (!after.isEmpty()) {
      tellScript(
          "the step after ", ScriptChange.ofCheck(after), ScriptChange.ofCheck(part(is, "after")));
    }
    before.checks().stream()
        .filter(old -> now.checks().stream().noneMatch(check -> implies(check, old)))
        .forEach(old -> changes.add(GONE, words(old)));
    tellScaling();
    before.prediction().ifPresent(this::tellPrediction);
    tellSchedule(before.schedule(), now.schedule(), gatesTimings);
  }

  /**
   * Any edit of a test may ask less of the program, as a wider tolerance among its arguments does.
   */
  private void tellTest(SuiteTest was, SuiteTest is) {
    if (!was.criterion().equals(is.criterion())) {
      changes.add(EDITED, "the test has another criterion");
    }
    if (!was.command()
        .shown(before.preparation().anywhere())
        .equals(is.command().shown(now.preparation().anywhere()))) {
      changes.add(EDITED, "the test has another command, folder or environment");
    }
  }

  private void tellExpected(Expected was, Expected is) {
    if (was.exitCode() != is.exitCode()) {
      changes.add(EDITED, "exit_code " + was.exitCode() + " -> " + is.exitCode());
    }
    if (is.retries() > was.retries()) {
      changes.add(LOOSENED, "retries " + was.retries() + " -> " + is.retries());
    }
    tellExemptions("skip_if", was.skipIf(), is.skipIf());
    tellExemptions("known_failure", was.knownFailure(), is.knownFailure());
  }

  private void tellExemptions(
      String key, List<Expected.Exemption> was, List<Expected.Exemption> is) {
    is.stream()
        .filter(
            added ->
                was.stream()
                    .noneMatch(
                        old -> old.testbeds().isEmpty() || old.testbeds().equals(added.testbeds())))
        .forEach(added -> changes.add(GONE, "the case is under " + key + ": " + added.reason()));
  }

  /** Where collectors read one program's output, its metrics show that it still runs. */
  private void tellCommand(Provenance was, Provenance is) {
    boolean collects = !now.collect().isEmpty();
    ScriptChange old = ScriptChange.ofLaunch(part(was, "command"));
    ScriptChange command = ScriptChange.ofLaunch(part(is, "command"));
    tellScript(
        "the command ", collects && old.isOneProgram() ? ScriptChange.ofLaunch("") : old, command);
    if (before.checks().stream()
            .anyMatch(
                check -> check.expectation() == Case.Expectation.ABSENT && check.files().isEmpty())
        && command.diversions() > old.diversions()) {
      changes.add(
          EDITED,
          "the command sends more of its output elsewhere, where the check \"absent\" cannot see it");
    }
    if (!collects && !Objects.equals(before.program().launcher(), now.program().launcher())) {
      changes.add(EDITED, "another launcher, and no collector shows that it runs the program");
    }
  }

  private void tellScript(String name, ScriptChange was, ScriptChange is) {
    Provenance old = Recipe.written(before);
    Provenance today = Recipe.written(now);
    was.to(is).ifPresent(how -> changes.add(EDITED, name + how));
    was.variables().stream()
        .sorted()
        .filter(variable -> !part(old, "env " + variable).equals(part(today, "env " + variable)))
        .forEach(
            variable ->
                changes.add(
                    EDITED, name + "depends on $" + variable + ", which has another value"));
  }

  private static String part(Provenance recipe, String name) {
    return recipe.parts().getOrDefault(name, "");
  }

  /** A further alternative only adds to what must be absent. */
  private static boolean implies(Case.Check check, Case.Check old) {
    return check.expectation() == old.expectation()
        && check.files().equals(old.files())
        && (check.text().equals(old.text())
            || (old.expectation() == Case.Expectation.ABSENT
                && check.text().startsWith(old.text() + "|")));
  }

  private static String words(Case.Check check) {
    return "the check "
        + Words.of(check.expectation())
        + ": "
        + Words.quoted(check.text())
        + check.files().map(files -> " in " + files.text()).orElse("");
  }

  private void tellScaling() {
    Case.Growth was = before.scaling();
    Case.Growth is = now.scaling();
    if (was != null && is == null) {
      changes.add(GONE, "the scaling study");
    } else if (was != null && !was.equals(is)) {
      changes.add(EDITED, "the scaling study has another kind, or starts at other ranks");
    }
  }

  private void tellPrediction(Prediction was) {
    for (String axis : was.axes()) {
      double old = was.target().get(was.axes().indexOf(axis));
      Optional<Double> target =
          now.prediction()
              .filter(is -> is.axes().contains(axis))
              .map(is -> is.target().get(is.axes().indexOf(axis)));
      String words = "predict " + axis + " " + SizeWords.number(old);
      if (target.isEmpty()) {
        changes.add(LOOSENED, words + " -> none");
      } else if (target.get() < old) {
        changes.add(LOOSENED, words + " -> " + SizeWords.number(target.get()));
      }
    }
  }

  private void tellSchedule(Case.Schedule was, Case.Schedule is, boolean gatesTimings) {
    if (now.timeout().compareTo(before.timeout()) > 0) {
      changes.add(
          LOOSENED, "timeout " + seconds(before.timeout()) + " -> " + seconds(now.timeout()));
    }
    if (countUpTo(now).compareTo(countUpTo(before)) < 0) {
      changes.add(
          LOOSENED, "count_up_to " + seconds(countUpTo(before)) + " -> " + seconds(countUpTo(now)));
    }
    // Without timings, the first few repetitions show whether counts and answers repeat.
    int most = gatesTimings ? was.max() : Math.min(was.min(), Defaults.UNTIMED_REPETITIONS);
    int left = gatesTimings ? is.max() : is.min();
    if (left < most) {
      changes.add(LOOSENED, "at most " + most + " -> " + Words.count(left, "repetition"));
    }
    Duration budget = is.budget();
    Duration old = was.budget();
    if (gatesTimings && budget != null && (old == null || budget.compareTo(old) < 0)) {
      changes.add(
          LOOSENED, "budget " + (old == null ? "none" : seconds(old)) + " -> " + seconds(budget));
    }
  }

  private static String seconds(Duration time) {
    return Numbers.quantity(time.toMillis() / 1e3, Unit.SECONDS);
  }

  private static Duration countUpTo(Case wanted) {
    return wanted.suite().map(Suite::countUpTo).orElse(Duration.ZERO);
  }
}
