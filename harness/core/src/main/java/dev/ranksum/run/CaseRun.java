package dev.ranksum.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.ranksum.baseline.BaselineStore;
import dev.ranksum.experiment.side.BuiltSide;
import dev.ranksum.experiment.side.CaseLog;
import dev.ranksum.experiment.side.Side;
import dev.ranksum.experiment.side.SideFactory;
import dev.ranksum.experiment.side.SurveyedSide;
import dev.ranksum.files.Trees;
import dev.ranksum.launch.Machine;
import dev.ranksum.launch.runtimes.Runtimes;
import dev.ranksum.model.Bug;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.Defaults;
import dev.ranksum.model.InputException;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Execution;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.spec.Case;
import dev.ranksum.profile.reduce.Samples;
import dev.ranksum.run.plan.RunOptions;
import dev.ranksum.run.publish.RunFolder;
import dev.ranksum.text.FileName;
import dev.ranksum.text.Words;
import dev.ranksum.vcs.Checkouts;
import dev.ranksum.vcs.Fingerprints;
import dev.ranksum.verdict.AcrossRanks;
import dev.ranksum.verdict.CaseVerdict;
import dev.ranksum.verdict.Criteria;
import dev.ranksum.verdict.Scaling;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One case, from an empty folder to its verdict. */
final class CaseRun {

  /** What the cases of one run share. */
  record Shared(
      RunOptions options,
      RunFolder folder,
      Runtimes runtimes,
      SideFactory sides,
      BaselineStore store,
      Map<String, List<String>> testbedsByCase,
      AcrossRanks acrossRanks,
      Scaling scaling,
      Checkouts revisions,
      Checkouts.@Nullable Checkout against,
      Fingerprints fingerprints,
      double falseAlarmRate,
      Observer observer,
      Ledger ledger) {}

  private final Case wanted;
  private final String id;
  private final Shared shared;
  private final CaseLog log;
  private final Path scratch;
  private final long started = System.nanoTime();

  private final Map<String, String> tools = new HashMap<>();
  private @Nullable String testbed;
  private @Nullable String command;
  private @Nullable String inputs;
  private List<Integer> disturbed = List.of();
  private final List<String> warnings = new ArrayList<>();
  private final List<Problem> problems = new ArrayList<>();
  private double seconds;

  /** What is left to do once the cases before this one are concluded. */
  private Supplier<CaseResult> conclusion = () -> unmeasured(Verdict.FAILED, "it did not run");

  CaseRun(Case wanted, Shared shared) {
    this.wanted = wanted;
    this.shared = shared;
    id = wanted.id().toString();
    log = new CaseLog(shared.folder().path(), id);
    scratch = shared.folder().scratch().resolve("cases").resolve(FileName.of(id));
  }

  /** Builds, launches and judges. Other cases may do the same meanwhile. */
  CaseRun measure() {
    try {
      // A run that is resumed finds what the one before left.
      Trees.delete(scratch);
      try (Side side = shared.sides().open(wanted, scratch, log)) {
        conclusion = runIn(side.survey());
      }
      Trees.discard(scratch);
    } catch (CaseFailure e) {
      fail(e.getMessage());
    } catch (InputException e) {
      problems.add(Problem.badInput(id, e));
      fail(e.getMessage());
    } catch (IOException e) {
      fail("cannot use " + Words.cause(e));
    } catch (UncheckedIOException e) {
      fail("cannot use " + Words.cause(requireNonNull(e.getCause())));
    } catch (RuntimeException e) {
      fail(Bug.describe(e));
    }
    seconds = Math.round((System.nanoTime() - started) / 1e6) / 1e3;
    return this;
  }

  /** The verdict. Cases are concluded in their order, since one can be held to another. */
  CaseResult conclude() {
    shared.ledger().problems.addAll(problems);
    warnings.forEach(warning -> shared.ledger().warnings.add(id + ": " + warning));
    return conclusion.get();
  }

  private void fail(String message) {
    conclusion = () -> unmeasured(Verdict.FAILED, message);
  }

  private Supplier<CaseResult> runIn(SurveyedSide side) throws IOException {
    Machine machine = side.machine();
    if (!machine.missing().isEmpty()) {
      String where =
          wanted.site().runtime().equals(Defaults.RUNTIME)
              ? "on the PATH"
              : "in the " + wanted.site().runtime() + " runtime";
      return () ->
          unmeasured(
              Verdict.SKIPPED,
              "needs "
                  + machine.missing().stream().distinct().collect(joining(", "))
                  + ", not found "
                  + where);
    }
    settleOn(machine, side);
    BuiltSide own = side.build(what -> shared.observer().working(id, what));
    command = own.command();
    Criteria criteria =
        new Criteria(
            id, wanted.tolerances(), shared.options().gating().kinds(), shared.falseAlarmRate());
    Trial trial = new Trial(own, log, shared, criteria, scratch);
    String name;
    BaselineStore.Loaded baseline;
    List<MetricResult> metrics;
    try (trial) {
      name = settleOn(trial.occupy(), side);
      baseline = shared.store().load(id, name);
      metrics = trial.judge(baseline);
    } finally {
      own.logLastLaunch();
      warnings.addAll(trial.warnings());
    }
    Samples samples = trial.samples();
    disturbed = trial.disturbed();
    // Outside git, a source tree may be a folder of any size.
    if ((shared.ledger().hasCommit() || !wanted.needsSource())
        && metrics.stream()
            .anyMatch(
                metric ->
                    metric.detail().gatedByScenario()
                        && metric.definition().kind() == Kind.TIMED)) {
      inputs = shared.fingerprints().of(wanted);
    }
    warnings.addAll(samples.notes());
    List<MetricKey> ungated =
        metrics.stream().filter(MetricResult::lostItsGate).map(MetricResult::key).toList();
    if (!ungated.isEmpty()) {
      warnings.add(
          "no longer gated: "
              + Words.some(ungated, 5)
              + ". Name it in a tolerance to gate it again, or approve.");
    }
    Measured measured = samples.measured();
    return () ->
        withOtherTestbeds(
                CaseVerdict.of(
                    shared.acrossRanks().check(wanted.id(), measured, metrics, criteria)),
                name)
            .toResult(id, measured.repetitions(), execution(), baseline.files());
  }

  /** Notes the machine's tools, and returns its testbed. */
  private String settleOn(Machine machine, SurveyedSide side) {
    tools.putAll(machine.tools());
    tools.putAll(side.runtimeTools());
    testbed = requireNonNullElse(wanted.testbed(), machine.testbed(wanted.site().runtime()));
    return testbed;
  }

  /** When CI gets another kind of runner, its timings lose their gate. That must be said. */
  private CaseVerdict withOtherTestbeds(CaseVerdict verdict, String own) {
    List<String> others = shared.testbedsByCase().getOrDefault(FileName.of(id), List.of());
    if (others.isEmpty()
        || others.contains(own)
        || !verdict.message().endsWith("no baseline yet")) {
      return verdict;
    }
    return new CaseVerdict(
        verdict.verdict(),
        verdict.message()
            + " on the testbed "
            + own
            + " (there is one for "
            + Words.some(others, 3)
            + ")",
        verdict.findings(),
        verdict.metrics());
  }

  private CaseResult unmeasured(Verdict verdict, String message) {
    return CaseResult.unmeasured(id, verdict, message, execution());
  }

  private Execution execution() {
    return new Execution(
        wanted.file(),
        wanted.description(),
        testbed,
        tools,
        command,
        inputs,
        disturbed,
        seconds,
        log.name(),
        log.tail());
  }
}
