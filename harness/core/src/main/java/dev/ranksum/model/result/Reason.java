package dev.ranksum.model.result;

import dev.ranksum.model.baseline.Provenance;
import dev.ranksum.model.field.Difference;
import dev.ranksum.model.field.Picture;
import dev.ranksum.model.metric.Better;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.sample.Disturbance;
import dev.ranksum.model.spec.Limit;
import dev.ranksum.stats.growth.Factor;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Why a metric's verdict is what it is, where its numbers do not say. */
public sealed interface Reason {
  /** A new count that differs between repetitions, and so will be judged as a timing. */
  record VaryingCount() implements Reason {}

  /**
   * A result differs between repetitions.
   *
   * @param range empty for a field
   * @param origin the rank that the range is of; empty for the reduced value
   */
  record Unrepeatable(boolean beyondBand, Optional<Varies> range, String origin)
      implements Reason {}

  /** No cell of a field is finite, and some are NaN or infinite. */
  record AllNan(String variable) implements Reason {}

  /**
   * A field is not what it is held to.
   *
   * @param otherCase the case that it was held to; empty for its baseline or the base
   */
  record FieldDiffers(Difference difference, Optional<String> otherCase) implements Reason {
    public Optional<Picture> picture() {
      return difference instanceof Difference.InCells cells
          ? Optional.ofNullable(cells.picture())
          : Optional.empty();
    }

    public FieldDiffers withoutPicture() {
      return difference instanceof Difference.InCells cells
          ? new FieldDiffers(cells.with(null), otherCase)
          : this;
    }
  }

  /** A field is what its stored reference is, and not what it is on the base. */
  record DiffersFromBase() implements Reason {}

  /**
   * With the value that is farthest on the wrong side; NaN for a field with cells that are not
   * finite.
   */
  record MissesLimit(Limit.Bound bound, double value, String unit, String place)
      implements Reason {}

  record MeetsLimits(List<Limit.Bound> bounds, String unit) implements Reason {}

  /** A negative value is below a limit that its size is not. */
  record BelowBySign(double value, double limit) implements Reason {}

  /** No metric can be held to a limit: none matches it, or the one that does has another unit. */
  record LimitUnfit(String place, Optional<String> unit) implements Reason {}

  /** A timing that was taken beside other work, whatever its verdict. */
  record TakenWhileBusy(Disturbance disturbance) implements Reason {}

  /** A timing that did not count in its run, and so was taken while other cases ran. */
  record BesideOtherCases() implements Reason {}

  /** A timing that other work kept from being judged. */
  record TooBusyToJudge(Disturbance disturbance) implements Reason {}

  /** The two values come from different simulators or platforms. */
  record OtherBasis(@Nullable String before, @Nullable String now) implements Reason {}

  /** Work was counted with another compiler, libc or Valgrind. Each side lists them with commas. */
  record OtherToolchain(String before, String now) implements Reason {}

  /** Two counts of the same program's work differ by this share. */
  record WorkVaries(double spread) implements Reason {}

  /** A critical path is shorter, but has more of what its model does not follow. */
  record LessIsFollowed() implements Reason {}

  /** Some of the ranks that gave the baseline's value no longer give one. */
  record FewerRanks(int before) implements Reason {}

  record OtherUnit(String before, String now) implements Reason {}

  /**
   * It is printed with other digits than its baseline, and differs by less than the coarser step.
   */
  record OtherDigits(double before, double now) implements Reason {}

  /** It moved by one step of its last digit, and that step is too large to be rounding. */
  record CoarseDigit() implements Reason {}

  record Varies(double least, double most) implements Reason {}

  /** A result is not the same on every rank as what it is held to. */
  sealed interface OnRanks extends Reason {}

  /**
   * A result moved on a rank, whatever its largest value did.
   *
   * @param origin such as {@code rank 3}
   * @param others on how many more it moved
   */
  record MovedOnRank(String origin, double before, double now, int others) implements OnRanks {}

  /** Two sets of values come from other ranks or threads, and the values are not all the same. */
  record Unpaired(double least, double most) implements OnRanks {}

  /**
   * Its baseline is of an earlier release, which did not keep the value of each rank and thread.
   */
  record RanksNotKept() implements Reason {}

  /**
   * A slowdown was approved against the base.
   *
   * @param change its size; empty where the other side's value is zero
   */
  record Allowed(OptionalDouble change, boolean exceeded) implements Reason {}

  /** A timing moved by one step of its last printed digit, which is more than its band. */
  record OneStep() implements Reason {}

  record TooFewRepetitions() implements Reason {}

