package dev.ranksum.run.review;

import static dev.ranksum.model.review.GateChange.Group.APPROVED;
import static dev.ranksum.model.review.GateChange.Group.EDITED;
import static dev.ranksum.model.review.GateChange.Group.GONE;
import static dev.ranksum.model.review.GateChange.Group.LOOSENED;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.collect.Formats;
import dev.ranksum.explain.Movement;
import dev.ranksum.model.baseline.Allowance;
import dev.ranksum.model.baseline.Approval;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.review.GateChange;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** How one case's baselines differ from the base's. */
record BaselineChanges(
    StoredLines before, StoredLines now, List<MetricResult> measured, Changes.OfCase changes) {
  private static final int LONGEST_REASON = 200;
  private static final String EDITED_ONLY = "edited, and not approved";

  /** A line that is not as the base has it. */
  private record Move(StoredLines.Entry entry, BaselineMetric old, BaselineMetric line) {
    String reason() {
      return old.approval().equals(line.approval()) ? EDITED_ONLY : reasonOf(line.approval());
    }

    GateChange.Size size() {
      return GateChange.Size.of(
          line.definition().kind() == Kind.RESULT,
          requireNonNull(old.value()),
          requireNonNull(line.value()));
    }
  }

  void tell() {
    Map<MetricKey, BaselineMetric> anywhere = before.byKey();
    Map<MetricKey, Double> onBase = new HashMap<>();
    measured.forEach(
        metric ->
            metric
                .reasonsOf(Reason.BaseDiffers.class)
                .forEach(base -> onBase.put(metric.key(), base.value())));
    Map<StoredLines.Entry, Move> moves = new LinkedHashMap<>();
    now.metrics()
        .forEach(
            (entry, line) -> {
              Optional<BaselineMetric> old =
                  formerSelf(entry, line, anywhere)
                      .or(
                          () ->
                              Optional.ofNullable(onBase.get(entry.key()))
                                  .map(value -> unapproved(line, value)));
              boolean wasGated = old.filter(BaselineMetric::gated).isPresent();
              if (wasGated) {
                tellRedefinition(old.get(), line);
              }
              if (!(line.gated() || wasGated || line.definition().kind() == Kind.RESULT)) {
                return;
              }
              if (entry.key().isDefect()) {
                tellDefect(old, line);
              } else if (old.isEmpty()) {
                changes.add(
                    APPROVED,
                    StoredLines.nameOf(line),
                    "a first baseline; " + reasonOf(line.approval()));
              } else if (!line.hasValueOf(old.get())) {
                moves.merge(
                    new StoredLines.Entry(entry.testbed(), entry.key().reducedBy(Reduce.SUM)),
                    new Move(entry, old.get(), line),
                    BaselineChanges::larger);
              }
            });
    moves
        .values()
        .forEach(move -> changes.approved(movement(move) + "; " + move.reason(), move.size()));
    tellAllowances();
    tellDeleted();
  }

  /** An accepted defect is told before any cost. */
  private void tellDefect(Optional<BaselineMetric> old, BaselineMetric line) {
    double was = old.map(BaselineMetric::value).orElse(0.0);
    double is = requireNonNull(line.value());
    if (is > was) {
      boolean edited = old.filter(one -> one.approval().equals(line.approval())).isPresent();
      changes.approved(
          "accepts the defect "
              + measured.stream()
                  .filter(metric -> metric.key().equals(line.key()))
                  .findFirst()
                  .map(Movement::subject)
                  .orElse(StoredLines.nameOf(line))
              + (is > 1 ? ", in " + Words.count(Math.round(is), "place") : "")
              + "; "
              + (edited ? EDITED_ONLY : reasonOf(line.approval())),
          GateChange.Size.of(true, was, is));
    }
  }

  /** A count that a whole baseline lacks was zero. */
  private Optional<BaselineMetric> formerSelf(
      StoredLines.Entry entry, BaselineMetric line, Map<MetricKey, BaselineMetric> anywhere) {
    Definition definition = line.definition();
    return Optional.ofNullable(before.metrics().get(entry))
        .or(
            () ->
                Optional.ofNullable(anywhere.get(entry.key()))
                    .filter(one -> one.definition().portable() != definition.portable()))
        .or(
            () ->
                Optional.of(unapproved(line, 0))
                    .filter(
                        zero ->
                            definition.kind() == Kind.EXACT
                                && definition.portable()
                                && Formats.isComplete(definition.source())
                                && (entry.key().isDefect()
                                    || entry.key().witness(definition.source()).stream()
                                        .allMatch(anywhere::containsKey))
                                && before.wholeSources().contains(definition.source())));
  }

  private static BaselineMetric unapproved(BaselineMetric like, double value) {
    return new BaselineMetric(
        like.key(), value, like.definition(), false, 0, null, null, List.of());
  }

  /** Of the reductions of one metric, the sum is told unless another has moved further. */
  private static Move larger(Move one, Move other) {
    return Collections.min(
        List.of(one, other),
        Comparator.comparing(Move::size, GateChange.Size.LARGEST_FIRST)
            .thenComparing(move -> move.line.key().reduce() != Reduce.SUM));
  }

  private static String movement(Move move) {
    BaselineMetric old = move.old;
    double before = requireNonNull(old.value());
    double after = requireNonNull(move.line.value());
    String unit = move.line.definition().unit();
    int digits =
        Math.max(
            Numbers.digitsToTellApart(before, after, unit),
            move.line.definition().kind() == Kind.RESULT ? 7 : 3);
    String name =
        StoredLines.nameOf(move.line)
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
    ReadingChanges.loosening(old.definition(), line.definition())
        .forEach(how -> changes.add(LOOSENED, StoredLines.nameOf(line), how));
    if (line.hasValueOf(old)
        && line.approval().equals(old.approval())
        && !holdsAsClosely(old, line)) {
      changes.add(EDITED, StoredLines.nameOf(line), "its baseline is edited, and not approved");
    }
  }

  /** Samples may be added to a timing. The functions and the tools only explain. */
  private static boolean holdsAsClosely(BaselineMetric old, BaselineMetric line) {
    return line.gated()
        && line.resolution() <= old.resolution()
        && line.definition().equals(old.definition());
  }

  private void tellAllowances() {
    Set<Allowance> known =
        before.accepted().stream().map(Allowance::withoutApproval).collect(toSet());
    now.accepted().stream()
        .filter(allowance -> !known.contains(allowance.withoutApproval()))
        .forEach(
            allowance ->
                changes.approved(
                    words(allowance) + "; " + reasonOf(allowance.approval()),
                    GateChange.Size.of(false, 1, requireNonNullElse(allowance.value(), 0.0))));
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
    anywhere.values().stream()
        .map(line -> line.definition().source())
        .distinct()
        .filter(
            source ->
                before.wholeSources().contains(source) && !now.wholeSources().contains(source))
        .forEach(
            source ->
                changes.add(
                    GONE, "the baseline no longer says that it has every count of " + source));
    before
        .metrics()
        .forEach(
            (entry, old) -> {
              BaselineMetric elsewhere = anywhere.get(entry.key());
              boolean moved =
                  elsewhere != null
                      && elsewhere.definition().portable() != old.definition().portable();
              if (!old.gated() || now.metrics().containsKey(entry) || moved) {
                return;
              }
              if (entry.key().isDefect()) {
                changes.add(APPROVED, StoredLines.nameOf(old), "no longer accepted");
              } else {
                changes.add(
                    GONE,
                    StoredLines.nameOf(old),
                    "the baseline"
                        + (entry.testbed().isEmpty() ? "" : " on " + entry.testbed())
                        + " is deleted");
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
