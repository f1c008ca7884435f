package dev.ranksum.run.cases;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.experiment.side.CaseLog;
import dev.ranksum.explain.Cautions;
import dev.ranksum.explain.Remark;
import dev.ranksum.instrument.Instrument;
import dev.ranksum.instrument.registry.Instruments;
import dev.ranksum.launch.Gpus;
import dev.ranksum.launch.Machine;
import dev.ranksum.model.baseline.Provenance;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.result.Execution;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.sample.Sampled;
import dev.ranksum.model.spec.Case;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is learnt about a case as it runs, so that a failure can still tell how far it got. */
final class CaseNotes {

  private final Case wanted;
  private final CaseLog log;
  private final long started = System.nanoTime();
  private final Map<String, String> tools = new HashMap<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private final List<Remark> remarks = new ArrayList<>();
  private Provenance ran = Provenance.UNKNOWN;
  private List<String> retried = List.of();
  private List<String> borrowed = List.of();
  private Allowances allowances = new Allowances(List.of(), Map.of());
  private Function<Stream<MetricResult>, Stream<Remark>> unheld = metrics -> Stream.empty();
  private double seconds;
  private @Nullable String failedBase;
  private @Nullable String testbed;
  private @Nullable String command;
  private @Nullable String inputs;

  CaseNotes(Case wanted, CaseLog log) {
    this.wanted = wanted;
    this.log = log;
  }

  /** Notes a machine's tools, and returns its testbed. */
  String runsOn(Machine machine, Map<String, String> runtimeTools) {
    tools.putAll(machine.tools());
    tools.putAll(runtimeTools);
    machine.gpus().flatMap(Gpus::doubt).ifPresent(this::warn);
    testbed = requireNonNullElse(wanted.testbed(), machine.testbed(wanted.site().runtime()));
    return testbed;
  }

  /** Null while it is not known. */
  @Nullable String testbed() {
    return testbed == null ? wanted.testbed() : testbed;
  }

  void launches(String text) {
    command = text;
  }

  void retried(List<String> failures) {
    retried = failures;
  }

  void builtFrom(String fingerprint) {
    inputs = fingerprint;
  }

  void ran(Provenance what) {
    ran = what;
  }

  void remark(Remark remark) {
    remarks.add(remark);
  }

  void borrows(Remark.Borrowed remark) {
    borrowed = remark.what();
    remarks.add(remark);
    warn(Cautions.of(remark));
  }

  void hasAllowances(Allowances those) {
    allowances = those;
  }

  void lacks(String revision) {
    failedBase = revision;
  }

  void warn(String sentence) {
    warnings.add(sentence);
  }

  /** The gates that the base cannot hold. Derived ones are only known once the group has run. */
  void leavesUnheld(Predicate<MetricResult> which, String why) {
    unheld =
        metrics ->
            Stream.of(
                    metrics
                        .filter(MetricResult::gated)
                        .filter(which)
                        .map(MetricResult::key)
                        .toList())
                .filter(keys -> !keys.isEmpty())
                .map(keys -> new Remark.Unheld(keys, why));
  }

  /** With all of the case's metrics, the derived ones too. */
  List<Remark> remarksOn(Stream<MetricResult> metrics) {
    return Stream.concat(remarks.stream(), unheld.apply(metrics)).toList();
  }

  /** Sentences about the case, without its id. */
  List<String> warnings() {
    return List.copyOf(warnings);
  }

  Allowances allowances() {
    return allowances;
  }

  /** The time that it {@code waited} for other cases is not the case's own. */
  CaseOutcome end(CaseOutcome.Ending ending, Duration waited) {
    seconds = Math.round((System.nanoTime() - started - waited.toNanos()) / 1e6) / 1e3;
    return new CaseOutcome(wanted, ending, this);
  }

  Execution execution(CaseOutcome.Ending ending, List<Remark> told) {
    return execution(ending, told, null);
  }

  Execution execution(CaseOutcome.Ending ending, List<Remark> told, @Nullable String knownFailure) {
    Sampled sampled =
        ending instanceof CaseOutcome.Launched launched
            ? launched.evidence().shown()
            : Sampled.of(Measured.NONE);
    Map<String, Integer> versions = new HashMap<>();
    for (Case.Collect collect : wanted.collect()) {
      Instruments.named(collect.format())
          .flatMap(Instrument::version)
          .ifPresent(version -> versions.put(collect.format(), version));
    }
    return new Execution(
        wanted.file(),
        wanted.formerNames(),
        wanted.description(),
        testbed,
        tools,
        command,
        inputs,
        ran,
        versions,
        borrowed,
        failedBase,
        told.stream().anyMatch(Remark.Unheld.class::isInstance),
        allowances.theirs(),
        sampled.disturbed(),
        ending instanceof CaseOutcome.Launched all
            ? all.evidence().first().sampled().leftOut()
            : List.of(),
        seconds,
        log.name(),
        log.tail(),
        retried,
        knownFailure);
  }
}
