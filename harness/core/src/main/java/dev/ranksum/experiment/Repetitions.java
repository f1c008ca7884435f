package dev.ranksum.experiment;

import dev.ranksum.experiment.share.CoreLease;
import dev.ranksum.experiment.share.Demand;
import dev.ranksum.experiment.side.Launches.Repeater;
import dev.ranksum.experiment.side.Launches.Repetition;
import dev.ranksum.instrument.Observation;
import dev.ranksum.instrument.Wrapper;
import dev.ranksum.instrument.chain.Link;
import dev.ranksum.launch.stage.Nodes;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.Defaults;
import dev.ranksum.model.sample.Disturbance;
import dev.ranksum.model.sample.Load;
import dev.ranksum.model.sample.Sampled;
import dev.ranksum.model.spec.Case;
import dev.ranksum.profile.reduce.Sample;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One series of launches of a case, alone or in pairs with its base. It knows no baseline: a {@link
 * StoppingRule} says when it ends.
 */
public final class Repetitions implements StoppingRule.Series {
  private final Nodes nodes;
  private final CoreLease lease;
  private final Lab lab;
  private final SideSamples own;
  private final Optional<SideSamples> base;
  private final String baseId;
  private final Case wanted;
  private final Case.Schedule schedule;
  private final long started;
  private final Set<String> notes = new LinkedHashSet<>();
  private Interference interference;

  /** Whether timings are gated, so that a disturbed launch is made again. */
  private boolean timed;

  /** Whether other cases ran beside the repetitions. */
  private boolean shared;

  Repetitions(Sampler sampler, Optional<Repeater> other) {
    nodes = sampler.allocation().nodes();
    lease = sampler.lease();
    lab = sampler.lab();
    own = new SideSamples(sampler.allocation().own().leasing(lease));
    base = other.map(side -> new SideSamples(side.leasing(lease)));
    baseId = sampler.baseId();
    wanted = own.side().wanted();
    schedule = wanted.schedule();
    interference = new Interference(nodes::idleLoad, schedule.min());
    started = clock();
  }

  public Case wanted() {
    return wanted;
  }

  /** Whether an instrument is part of each repetition. */
  public boolean areInstrumented() {
    return own.side().isInstrumented();
  }

  /** All that the launches have given so far. */
  public Sampled sampled() {
    Set<String> all = own.notes();
    all.addAll(notes);
    return new Sampled(
        own.measured(),
        base.map(side -> new Sampled.Base(baseId, side.measured())),
        shared,
        interference.disturbed(),
        all,
        own.leftOut());
  }

  /** Makes the first launch of each instrument that needs one of its own, on both sides. */
  public void launchUntimed() throws IOException {
    launchUntimed(link -> true);
  }

  private void launchUntimed(Predicate<Link> chosen) throws IOException {
    takeCores();
    own.measureUntimed(chosen);
    if (base.isPresent()) {
      BaseFailed.during(() -> base.get().measureUntimed(chosen));
    }
  }

  /**
   * The same for a test that has been repeated, unless it is too long on both sides. The clock must
   * not decide what is gated: what was counted before is always counted, and a test that was too
   * long before must be much shorter now.
   *
   * @param counted the formats that have measured it before
   */
  public void launchUntimedIfShort(Set<String> counted) throws IOException {
    double limit =
        wanted.suite().orElseThrow().countUpTo().toMillis() / (counted.isEmpty() ? 1e3 : 2e3);
    boolean isShort =
        Stream.concat(Stream.of(own), base.stream())
            .anyMatch(side -> side.side().quickest() <= limit);
    Predicate<Link> chosen =
        link -> isShort || link.instrument().isQuick() || counted.contains(link.format());
    own.side().untimed(Wrapper.Use.OWN_LAUNCH).stream()
        .filter(chosen.negate())
        .forEach(
            link ->
                notes.add(
                    "the test is too long for "
                        + link.wrapper().title()
                        + ", and keeps its other instruments. To count it, raise \"count_up_to\"."));
    launchUntimed(chosen);
  }

  /** Launches each side whose wildcards had a choice in other orders. It follows the others. */
  public void findRaces(AnswerCheck check) throws IOException {
    own.findRaces(check);
    if (base.isPresent()) {
      BaseFailed.during(() -> base.get().findRaces(check));
    }
  }

  /**
   * Makes the launches that the instruments ask for once they know the case's gated metrics.
   * Returns whether there were any. One that only explains gets a note if it fails, since the
   * verdict does not depend on it.
   *
   * @param againstBase those of the metrics that were compared with the base
   */
  public boolean followUp(List<Observation> metrics, List<Observation> againstBase)
      throws IOException {
    boolean launched = own.measureUntimed(link -> link.followsUp(metrics));
    for (Link link : own.side().untimed(Wrapper.Use.TO_EXPLAIN)) {
      if (link.followsUp(metrics)) {
        launched = true;
        try {
          own.explain(link.format());
          if (base.isPresent() && link.followsUp(againstBase)) {
            base.get().explain(link.format());
          }
        } catch (CaseFailure e) {
          notes.add("its findings cannot name the calls, since " + e.getMessage());
        }
      }
    }
    return launched;
  }

