package dev.ranksum.explain;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.ranksum.model.Defaults;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.sample.Disturbance;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** The words for a metric's reasons. */
public final class Notes {
  private Notes() {}

  /**
   * Its reasons in a sentence; empty if it has none. Of a red metric, the checks that it met are
   * left out.
   */
  public static Optional<String> of(MetricResult result) {
    return Optional.of(
            result.reasons().stream()
                .filter(
                    reason ->
                        !result.red()
                            || !(reason instanceof Reason.MeetsLimits
                                || reason instanceof Reason.SameAsIn))
                .map(Notes::of)
                .collect(joining("; ")))
        .filter(note -> !note.isEmpty())
        .map(note -> note + ofAttribute(result));
  }

  /** An attribute may be a date or a run time, and count only because it is a number. */
  private static String ofAttribute(MetricResult result) {
    return result.verdict() == Verdict.CHANGED
            && result.role() == Role.FIELD
            && result.key().region().contains("@")
            && !result.has(Reason.Recorded.class::isInstance)
        ? "; if this attribute is no part of the answer, name it under \"ignore\""
        : "";
  }

  /** The same as the end of another sentence. */
  public static String after(MetricResult result) {
    return of(result).map(note -> "; " + note).orElse("");
  }

  static String of(Reason reason) {
    if (reason instanceof Reason.VaryingCount) {
      return "a count that varies between repetitions, so it is judged as a timing";
    } else if (reason instanceof Reason.Unrepeatable varies) {
      return (varies.origin().isEmpty() ? "" : "on " + varies.origin() + " ")
          + varies.range().map(Notes::of).orElse("it varies between repetitions")
          + (varies.beyondBand() ? ". That is beyond its band, and points" : ", which points")
          + " to a race or an unordered sum";
    } else if (reason instanceof Reason.AllNan nan) {
      return "it has no finite cell, so it would hold nothing. If NaN is meant, add allow_nan: "
          + Words.quoted(Glob.literal(nan.variable()))
          + " to the collector";
    } else if (reason instanceof Reason.FieldDiffers field) {
      return FieldStory.of(field.difference());
    } else if (reason instanceof Reason.DiffersFromBase) {
      return "this is against the base; it is as its baseline has it, and this change did not approve that";
    } else if (reason instanceof Reason.TakenWhileBusy taken) {
      return of(taken.disturbance());
    } else if (reason instanceof Reason.BesideOtherCases) {
      return "taken beside other cases, so it is neither judged nor approved";
    } else if (reason instanceof Reason.TooBusyToJudge busy) {
      return of(busy.disturbance()) + "; run again when it is quiet";
    } else if (reason instanceof Reason.OtherBasis basis) {
      return words(
          "its baseline is from %s, and this run used %s, which says nothing of the code; approve to gate it again",
          String.valueOf(basis.before()), requireNonNullElse(basis.now(), "no simulator"));
    } else if (reason instanceof Reason.OtherToolchain tools) {
      return words(
          "its baseline was counted with %s, and this run with %s, so the two cannot be compared; fetch the whole history, run --against a revision, count in a container that fixes the tools, or approve this run",
          without(tools.before(), tools.now()), without(tools.now(), tools.before()));
    } else if (reason instanceof Reason.WorkVaries varies) {
      return "the count does not repeat: a second launch differs by "
          + Numbers.percent(varies.spread())
          + " %. Fix the program's random seed, and have it neither poll nor watch the clock; or widen the band, or time it instead";
    } else if (reason instanceof Reason.LessIsFollowed) {
      return "it is shorter, but that proves nothing, since its model follows less of the program";
    } else if (reason instanceof Reason.FewerRanks ranks) {
      return "it came from " + Words.count(ranks.before(), "rank") + ", and some no longer give it";
    } else if (reason instanceof Reason.OtherUnit unit) {
      return words("its unit was \"%s\" and is now \"%s\"", unit.before(), unit.now());
    } else if (reason instanceof Reason.OtherDigits digits) {
      return digits.now() > digits.before()
          ? "it is now printed in steps of "
              + Numbers.exact(digits.now())
              + ", too coarse to hold it to its band; print more digits, or approve"
          : "its baseline was printed in steps of "
              + Numbers.exact(digits.before())
              + ", which may be all of the difference";
    } else if (reason instanceof Reason.CoarseDigit) {
      return "that is one step of the last printed digit, and too large a step for rounding within its band";
    } else if (reason instanceof Reason.RanksNotKept) {
      return "its baseline does not have the value of each rank and thread, so it is only judged in part; approve to store them";
    } else if (reason instanceof Reason.Unpaired values) {
      return words(
          "its values come from other ranks or threads, so they cannot be paired, and they range from %s to %s",
          Numbers.exact(values.least()), Numbers.exact(values.most()));
    } else if (reason instanceof Reason.Varies varies) {
      return words(
          "it varies between repetitions, from %s to %s",
          Numbers.exact(varies.least()), Numbers.exact(varies.most()));
    } else if (reason instanceof Reason.MovedOnRank moved) {
      return words(
          "on %s it went from %s to %s%s",
          moved.origin(),
          Numbers.exact(moved.before()),
          Numbers.exact(moved.now()),
          moved.others() == 0
              ? ""
              : ", and " + Words.count(moved.others(), "more value") + " moved");
    } else if (reason instanceof Reason.Allowed allowed) {
      return (allowed.exceeded() ? "only " : "")
          + change(allowed.change(), "this change")
          + " is approved against this revision";
    } else if (reason instanceof Reason.OneStep) {
      return "the difference is one step of the last printed digit; print more digits, or run a larger problem";
    } else if (reason instanceof Reason.TooFewRepetitions) {
      return words(
          "no change can be seen with fewer than %d repetitions on each side",
          Defaults.FEWEST_SAMPLES);
    } else if (reason instanceof Reason.Noisy noisy) {
      return of(noisy);
    } else if (reason instanceof Reason.Redefined pinned) {
      return words(
          "the scenario now defines it otherwise; it is judged as its baseline says (%s, %s is better) until it is approved",
          pinned.kind(), pinned.better());
    } else if (reason instanceof Reason.NoLongerOccurs) {
      return "it no longer occurs";
    } else if (reason instanceof Reason.Confirmed confirmed) {
      return words(
          "the stored baseline suggested %s, and this is an interleaved run beside %s",
          change(confirmed.suggested(), "a slowdown"), confirmed.revision());
    } else if (reason instanceof Reason.Recounted recount) {
      return "its baseline is from other tools, so this is against commit "
          + recount.revision()
          + ", counted again with today's";
    } else if (reason instanceof Reason.ApprovedElsewhere other) {
      return words(
          "it has no baseline on this testbed, so this is an interleaved run beside %s, which was approved on %s",
          other.revision(), other.testbed());
    } else if (reason instanceof Reason.NotRecounted recount) {
      return "the approved commit cannot be counted again, since " + recount.why();
    } else if (reason instanceof Reason.BothSlower both) {
      return "the base, launched in turns with this one, is as much worse than the stored baseline, so the cause is something that they share: the machine, its software, or an installed program. "
          + (both.gross()
              ? "If that is as it should be, approve"
              : "If nothing that runs has changed, it is the machine's drift: approve --add-samples");
    } else if (reason instanceof Reason.LawInDoubt) {
      return "another law fits as well and shows no change; a further size would tell them apart";
    } else if (reason instanceof Reason.NoLaw) {
      return "no law fits its counts";
    } else if (reason instanceof Reason.AddsGrowth) {
      return "that law shows only in what the change adds to the counts";
    } else if (reason instanceof Reason.OtherAxes other) {
      return "its baseline predicts along "
          + String.join(" and ", other.before())
          + ", so approve it again";
    } else if (reason instanceof Reason.BaseDiffers base) {
      return "this change approved it, and the base gives " + Numbers.exact(base.value());
    } else if (reason instanceof Reason.WorseThanBase worse) {
      return "this is against the base; the baseline has "
          + Numbers.exact(worse.stored())
          + ", and this change did not approve that";
    } else if (reason instanceof Reason.NotWhatWasApproved other) {
      return "since the baseline was approved: " + Differences.of(other.differences());
    } else if (reason instanceof Reason.LastDigit digit) {
      return words(
          "it passed only because it moved by no more than its last printed digit, %s; print more digits, or set band: 0%%",
          Numbers.exact(digit.step()));
    } else if (reason instanceof Reason.Impossible impossible) {
      return impossible.value() == 0
          ? "exactly 0 is what a benchmark prints when it did not run, so this is no improvement"
          : "a negative value is an overflow or an error code, and no improvement";
    } else if (reason instanceof Reason.TurnedAround turned) {
      return words(
          "it is now defined so that %s is better, and its baseline says the opposite; until it is approved, it may move in neither direction",
          turned.now());
    } else if (reason instanceof Reason.NotNamed rule) {
      return words(
          "the tolerance at %s does not name this result, so it does not loosen it. If it should, add a rule with %s, or with kind: result",
          rule.place(), (rule.field() ? "region: " : "measure: ") + Words.quoted(rule.name()));
    } else if (reason instanceof Reason.CostsLittle little) {
      return "that is "
          + Numbers.percent(little.shareOfRun())
          + " % of the run time"
          + (little.runHeld() ? ", and the whole run is no slower" : "");
    }
    return CheckStory.of(reason);
  }

