package dev.ranksum.run.review;

import static dev.ranksum.model.review.GateChange.Group.GONE;
import static dev.ranksum.model.review.GateChange.Group.LOOSENED;
import static java.util.stream.Collectors.joining;

import dev.ranksum.explain.CheckStory;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Limit;
import dev.ranksum.text.Glob;
import dev.ranksum.verdict.LimitCheck;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** Where today's {@code expect} admits a value that the base's does not. */
record LimitChanges(Case before, Case now, Changes.OfCase changes) {
  private record Held(Limit limit, Limit.Bound bound) {}

  void tell(List<KnownMetric> metrics) {
    for (Limit limit : before.limits()) {
      List<KnownMetric> held =
          metrics.stream().filter(metric -> holds(limit, before, metric)).toList();
      for (KnownMetric metric : held) {
        compare(limit, metric.name(), (other, wanted) -> holds(other, wanted, metric));
      }
      // It forbids a call that is never made, or the case has not run.
      if (held.isEmpty() && limit.selector().matchesCase(before.id().toString())) {
        compare(
            limit,
            nameOf(limit),
            (other, wanted) ->
                nameOf(other).equals(nameOf(limit))
                    && other.selector().matchesCase(wanted.id().toString()));
      }
    }
  }

  private static boolean holds(Limit limit, Case wanted, KnownMetric metric) {
    boolean attribute = metric.role() == Role.FIELD && metric.key().region().contains("@");
    return (!attribute || limit.namesAttributes())
        && limit
            .selector()
            .matches(wanted.id().toString(), metric.key(), metric.definition().kind());
  }

  private static String nameOf(Limit limit) {
    return Stream.of(limit.selector().region(), limit.selector().measure())
        .filter(Objects::nonNull)
        .map(Glob::text)
        .collect(joining(" "));
  }

  private void compare(Limit old, String metric, BiPredicate<Limit, Case> applies) {
    List<Held> todays = boundsOf(now, applies);
    double oldFloor = floorOf(boundsOf(before, applies));
    double least =
        todays.stream().mapToDouble(held -> least(held.bound)).reduce(floorOf(todays), Math::max);
    double most =
        todays.stream()
            .mapToDouble(held -> most(held.bound))
            .min()
            .orElse(Double.POSITIVE_INFINITY);
    for (Limit.Bound bound : old.bounds()) {
      if (least >= Math.max(least(bound), oldFloor) && most <= most(bound)) {
        continue;
      }
      String was = "limit " + CheckStory.of(bound);
      todays.stream()
          .filter(held -> !old.bounds().contains(held.bound))
          .min(Comparator.comparing(held -> held.bound.relation() != bound.relation()))
          .ifPresentOrElse(
              held ->
                  changes.add(
                      LOOSENED,
                      metric,
                      was + " -> " + CheckStory.of(held.bound),
                      Optional.of(held.limit.place())),
              () -> changes.add(GONE, metric, was));
    }
  }

  private static List<Held> boundsOf(Case wanted, BiPredicate<Limit, Case> applies) {
    return wanted.limits().stream()
        .filter(limit -> applies.test(limit, wanted))
        .flatMap(limit -> limit.bounds().stream().map(bound -> new Held(limit, bound)))
        .toList();
  }

  private static double floorOf(List<Held> all) {
    return LimitCheck.impliedFloor(all.stream().map(Held::bound).toList());
  }

  private static double least(Limit.Bound bound) {
    return bound.relation() == Limit.Relation.BELOW
        ? Double.NEGATIVE_INFINITY
        : bound.amount().value() - leeway(bound);
  }

  private static double most(Limit.Bound bound) {
    return bound.relation() == Limit.Relation.ABOVE
        ? Double.POSITIVE_INFINITY
        : bound.amount().value() + leeway(bound);
  }

  private static double leeway(Limit.Bound bound) {
    return bound.band().map(band -> band.around(bound.amount().value())).orElse(0.0);
  }
}