  public void repeat(StoppingRule rule) throws IOException {
    Demand demand = new Demand(wanted, rule.kinds());
    takeCores();
    if (demand.mayBeTimed()) {
      takeMachine();
    } else if (Demand.collectsTimings(wanted)) {
      // Timings that do not count in this run may yet be approved.
      lab.deleter.await();
    }
    Sampled first = launchFirst();
    boolean gated = rule.gatesTimings(first);
    if (!gated && !demand.limitsTimingOf(first.own())) {
      takeCores();
    } else if (lease.isShared()) {
      // The scenario did not tell of this timing, so it was taken beside other cases.
      own.dropRepetitions();
      base.ifPresent(SideSamples::dropRepetitions);
      interference = new Interference(nodes::idleLoad, schedule.min());
      takeMachine();
      launchFirst();
    }
    shared = lease.isShared();
    // A count that varies is judged as a timing, which only further repetitions show.
    boolean settled = wanted.test().isPresent() && !schedule.stated() && rule.isUnchanged(first);
    if (schedule.max() > 1
        && (gated || (!settled && rule.gatesTimings(upTo(untimedRepetitions()))))) {
      timed = true;
      takeMachine();
      rule.repeat(this);
    }
    takeCores();
  }

  private void takeCores() {
    lease.take(
        Stream.concat(Stream.of(own), base.stream())
            .mapToInt(side -> new Demand(side.side().wanted(), Set.of()).cores())
            .max()
            .orElseThrow());
  }

  private void takeMachine() {
    lease.takeAll();
    lab.deleter.await();
  }

  private Sampled launchFirst() throws IOException {
    for (int i = 0; i < schedule.warmup(); i++) {
      own.side().warmUp();
      if (base.isPresent()) {
        BaseFailed.during(base.get().side()::warmUp);
      }
    }
    return upTo(1);
  }

  /**
   * Whether the repetitions give nothing but the wall time, beside what an instrument counts in a
   * launch of its own.
   */
  private boolean onlyCounted() {
    return own.samples().measured().metrics().size() == 1 && own.hasUntimed();
  }

  private int untimedRepetitions() {
    if (schedule.stated() && schedule.min() == schedule.max()) {
      return schedule.min();
    }
    return Math.min(
        schedule.min(),
        (wanted.program().repeatsExactly() || onlyCounted()) && !schedule.stated()
            ? 1
            : Defaults.UNTIMED_REPETITIONS);
  }

  @Override
  public Optional<Disturbance> busy() throws IOException {
    return interference.busy();
  }

  @Override
  public Sampled upTo(int count) throws IOException {
    int before = repetitions();
    while (repetitions() < count && (repetitions() == before || !isOverBudget())) {
      int number = repetitions() + 1;
      lab.listener.repeating(wanted.id().toString(), number);
      if (base.isPresent()) {
        launchPair(base.get(), number);
      } else {
        Repetition ours = own.side().measure(number);
        if (keeps(ours.load())) {
          own.samples().add(ours.samples());
        }
      }
    }
    return sampled();
  }

  /** The order is random, which is what makes the test on pairs exact. */
  private void launchPair(SideSamples builtBase, int number) throws IOException {
    Repetition ours;
    Repetition theirs;
    if (ThreadLocalRandom.current().nextBoolean()) {
      ours = own.side().measure(number);
      theirs = BaseFailed.unless(() -> builtBase.side().measure(number));
    } else {
      theirs = BaseFailed.unless(() -> builtBase.side().measure(number));
      ours = own.side().measure(number);
    }
    if (keeps(ours.load().plus(theirs.load()))) {
      own.samples().add(ours.samples());
      List<Sample> samples = theirs.samples();
      BaseFailed.during(() -> builtBase.samples().add(samples));
    }
  }

  private boolean keeps(Load load) throws IOException {
    return interference.accept(
        load, timed && schedule.max() >= Defaults.FEWEST_SAMPLES && !isOverBudget());
  }

  private int repetitions() {
    return own.samples().repetitions();
  }

  /** A budget never cuts below the fewest repetitions that can show anything. */
  @Override
  public boolean isOverBudget() {
    Duration budget = schedule.budget();
    return budget != null
        && repetitions() >= Defaults.FEWEST_SAMPLES
        && clock() - started >= budget.toNanos();
  }

  /** It stands still while the case waits for others. */
  private long clock() {
    return nodes.clock() - lease.waited().toNanos();
  }
}
