package dev.ranksum.experiment;

import static java.util.Objects.requireNonNull;

import dev.ranksum.experiment.side.Occupation;
import dev.ranksum.experiment.side.Repeater;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.Defaults;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.spec.Case;
import dev.ranksum.profile.reduce.Samples;
import dev.ranksum.run.Observer;
import dev.ranksum.verdict.Criteria;
import dev.ranksum.verdict.Looks;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Repeats a case, alone or in pairs with another revision, until its verdict is clear or its
 * repetitions or its budget run out.
 */
public final class Sampling implements Looks.Subject<IOException> {
  /** The other revision failed, which says nothing against this one. */
  public static final class OtherSideFailed extends RuntimeException {
    private static final long serialVersionUID = 1L;

    OtherSideFailed(CaseFailure cause) {
      super(cause.getMessage(), cause);
    }
  }

  /** Judges what has been measured so far. */
  public interface Look {
    List<MetricResult> judge(Criteria criteria);
  }

  private final Occupation occupation;
  private final Repeater own;
  private final @Nullable Repeater other;
  private final Samples ownSamples;
  private final @Nullable Samples otherSamples;
  private final Observer observer;
  private final Look look;
  private final Case.Schedule schedule;
  private final Interference interference;
  private final long started;

  /** Whether timings are gated, which the first repetition shows. */
  private boolean timed;

  /** Adds to the given samples. Without {@code otherSamples}, only the own side is launched. */
  public Sampling(
      Occupation occupation,
      Samples ownSamples,
      @Nullable Samples otherSamples,
      Observer observer,
      Look look) {
    this.occupation = occupation;
    this.ownSamples = ownSamples;
    this.otherSamples = otherSamples;
    own = occupation.own();
    this.look = look;
    other = otherSamples == null ? null : occupation.other().orElseThrow();
    this.observer = observer;
    schedule = own.wanted().schedule();
    interference = new Interference(occupation::idleLoad, schedule.min());
    started = occupation.clock();
  }

  public List<Integer> disturbed() {
    return interference.disturbed();
  }

  public List<MetricResult> run(Criteria criteria) throws IOException {

    for (int i = 0; i < schedule.warmup(); i++) {
      own.warmUp();
      if (other != null) {
        onOtherSide(
            () -> {
              other.warmUp();
              return other;
            });
      }
    }
    repeatUpTo(1);
    if (schedule.max() == 1) {
      return look.judge(criteria);
    }
    timed = gatesTimings(look.judge(criteria));
    if (!timed) {
      repeatUpTo(
          schedule.stated() && schedule.min() == schedule.max()
              ? schedule.min()
              : Math.min(
                  schedule.min(),
                  own.wanted().program().repeatsExactly() && !schedule.stated()
                      ? 1
                      : Defaults.UNTIMED_REPETITIONS));
      List<MetricResult> metrics = look.judge(criteria);
      // A count may have turned out to vary.
      timed = gatesTimings(metrics);
      if (!timed) {
        return metrics;
      }
    }
    return new Looks(schedule.min(), schedule.max()).settle(criteria, this);
  }

  @Override
  public @Nullable String busy() throws IOException {
    return interference.busy();
  }

  @Override
  public List<MetricResult> judge(Criteria criteria) {
    return look.judge(criteria);
  }

  private static boolean gatesTimings(List<MetricResult> metrics) {
    return metrics.stream()
        .anyMatch(metric -> metric.gated() && metric.definition().kind() == Kind.TIMED);
  }

  @Override
  public int repeatUpTo(int count) throws IOException {
    int before = repetitions();
    while (repetitions() < count && (repetitions() == before || !isOverBudget())) {
      int number = repetitions() + 1;
      observer.repeating(own.wanted().id().toString(), number);
      boolean otherFirst = ThreadLocalRandom.current().nextBoolean();
      Repeater.Repetition theirs =
          other != null && otherFirst ? onOtherSide(() -> other.measure(number)) : null;
      Repeater.Repetition ours = own.measure(number);
      theirs = other != null && !otherFirst ? onOtherSide(() -> other.measure(number)) : theirs;
      boolean mayRetry = timed && schedule.max() >= Defaults.FEWEST_SAMPLES && !isOverBudget();
      if (interference.accept(
          theirs == null ? ours.load() : ours.load().plus(theirs.load()), mayRetry)) {
        ownSamples.add(ours.samples());
        if (otherSamples != null) {
          Repeater.Repetition pair = requireNonNull(theirs);
          onOtherSide(
              () -> {
                otherSamples.add(pair.samples());
                return pair;
              });
        }
      }
    }
    return repetitions();
  }

  private int repetitions() {
    return ownSamples.repetitions();
  }

  /** A budget never cuts below the fewest repetitions that can show anything. */
  @Override
  public boolean isOverBudget() {
    Duration budget = schedule.budget();
    return budget != null
        && repetitions() >= Defaults.FEWEST_SAMPLES
        && occupation.clock() - started >= budget.toNanos();
  }

  public interface Action<T> {
    public T run() throws IOException;
  }

  public static <T> T onOtherSide(Action<T> action) throws IOException {
    try {
      return action.run();
    } catch (CaseFailure e) {
      throw new OtherSideFailed(e);
    }
  }
}
