package dev.ranksum.experiment;

import static java.util.Objects.requireNonNull;

import dev.ranksum.experiment.share.Demand;
import dev.ranksum.experiment.share.Seat;
import dev.ranksum.experiment.side.Occupation;
import dev.ranksum.experiment.side.Repeater;
import dev.ranksum.model.Defaults;
import dev.ranksum.model.metric.Disturbance;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Load;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.spec.Case;
import dev.ranksum.profile.reduce.Sample;
import dev.ranksum.verdict.Criteria;
import dev.ranksum.verdict.Looks;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Repeats a case, alone or in pairs with another revision, until its verdict is clear or its
 * repetitions or its budget run out.
 */
final class Repetitions implements Looks.Subject<IOException> {
  private final Occupation occupation;
  private final Seat seat;
  private final Taken own;
  private final Optional<Taken> other;
  private final Lab lab;
  private final Function<Criteria, List<MetricResult>> judge;
  private final Case wanted;
  private final Case.Schedule schedule;
  private final long started;
  private Interference interference;

  /** Whether timings are gated, which the first repetition shows. */
  private boolean timed;

  private @Nullable Criteria lastLook;

  Repetitions(
      Occupation occupation,
      Seat seat,
      Taken own,
      Optional<Taken> other,
      Lab lab,
      Function<Criteria, List<MetricResult>> judge) {
    this.occupation = occupation;
    this.seat = seat;
    this.own = own;
    this.other = other;
    this.lab = lab;
    this.judge = judge;
    wanted = own.side().wanted();
    schedule = wanted.schedule();
    interference = new Interference(occupation::idleLoad, schedule.min());
    started = clock();
  }

  /** Without {@code untimedToo}, there are no launches but the repetitions. */
  Measurement run(Criteria criteria, boolean untimedToo) throws IOException {
    Demand demand = new Demand(wanted, criteria.gatedKinds());
    int cores =
        other.stream()
            .mapToInt(theirs -> new Demand(theirs.side().wanted(), criteria.gatedKinds()).cores())
            .reduce(demand.cores(), Math::max);
    seat.take(cores);
    if (untimedToo) {
      own.count();
      if (other.isPresent()) {
        OtherSideFailed.during(other.get()::count);
      }
    }
    List<MetricResult> first = begin(criteria, demand);
    if (!demand.isTimed(first)) {
      seat.take(cores);
    }
    boolean shared = seat.isShared();
    List<MetricResult> metrics = schedule.max() == 1 ? first : goOn(criteria, gatesTimings(first));
    seat.take(cores);
    FollowUp followUp = new FollowUp(own, other);
    if (untimedToo && followUp.after(metrics)) {
      metrics = judge(requireNonNull(lastLook));
    }
    Set<String> notes = own.notes();
    notes.addAll(followUp.notes());
    return new Measurement(
        shared ? metrics.stream().map(MetricResult::besideOtherCases).toList() : metrics,
        own.samples().measured(),
        notes,
        own.leftOut(),
        interference.disturbed());
  }

  /** The warm-ups and the first repetition, which shows whether a timing counts. */
  private List<MetricResult> begin(Criteria criteria, Demand demand) throws IOException {
    if (demand.mayBeTimed()) {
      takeMachine();
    } else if (Demand.collectsTimings(wanted)) {
      // Timings that do not count in this run may yet be approved.
      lab.janitor().await();
    }
    List<MetricResult> metrics = launchFirst(criteria);
    if (!seat.isShared() || !demand.isTimed(metrics)) {
      return metrics;
    }
    // The scenario did not tell of this timing, which was taken beside other cases.
    own.dropRepetitions();
    other.ifPresent(Taken::dropRepetitions);
    interference = new Interference(occupation::idleLoad, schedule.min());
    takeMachine();
    return launchFirst(criteria);
  }

  private void takeMachine() {
    seat.takeAll();
    lab.janitor().await();
  }

  private List<MetricResult> launchFirst(Criteria criteria) throws IOException {
    for (int i = 0; i < schedule.warmup(); i++) {
      own.side().warmUp();
      if (other.isPresent()) {
        OtherSideFailed.during(other.get().side()::warmUp);
      }
    }
    repeatUpTo(1);
    return judge(criteria);
  }

  private List<MetricResult> goOn(Criteria criteria, boolean timedAtFirst) throws IOException {
    if (!timedAtFirst) {
      repeatUpTo(untimedRepetitions());
      List<MetricResult> metrics = judge(criteria);
      // A count may have turned out to vary.
      if (!gatesTimings(metrics)) {
        return metrics;
      }
    }
    timed = true;
    takeMachine();
    return new Looks(schedule.min(), schedule.max()).settle(criteria, this);
  }

  /**
   * Whether the repetitions give nothing but the wall time, beside work that a launch of its own
   * counts.
   */
  private boolean onlyCounted() {
    return own.samples().measured().metrics().size() == 1
        && !own.counted().measured().metrics().isEmpty();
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
  public List<MetricResult> judge(Criteria criteria) {
    lastLook = criteria;
    return judge.apply(criteria);
  }

  private static boolean gatesTimings(List<MetricResult> metrics) {
    return metrics.stream().anyMatch(metric -> metric.gated() && metric.kind() == Kind.TIMED);
  }

  @Override
  public int repeatUpTo(int count) throws IOException {
    int before = repetitions();
    while (repetitions() < count && (repetitions() == before || !isOverBudget())) {
      int number = repetitions() + 1;
      lab.listener().repeating(wanted.id().toString(), number);
      if (other.isPresent()) {
        launchPair(other.get(), number);
      } else {
        Repeater.Repetition ours = own.side().measure(number);
        if (keeps(ours.load())) {
          own.samples().add(ours.samples());
        }
      }
    }
    return repetitions();
  }

  /** The order is random, which is what makes the test on pairs exact. */
  private void launchPair(Taken partner, int number) throws IOException {
    Repeater.Repetition ours;
    Repeater.Repetition theirs;
    if (ThreadLocalRandom.current().nextBoolean()) {
      ours = own.side().measure(number);
      theirs = OtherSideFailed.unless(() -> partner.side().measure(number));
    } else {
      theirs = OtherSideFailed.unless(() -> partner.side().measure(number));
      ours = own.side().measure(number);
    }
    if (keeps(ours.load().plus(theirs.load()))) {
      own.samples().add(ours.samples());
      List<Sample> samples = theirs.samples();
      OtherSideFailed.during(() -> partner.samples().add(samples));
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
    return occupation.clock() - seat.waited().toNanos();
  }
}