  public static String of(Disturbance disturbance) {
    String share = Numbers.percent(disturbance.share());
    return "the machine was busy: "
        + switch (disturbance.cause()) {
          case OTHER_PROCESSES -> "other processes used " + share + " % of its CPUs";
          case STEAL -> "its host took " + share + " % of the CPU time (steal)";
          case QUOTA -> "a CPU quota throttled it for " + share + " % of the time";
        };
  }

  private static String of(Reason.Noisy noisy) {
    String suspicion =
        switch (noisy.suspicion()) {
          case SOME_SLOW_LAUNCHES -> "some launches are much slower than any before; ";
          case SLOWDOWN -> "a slowdown is suspected; ";
          case NOTHING -> "";
        };
    String visible =
        noisy.baseline() == 0
            ? Numbers.quantity(noisy.visible(), "")
            : Numbers.percent(noisy.visible() / Math.abs(noisy.baseline())) + " %";
    String advice =
        switch (noisy.evidence()) {
          case PAIRS -> "more repetitions, a longer launch or a wider band would help";
          case TOO_FEW_RUNS_TO_KNOW_THE_DRIFT ->
              "run --against a revision, or teach the baseline its drift with approve --add-samples";
          case SEVERAL_RUNS -> "run --against a revision, or widen the band";
        };
    return suspicion + "the smallest change that this run could see is " + visible + "; " + advice;
  }

  /** The items of one list that another lacks. */
  private static String without(String list, String other) {
    List<String> common = List.of(other.split(", ", -1));
    String own =
        Stream.of(list.split(", ", -1))
            .filter(item -> !common.contains(item))
            .collect(joining(", "));
    return own.isEmpty() ? list : own;
  }

  private static String change(OptionalDouble change, String otherwise) {
    return change.isPresent() ? Numbers.change(change.getAsDouble()) : otherwise;
  }

  @SuppressWarnings(
      "AnnotateFormatMethod") // The annotation is Error Prone's own, and no dependency.
  private static String words(String format, Object... values) {
    return String.format(Locale.ROOT, format, values);
  }
}
