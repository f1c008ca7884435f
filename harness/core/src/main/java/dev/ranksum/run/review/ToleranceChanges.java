package dev.ranksum.run.review;

import static dev.ranksum.model.review.GateChange.Group.EDITED;
import static dev.ranksum.model.review.GateChange.Group.GONE;
import static dev.ranksum.model.review.GateChange.Group.LOOSENED;

import dev.ranksum.model.field.Norm;
import dev.ranksum.model.metric.Band;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.spec.Tolerance;
import dev.ranksum.text.Numbers;
import dev.ranksum.verdict.Criteria;
import dev.ranksum.verdict.Policy;
import dev.ranksum.verdict.Strictness;
import java.util.List;
import java.util.Optional;

/**
 * Where today's tolerances hold a metric less closely than the base's. Rules are compared by what
 * they do to each metric, since a new rule, or another order, loosens as well as an edit does.
 */
record ToleranceChanges(Criteria before, Criteria now, Changes.OfCase changes) {
  /** Unless the case was {@code measured}, it may have more metrics than those that are known. */
  void tell(List<KnownMetric> metrics, boolean measured) {
    if (rulesOf(before).equals(rulesOf(now))) {
      return;
    }
    metrics.forEach(metric -> tell(metric, metric.definition()));
    if (!measured && metrics.isEmpty()) {
      changes.add(EDITED, "other tolerances, and the case has no metrics here to try them on");
    }
  }

  private static List<Tolerance> rulesOf(Criteria criteria) {
    return criteria.tolerances().stream().map(Tolerance::withoutPlace).toList();
  }

  /** With the metric's {@code former} definition, since its kind decides which rules apply. */
  void tell(KnownMetric metric, Definition former) {
    Strictness was =
        new Policy(before, metric.key(), metric.role(), metric.counting(), former).strictness();
    Strictness is =
        new Policy(now, metric.key(), metric.role(), metric.counting(), metric.definition())
            .strictness();
    boolean gatedNow = metric.gatedNow().or(is::gate).or(metric::gatedBefore).orElse(true);
    boolean gatedBefore =
        was.gate()
            .orElse(was.named() || metric.gatedBefore().orElse(gatedNow || is.gate().isPresent()));
    if (!gatedBefore) {
      return;
    }
    if (!gatedNow) {
      // A region's share of the run decides too, and is no edit of a gate.
      if (!is.gate().equals(was.gate()) || is.named() != was.named()) {
        changes.add(GONE, metric.name(), "no longer gated", is.place());
      }
      return;
    }
    // A stronger kind's usual band allows no more than rounding.
    loosening(metric, was, is)
        .filter(how -> former.equals(metric.definition()) || is.place().isPresent())
        .ifPresent(how -> changes.add(LOOSENED, metric.name(), how, is.place()));
    was.sameAcross().stream()
        .filter(axis -> !is.sameAcross().contains(axis))
        .sorted()
        .forEach(axis -> changes.add(GONE, metric.name(), "no longer held equal across " + axis));
  }

  private static Optional<String> loosening(KnownMetric metric, Strictness was, Strictness is) {
    Band old = was.band();
    Band band = is.band();
    String unit = metric.definition().unit();
    // Cells and ranks have values of every size, and a value may leave zero.
    boolean wider =
        (metric.role() == Role.FIELD || metric.hasRanks() || metric.value() == 0)
            ? band.relative() > old.relative() || band.absolute() > old.absolute()
            : band.around(metric.value()) > old.around(metric.value());
    if (wider) {
      return Optional.of("tolerance " + words(old, unit) + " -> " + words(band, unit));
    }
    if (metric.role() == Role.FIELD && is.norm() != was.norm() && is.norm() != Norm.CELL) {
      return Optional.of("norm " + was.norm() + " -> " + is.norm());
    }
    if (was.allowsNothing() && !is.allowsNothing()) {
      return Optional.of("the last printed digit may differ");
    }
    return was.ownBand()
            && !is.ownBand()
            && (metric.role().isTime() || metric.role() == Role.INCLUSIVE_TIME)
        ? Optional.of("no band of its own, so it counts by its share of the run")
        : Optional.empty();
  }

  private static String words(Band band, String unit) {
    String share = Numbers.quantity(100 * band.relative(), "", 6) + " %";
    return band.absolute() > 0
        ? share + " or " + Numbers.quantity(band.absolute(), unit, 6)
        : share;
  }
}
