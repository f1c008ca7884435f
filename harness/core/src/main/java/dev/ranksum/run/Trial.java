package dev.ranksum.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.baseline.BaselineStore;
import dev.ranksum.experiment.Sampling;
import dev.ranksum.experiment.side.BuiltSide;
import dev.ranksum.experiment.side.CaseLog;
import dev.ranksum.experiment.side.Occupation;
import dev.ranksum.experiment.side.Side;
import dev.ranksum.launch.Machine;
import dev.ranksum.model.Defaults;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.baseline.BaselineFile;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.spec.Case;
import dev.ranksum.profile.reduce.Samples;
import dev.ranksum.vcs.Checkouts;
import dev.ranksum.verdict.Criteria;
import dev.ranksum.verdict.Importance;
import dev.ranksum.verdict.Judge;
import dev.ranksum.verdict.Scaling;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Measures and judges one case that is built: against its baseline, against another revision, or
 * the one and then the other.
 */
final class Trial implements Closeable {
  private final BuiltSide own;
  private final CaseLog log;
  private final CaseRun.Shared shared;
  private final Criteria criteria;
  private final Path scratch;
  private final List<String> warnings = new ArrayList<>();
  private List<Integer> disturbed = List.of();

  /** The other revision, and what its metrics are known by. */
  private @Nullable Side other;

  private String otherId = "";
  private @Nullable Occupation occupation;
  private Samples samples = new Samples();

  Trial(BuiltSide own, CaseLog log, CaseRun.Shared shared, Criteria criteria, Path scratch) {
    this.own = own;
    this.log = log;
    this.shared = shared;
    this.criteria = criteria;
    this.scratch = scratch;
  }

  List<String> warnings() {
    return warnings;
  }

  List<Integer> disturbed() {
    return disturbed;
  }

  Samples samples() {
    return samples;
  }

  /** Builds the side that {@code --against} names, and then waits for the machine. */
  Machine occupy() throws IOException {
    Checkouts.Checkout against = shared.against();
    BuiltSide partner = null;
    if (against != null) {
      try {
        partner = prepare(against);
      } catch (Sampling.OtherSideFailed e) {
        giveUp(against, e);
      }
    }
    occupation = partner == null ? Occupation.of(own) : Occupation.of(own, partner);
    return occupation.own().machine();
  }

  List<MetricResult> judge(BaselineStore.Loaded loaded) throws IOException {
    Baseline baseline = loaded.baseline();
    if (shared.scaling().lacksReference(own.wanted())) {
      warn("its efficiency is not judged, since the case with the fewest ranks has not run");
      baseline = baseline.without(Scaling.SOURCE);
    }
    Checkouts.Checkout against = shared.against();
    if (against != null) {
      try {
        return other == null ? alone(baseline) : beside(against, baseline);
      } catch (Sampling.OtherSideFailed e) {
        giveUp(against, e);
        return alone(baseline);
      }
    }
    List<MetricResult> metrics = alone(baseline);
    boolean confirm =
        shared.options().timing().confirm()
            && own.wanted().schedule().max() >= Defaults.FEWEST_SAMPLES
            && metrics.stream().anyMatch(Trial::suggestsSlowdown);
    return confirm ? confirm(metrics, baseline, loaded.files().get(1)) : metrics;
  }

  private List<MetricResult> alone(Baseline baseline) throws IOException {
    return sample(null, look -> Judge.judge(measured(samples, shared.scaling()), baseline, look));
  }

  private void giveUp(Checkouts.Checkout against, Sampling.OtherSideFailed cause)
      throws IOException {
    warn(
        "it is judged against its stored baseline alone, since on "
            + against.name()
            + " "
            + cause.getMessage());
    closeOther();
  }

