package dev.ranksum.run.review;

import static dev.ranksum.model.review.GateChange.Group.APPROVED;
import static dev.ranksum.model.review.GateChange.Group.GONE;
import static dev.ranksum.model.review.GateChange.Group.LOOSENED;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.baseline.Allowance;
import dev.ranksum.model.baseline.Approval;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** How one case's baselines differ from the base's. */
record BaselineChanges(Lines before, Lines now, Changes.OfCase changes) {
  private static final int MOST_NAMED = 3;
  private static final int LONGEST_REASON = 200;

  /** A line that is not as the base has it. */
  private record Move(Lines.Entry entry, Optional<BaselineMetric> old, BaselineMetric line) {
    String reason() {
      return old.filter(one -> one.approval().equals(line.approval())).isPresent()
          ? "edited, and not approved"
          : reasonOf(line.approval());
    }
  }

  void tell() {
    Map<MetricKey, BaselineMetric> anywhere = before.byKey();
    List<Move> moves = new ArrayList<>();
    now.metrics()
        .forEach(
            (entry, line) -> {
              Optional<BaselineMetric> old =
                  Optional.ofNullable(before.metrics().get(entry))
                      .or(
                          () ->
                              Optional.ofNullable(anywhere.get(entry.key()))
                                  .filter(
                                      one ->
                                          one.definition().portable()
                                              != line.definition().portable()));
              if ((line.gated()
                      || old.filter(BaselineMetric::gated).isPresent()
                      || line.definition().kind() == Kind.RESULT)
                  && old.filter(line::hasValueOf).isEmpty()) {
                moves.add(new Move(entry, old, line));
              }
              old.filter(BaselineMetric::gated).ifPresent(one -> tellRedefinition(one, line));
            });
    moves.stream()
        .sorted(
            Comparator.comparing((Move move) -> move.line.definition().kind())
                .reversed()
                .thenComparing(move -> move.line.key().reduce() != Reduce.SUM))
        .collect(groupingBy(Move::reason, LinkedHashMap::new, Collectors.toList()))
        .forEach(this::tellApproval);
    tellAllowances();
    tellDeleted();
  }

  private void tellApproval(String reason, List<Move> moves) {
    Set<MetricKey> told = new HashSet<>();
    Map<Boolean, List<String>> moved =
        moves.stream()
            .filter(move -> move.old.isPresent() && told.add(move.line.key().reducedBy(Reduce.SUM)))
            .collect(
                Collectors.partitioningBy(
                    move -> move.line.definition().kind() == Kind.RESULT,
                    Collectors.mapping(BaselineChanges::movement, Collectors.toList())));
    long fresh = moves.stream().filter(move -> move.old.isEmpty()).count();
    // No changed answer is left out.
    List<String> answers = requireNonNull(moved.get(true));
    for (int from = 0; from < answers.size(); from += MOST_NAMED) {
      changes.add(
          APPROVED,
          String.join(", ", answers.subList(from, Math.min(answers.size(), from + MOST_NAMED)))
              + "; "
              + reason);
    }
    List<String> costs = requireNonNull(moved.get(false));
    if (!costs.isEmpty()) {
      changes.add(APPROVED, Words.some(costs, MOST_NAMED) + "; " + reason);
    }
    if (fresh > 0) {
      changes.add(APPROVED, "a first baseline for " + Words.count(fresh, "metric") + "; " + reason);
    }
  }

  private static String movement(Move move) {
    BaselineMetric old = move.old.orElseThrow();
    double before = requireNonNull(old.value());
    double after = requireNonNull(move.line.value());
    String unit = move.line.definition().unit();
    int digits =
        Math.max(
            Numbers.digitsToTellApart(before, after, unit),
            move.line.definition().kind() == Kind.RESULT ? 7 : 3);
    String name =
        Lines.nameOf(move.line)
            + (move.entry.testbed().isEmpty() ? "" : " on " + move.entry.testbed());
    if (before == after) {
      return name
          + (move.line.field().isPresent()
              ? " has other cells"
              : " is spread otherwise over the ranks");
    }
    return name
        + (move.line.field().isPresent() ? " rms " : " ")
        + Numbers.quantity(before, old.definition().unit(), digits)
        + " -> "
        + Numbers.quantity(after, unit, digits)
        + (before > 0 && after >= 0 && Double.isFinite(after / before)
            ? " (" + Numbers.change(after / before - 1) + ")"
            : "");
  }

  /** A baseline pins what a metric is, so an approval can loosen it with no tolerance touched. */
  private void tellRedefinition(BaselineMetric old, BaselineMetric line) {
    Definition was = old.definition();
    Definition is = line.definition();
    Consumer<String> loosened =
        how -> changes.add(LOOSENED, Lines.nameOf(line), how, Optional.empty());
    if (is.kind().compareTo(was.kind()) < 0) {
      loosened.accept("kind " + was.kind() + " -> " + is.kind());
    } else if (was.portable() && !is.portable()) {
      loosened.accept("the baseline holds on one testbed only");
    }
    if (is.kind() != Kind.RESULT && is.better() != was.better()) {
      loosened.accept("better " + Words.of(was.better()) + " -> " + Words.of(is.better()));
    }
  }

  private void tellAllowances() {
    Set<Allowance> known =
        before.accepted().stream().map(Allowance::withoutApproval).collect(toSet());
    now.accepted().stream()
        .filter(allowance -> !known.contains(allowance.withoutApproval()))
        .collect(
            groupingBy(
                allowance -> reasonOf(allowance.approval()),
                LinkedHashMap::new,
                Collectors.mapping(BaselineChanges::words, Collectors.toList())))
        .forEach(
            (reason, what) -> changes.add(APPROVED, Words.some(what, MOST_NAMED) + "; " + reason));
  }

  private static String words(Allowance allowance) {
    Double value = allowance.value();
    return allowance.key()
        + (value == null
            ? " may be gone"
            : " may be " + Numbers.quantity(value, "") + " times the base's");
  }

  private void tellDeleted() {
    Map<MetricKey, BaselineMetric> anywhere = now.byKey();
    before
        .metrics()
        .forEach(
            (entry, old) -> {
              BaselineMetric elsewhere = anywhere.get(entry.key());
              boolean moved =
                  elsewhere != null
                      && elsewhere.definition().portable() != old.definition().portable();
              if (old.gated() && !now.metrics().containsKey(entry) && !moved) {
                changes.add(
                    GONE,
                    Lines.nameOf(old),
                    "the baseline"
                        + (entry.testbed().isEmpty() ? "" : " on " + entry.testbed())
                        + " is deleted",
                    Optional.empty());
              }
            });
  }

  private static String reasonOf(Optional<Approval> approval) {
    return approval
        .map(Approval::reason)
        .map(reason -> "reason: " + Words.shortened(reason, LONGEST_REASON))
        .orElse("no reason given");
  }
}
