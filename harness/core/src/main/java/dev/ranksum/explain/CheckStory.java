package dev.ranksum.explain;

import static java.util.stream.Collectors.joining;

import dev.ranksum.model.result.Reason;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.model.spec.Limit;
import dev.ranksum.text.Numbers;
import java.util.Optional;

/** The words for the checks that need no baseline. */
public final class CheckStory {
  private CheckStory() {}

  /** With every digit that was written. */
  public static String of(Limit.Bound bound) {
    return of(bound, bound.amount().unit(), 15);
  }

  /** Empty for a reason of another kind. */
  static Optional<String> of(Reason reason) {
    if (reason instanceof Reason.SameAsIn same) {
      return Optional.of("the same as in " + same.caseId());
    } else if (reason instanceof Reason.DependsOn depends) {
      return Optional.of(of(depends));
    } else if (reason instanceof Reason.OnlyInOne lone) {
      return Optional.of(
          (lone.here()
                  ? "this case has it, and " + lone.caseId()
                  : lone.caseId() + " has it, and this case")
              + " does not, though the two should agree");
    } else if (reason instanceof Reason.MissesLimit miss) {
      return Optional.of(of(miss));
    } else if (reason instanceof Reason.MeetsLimits met) {
      return Optional.of(
          met.bounds().stream()
              .map(bound -> of(bound, met.unit(), 7))
              .collect(joining(" and ", "it is ", ", as expected")));
    } else if (reason instanceof Reason.BelowBySign sign) {
      return Optional.of(
          Numbers.quantity(sign.value(), "")
              + " is below "
              + Numbers.exact(sign.limit())
              + " only by its sign. To limit its size, add above: -"
              + Numbers.exact(sign.limit())
              + "; else say with \"above\" how low it may be");
    } else if (reason instanceof Reason.LimitUnfit unfit) {
      return Optional.of(
          unfit
              .unit()
              .map(
                  unit ->
                      "the limit at "
                          + unfit.place()
                          + " has another unit than the metric, which has "
                          + (unit.isEmpty() ? "none" : unit)
                          + ". Give both the same")
              .orElse(
                  "the limit at "
                      + unfit.place()
                      + " expects it, but nothing of that name was measured. Check its names, or remove it"));
    }
    return Optional.empty();
  }

  private static String of(Reason.DependsOn depends) {
    String axes =
        depends.axes().stream()
            .map(axis -> axis.equals(CaseId.RANKS) ? "the number of ranks" : axis)
            .collect(joining(" or "));
    return "it depends on "
        + axes
        + (depends.values().isEmpty()
            ? ", and is not as"
            : ": "
                + Numbers.exact(depends.values().get(0))
                + " here, "
                + Numbers.exact(depends.values().get(1)))
        + " in "
        + depends.caseId();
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
    String amount = Numbers.quantity(limit, unit, digits);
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