  private BuiltSide prepare(Checkouts.Checkout revision) throws IOException {
    Case theirs = own.wanted().builtFrom(revision.root());
    otherId =
        revision.commit() != null ? revision.commit() : "files-" + shared.fingerprints().of(theirs);
    Path folder = scratch.resolve("other");
    return Sampling.onOtherSide(
        () -> {
          Side side = shared.sides().open(theirs, folder, log.about(revision.name()));
          other = side;
          return side.survey()
              .build(
                  what ->
                      shared
                          .observer()
                          .working(criteria.caseId(), what + " of " + revision.name()));
        });
  }

  private List<MetricResult> beside(Checkouts.Checkout revision, Baseline baseline)
      throws IOException {
    Samples theirs = new Samples();
    return sample(
        theirs,
        look ->
            Judge.judge(
                measured(samples, shared.scaling()),
                baseline.beside(
                    new Baseline.OtherSide(
                        otherId,
                        Baseline.Part.of(
                            Judge.judge(
                                measured(theirs, revision.scaling()), Baseline.NONE, look)))),
                look));
  }

  private Measured measured(Samples taken, Scaling scaling) {
    Measured measured = taken.measured();
    scaling.keep(own.wanted(), measured);
    return scaling.withEfficiency(own.wanted(), measured);
  }

  private List<MetricResult> sample(@Nullable Samples theirs, Sampling.Look look)
      throws IOException {
    samples = new Samples();
    Sampling sampling =
        new Sampling(requireNonNull(occupation), samples, theirs, shared.observer(), look);
    List<MetricResult> metrics = sampling.run(criteria);
    disturbed = sampling.disturbed();
    return metrics;
  }

  /**
   * Settles a suspected slowdown beside the code that the baseline was approved with. Where that
   * cannot be had, the stored rule's verdict stands.
   */
  private List<MetricResult> confirm(
      List<MetricResult> metrics, Baseline baseline, BaselineFile file) throws IOException {
    try {
      Checkouts.Checkout approved = shared.revisions().thatApproved(file);
      String inputs = shared.fingerprints().of(own.wanted().builtFrom(approved.root()));
      Set<MetricKey> settleable =
          baseline.onTestbed().metrics().stream()
              .filter(stored -> inputs.equals(stored.inputs()))
              .map(BaselineMetric::key)
              .collect(toSet());
      if (metrics.stream()
          .noneMatch(metric -> suggestsSlowdown(metric) && settleable.contains(metric.key()))) {
        throw new Checkouts.Unavailable(
            "commit "
                + approved.name()
                + ", which last changed its baseline, does not have the files and commands that were approved");
      }
      shared
          .observer()
          .working(criteria.caseId(), "confirming a slowdown against " + approved.name());
      Map<MetricKey, MetricResult> settled = new HashMap<>();
      vacate();
      occupation = Occupation.of(own, prepare(approved));
      beside(approved, Baseline.NONE).forEach(metric -> settled.put(metric.key(), metric));
      return Importance.mostFirst(
          metrics.stream()
              .map(
                  metric -> {
                    MetricResult paired = settled.get(metric.key());
                    return suggestsSlowdown(metric)
                            && settleable.contains(metric.key())
                            && paired != null
                            && paired.baseline() != null
                        ? paired.settling(metric, approved.name())
                        : metric;
                  }));
    } catch (Checkouts.Unavailable | Sampling.OtherSideFailed e) {
      warn(
          "a slowdown could not be confirmed by an interleaved run, and is judged by the stored baseline alone: "
              + e.getMessage());
      return metrics;
    }
  }

  private static boolean suggestsSlowdown(MetricResult metric) {
    return metric.gated()
        && metric.definition().kind() == Kind.TIMED
        && (metric.verdict() == Verdict.REGRESSED || metric.verdict() == Verdict.INCONCLUSIVE)
        && metric.isWorseBy(1);
  }

  private void vacate() throws IOException {
    Occupation held = occupation;
    occupation = null;
    if (held != null) {
      held.close();
    }
  }

  @Override
  public void close() throws IOException {
    try {
      vacate();
    } finally {
      closeOther();
    }
  }

  private void closeOther() throws IOException {
    if (other != null) {
      other.close();
      other = null;
    }
  }

  private void warn(String text) {
    warnings.add(text + ".");
  }
}
