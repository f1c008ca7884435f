package dev.ranksum.explain;

import static java.util.stream.Collectors.joining;

import dev.ranksum.model.result.Reason;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.model.spec.Limit;
import dev.ranksum.text.Numbers;

/** The words for the checks that need no baseline. */
public final class CheckStory {
  private CheckStory() {}

  /** With every digit that was written. */
  public static String of(Limit.Bound bound) {
    return of(bound, bound.amount().unit(), 15);
  }

  /** For the reasons that {@link Notes} has no words of its own for. */
  static String of(Reason reason) {
    if (reason instanceof Reason.SameAsIn same) {
      return "the same as in " + same.caseId();
    } else if (reason instanceof Reason.DependsOn depends) {
      return of(depends);
    } else if (reason instanceof Reason.OnlyInOne lone) {
      return (lone.here()
              ? "this case has it, and " + lone.caseId()
              : lone.caseId() + " has it, and this case")
          + " does not, though the two should agree";
    } else if (reason instanceof Reason.MissesLimit miss) {
      return of(miss);
    } else if (reason instanceof Reason.MeetsLimits met) {
      return met.bounds().stream()
          .filter(bound -> Double.isFinite(bound.amount().value()))
          .map(bound -> of(bound, met.unit(), 7))
          .collect(joining(" and ", "it is ", ", as expected"));
    } else if (reason instanceof Reason.BelowBySign sign) {
      return Numbers.quantity(sign.value(), "")
          + " is below "
          + Numbers.exact(sign.limit())
          + " only by its sign, and a limit that stands alone holds the size. If it may be that low, add above: -inf or another lower limit";
    } else if (reason instanceof Reason.LimitUnfit unfit) {
      String unit = unfit.unit().orElse(null);
      return "the limit at "
          + unfit.place()
          + (unit == null
              ? " expects it, but nothing of that name was measured. Check its names, or remove it"
              : " has another unit than the metric, which has "
                  + (unit.isEmpty() ? "none" : unit)
                  + ". Give both the same");
    }
    return ((Reason.Recorded) reason).text();
  }

  private static String of(Reason.DependsOn depends) {
    String axes =
        depends.axes().stream()
            .map(axis -> axis.equals(CaseId.RANKS) ? "the number of ranks" : axis)
            .collect(joining(" or "));
    String there = " in " + depends.caseId();
    Reason.OnRanks ranks = depends.ranks().orElse(null);
    String how;
    if (ranks instanceof Reason.MovedOnRank moved) {
      how =
          ": on " + moved.origin() + " it is " + hereAndThere(moved.now(), moved.before()) + there;
    } else if (ranks != null) {
      how =
          ", and is not as"
              + there
              + ": "
              + Notes.of(ranks)
              + ". If each rank has only its own part, say with reduce: sum or max how the parts add up";
    } else {
      how =
          (depends.values().isEmpty()
                  ? ", and is not as"
                  : ": " + hereAndThere(depends.values().get(0), depends.values().get(1)))
              + there;
    }
    return "it depends on " + axes + how;
  }

  private static String hereAndThere(double here, double there) {
    return Numbers.exact(here) + " here, " + Numbers.exact(there);
  }

  private static String of(Reason.MissesLimit miss) {
    boolean finite = Double.isFinite(miss.value());
    int digits =
        finite
            ? Numbers.digitsToTellApart(miss.value(), miss.bound().amount().value(), miss.unit())
            : 3;
    // Rounded, a value could seem to lie within the band that it misses.
    int shown = miss.bound().band().isPresent() ? Math.max(7, digits) : digits;
    return (finite
            ? Numbers.quantity(miss.value(), miss.unit(), shown)
            : "a cell that has no finite value")
        + " is not "
        + of(miss.bound(), miss.unit(), Math.max(7, digits))
        + ", as "
        + miss.place()
        + " expects";
  }

  private static String of(Limit.Bound bound, String unit, int digits) {
    double limit = bound.amount().value();
    String amount = Double.isFinite(limit) ? Numbers.quantity(limit, unit, digits) : "-inf";
    if (bound.relation() != Limit.Relation.EQUALS) {
      return bound.relation() + " " + amount;
    }
    return bound
            .band()
            .map(
                band ->
                    "within "
                        + (band.around(limit) > band.absolute()
                            ? Numbers.percent(band.relative()) + " %"
                            : Numbers.quantity(band.absolute(), unit))
                        + " of ")
            .orElse("equal to ")
        + amount;
  }
}
