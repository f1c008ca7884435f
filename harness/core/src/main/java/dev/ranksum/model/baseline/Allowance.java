package dev.ranksum.model.baseline;

import dev.ranksum.model.Defaults;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An approved difference from the base of a change. It covers no larger change, and is spent once
 * the base has it.
 *
 * @param against the base's commit when it was approved, or a hash of its files
 * @param value how many times the other side's value the metric may be, or where that is zero, the
 *     value itself; null for a metric that is gone
 * @param terms empty for one that holds against that one revision only
 */
public record Allowance(
    MetricKey key,
    String against,
    @Nullable Double value,
    Optional<Terms> terms,
    Optional<Approval> approval) {
  /**
   * How things stood when it was approved, by which a later base is known to be no different.
   *
   * @param from the base's value; null where that says nothing of another measurement
   * @param after the run of the allowance that the base had for this metric, if it had one
   * @param testbed where {@code from} was measured; null if it holds on every machine
   * @param inputs a hash of the files and commands that were approved
   */
  public record Terms(
      @Nullable Double from,
      @Nullable String after,
      @Nullable String testbed,
      @Nullable String inputs) {}

  public Allowance(MetricKey key, String against, @Nullable Double value) {
    this(key, against, value, Optional.empty(), Optional.empty());
  }

  public Allowance approvedBy(Approval other) {
    return new Allowance(key, against, value, terms, Optional.of(other));
  }

  /** What it allows, whoever approved that. */
  public Allowance withoutApproval() {
    return new Allowance(key, against, value, terms, Optional.empty());
  }

  /**
   * This allowance for a later base, unless that has taken in this or another one for the metric
   * since.
   *
   * @param theirs the run of the allowance that the later base has for this metric, if it has one
   * @param testbed where both sides now run
   * @param inputs a hash of today's files and commands
   */
  public Optional<Allowance> carriedOver(
      @Nullable String theirs, String testbed, Supplier<String> inputs) {
    return terms
        .filter(then -> Objects.equals(then.after(), theirs))
        .map(
            then -> {
              boolean elsewhere = then.testbed() != null && !then.testbed().equals(testbed);
              // The very code that was approved holds no second slowdown, however the machine
              // drifts.
              boolean sameCode = then.inputs() != null && then.inputs().equals(inputs.get());
              return elsewhere || sameCode
                  ? new Allowance(
                      key,
                      against,
                      value,
                      Optional.of(new Terms(null, theirs, null, null)),
                      approval)
                  : this;
            });
  }

  /**
   * Whether the base has itself gone half of the approved way, as when it got the change without
   * its baseline. What is left between the two sides is then a second change.
   */
  public boolean isOvertakenBy(Metric base) {
    Double from = terms.map(Terms::from).orElse(null);
    if (from == null || value == null) {
      return false;
    }
    double way = from == 0 ? value : from * (value - 1);
    double moved = base.value() - from;
    return base.definition().kind() == Kind.TIMED
        ? moved * Math.signum(way)
            > Math.max(Math.abs(way) / 2, Defaults.TIMED_BAND * Math.abs(from))
        : Math.abs(moved) > Math.abs(way) / 2;
  }
}