  /**
   * A timing is too noisy to tell.
   *
   * @param visible the smallest change that could have been seen, in the metric's unit
   */
  record Noisy(Suspicion suspicion, double visible, double baseline, Evidence evidence)
      implements Reason {}

  /** What the noisy samples hint at. */
  enum Suspicion {
    NOTHING,
    SLOWDOWN,
    SOME_SLOW_LAUNCHES
  }

  /** What a timing was compared with. */
  enum Evidence {
    PAIRS,
    TOO_FEW_RUNS_TO_KNOW_THE_DRIFT,
    SEVERAL_RUNS
  }

  /** The scenario defines the metric otherwise than its baseline, which holds until approval. */
  record Redefined(Kind kind, Better better) implements Reason {}

  /** A source that lists every call no longer lists this one. */
  record NoLongerOccurs() implements Reason {}

  /**
   * The verdict is that of an interleaved run beside the approved revision.
   *
   * @param suggested the change against the stored baseline; empty at a baseline of zero
   */
  record Confirmed(OptionalDouble suggested, String revision) implements Reason {}

  /** Its baseline is from other tools, so it is held to the approved revision under today's. */
  record Recounted(String revision) implements Reason {}

  /** It has a baseline on another testbed only, and is held to the revision that approved that. */
  record ApprovedElsewhere(String testbed, String revision) implements Reason {}

  /** Why the approved revision could not be counted with today's tools. */
  record NotRecounted(String why) implements Reason {}

  /** It holds beside the base, but both are slower than the stored baseline. */
  record BothSlower(boolean gross) implements Reason {}

  /**
   * It holds against a first baseline that this change brings, and the base gives another value.
   */
  record BaseDiffers(double value) implements Reason {}

  /** It holds against its stored baseline, and is worse than on the base. */
  record WorseThanBase(double stored) implements Reason {}

  /** No interleaved run can clear a slowdown, since what runs is not what was approved. */
  record NotWhatWasApproved(List<Provenance.Difference> differences) implements Reason {}

  /** It is beyond its band, and passed since it moved by only one step of its last digit. */
  record LastDigit(double step) implements Reason {}

  /** A time of zero, or a negative count, which a broken program gives and no faster one. */
  record Impossible(double value) implements Reason {}

  /** It is better as its baseline defines it, and worse as its scenario now does. */
  record TurnedAround(Better now) implements Reason {}

  /**
   * A region seems slower than its band allows, but the run has held, or lost too little to matter.
   */
  record CostsLittle(double shareOfRun, boolean runHeld) implements Reason {}

  /**
   * The tolerance at this place would have excused a result, and does not name it.
   *
   * @param name the region of a field, else the measure
   */
  record NotNamed(String place, String name, boolean field) implements Reason {}

  /** A prediction has moved by one law that fits, and not by another. */
  record LawInDoubt() implements Reason {}

  /** A prediction is not made, since its counts follow no law. */
  record NoLaw() implements Reason {}

  /** The difference of the two sides' counts follows this law, which their own do not show. */
  record AddsGrowth(List<Factor> law) implements Reason {}

  /** Its baseline predicts along these axes, which are not today's. */
  record OtherAxes(List<String> before) implements Reason {}

  record SameAsIn(String caseId) implements Reason {}

  /**
   * A result is not that of a case which differs on axes that should not matter.
   *
   * @param values here and there; empty for a field
   * @param ranks how the ranks differ, where the reduced values agree
   */
  record DependsOn(List<String> axes, String caseId, List<Double> values, Optional<OnRanks> ranks)
      implements Reason {}

  /** Of two cases that should agree, only one has the result. */
  record OnlyInOne(String caseId, boolean here) implements Reason {}

  /** The reasons of stored results that have only their words and a field's picture. */
  record Recorded(String text, boolean busy, boolean unfetched, Optional<FieldDiffers> field)
      implements Reason {}

  /** Whether further launches on this machine would leave the verdict as it is. */
  default boolean isFinal() {
    return this instanceof TooBusyToJudge || this instanceof BothSlower;
  }

  /** Whether it tells that a field's reference only has to be fetched. */
  default boolean isUnfetchedReference() {
    return (this instanceof FieldDiffers field
            && field.difference() instanceof Difference.Unavailable reference
            && reference.unfetched())
        || (this instanceof Recorded recorded && recorded.unfetched());
  }

  /** Whether it tells that the machine was busy. */
  default boolean isLoad() {
    return this instanceof TakenWhileBusy
        || this instanceof TooBusyToJudge
        || (this instanceof Recorded recorded && recorded.busy());
  }
}
