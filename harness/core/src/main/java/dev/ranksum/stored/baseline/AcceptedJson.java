package dev.ranksum.stored.baseline;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.ranksum.model.baseline.Allowance;
import dev.ranksum.model.baseline.Approval;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An allowance. One without {@code from} holds against its one revision only. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record AcceptedJson(
    @Nullable Double factor,
    @Nullable Boolean gone,
    Reduce reduce,
    String against,
    @Nullable Double from,
    @Nullable String after,
    @Nullable String testbed,
    @Nullable String inputs) {
  AcceptedJson {
    if ((factor == null) != Boolean.TRUE.equals(gone)) {
      throw new IllegalArgumentException(
          "what is accepted has either a \"factor\", or is \"gone\"");
    }
  }

  static AcceptedJson of(Allowance of) {
    Allowance.Terms terms = of.terms().orElse(new Allowance.Terms(null, null, null, null));
    return new AcceptedJson(
        of.value(),
        of.value() == null ? true : null,
        of.key().reduce(),
        of.against(),
        terms.from(),
        terms.after(),
        terms.testbed(),
        terms.inputs());
  }

  Allowance toModel(MetricKey key, Approval approval) {
    return new Allowance(
        key.reducedBy(reduce),
        against,
        factor,
        from == null
            ? Optional.empty()
            : Optional.of(new Allowance.Terms(from, after, testbed, inputs)),
        Optional.of(approval));
  }
}
