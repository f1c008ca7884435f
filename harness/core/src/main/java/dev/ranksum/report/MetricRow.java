package dev.ranksum.report;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.chart.draw.Captions;
import dev.ranksum.explain.Movement;
import dev.ranksum.explain.Notes;
import dev.ranksum.model.Defaults;
import dev.ranksum.model.field.Difference;
import dev.ranksum.model.field.Norm;
import dev.ranksum.model.metric.Band;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import dev.ranksum.report.part.ChangeBar;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A line of a case's table.
 *
 * @param spark the path of its history; empty if it has none
 */
record MetricRow(MetricResult metric, @Nullable Choice choice, String spark) {
  private static final int LONGEST_NAME = 300;
  private static final int STEADY_DIGITS = 4;

  /** What a row takes beside its names, in bytes. */
  private static final int MARKUP = 900;

  /** The most that a character grows by being escaped. */
  private static final int ESCAPED = 6;

  public String region() {
    return Words.shortened(metric.key().region(), LONGEST_NAME);
  }

  /** What a screen reader calls its box. */
  public String name() {
    MetricKey key = metric.key();
    return new MetricKey(region(), key.labels(), key.measure(), key.reduce()).toString();
  }

  /** Empty if the numbers say all. */
  public String note() {
    return Notes.of(metric).orElse(metric.role() == Role.DEFECT ? Movement.subject(metric) : "");
  }

  public String before() {
    return jittering(metric.baseline()).orElseGet(() -> Movement.before(metric));
  }

  public String after() {
    return jittering(metric.current()).orElseGet(() -> Movement.after(metric));
  }

  /** Such a count runs to a dozen digits, of which the last are jitter. */
  private Optional<String> jittering(@Nullable Double value) {
    return Optional.ofNullable(value)
        .filter(unused -> metric.counting().jitters())
        .map(count -> Captions.quantity(count, metric.definition().unit(), STEADY_DIGITS));
  }

  public String change() {
    return cells()
        .filter(cells -> !cells.tolerated())
        .map(cells -> Words.count(cells.differing(), "cell"))
        .orElseGet(() -> Movement.change(metric));
  }

  /** The change and its interval, between which a line may break. */
  public List<String> changeInParts() {
    return List.of(change().split(" (?=\\[)", 2));
  }

  private Optional<Difference.InCells> cells() {
    return metric
        .fieldDifference()
        .map(Reason.FieldDiffers::difference)
        .filter(Difference.InCells.class::isInstance)
        .map(Difference.InCells.class::cast);
  }

  public @Nullable ChangeBar bar() {
    return metric.role() == Role.FIELD ? null : ChangeBar.of(metric);
  }

  /** The last printed digit of a value stands in for a band that is narrower than that. */
  public String band() {
    Band band = metric.band();
    double resolution = metric.standard().resolution();
    if (ChangeBar.leeway(metric) > band.around(requireNonNullElse(metric.baseline(), 0.0))) {
      return "last digit, " + Numbers.quantity(resolution, metric.definition().unit());
    }
    String relative =
        band.relative() == 0 || (band.relative() == Defaults.RESULT_BAND && isWhole())
            ? ""
            : Numbers.percent(band.relative())
                + " %"
                + cells()
                    .map(cells -> cells.tolerance().norm())
                    .filter(norm -> norm != Norm.CELL)
                    .map(norm -> " of " + norm)
                    .orElse("");
    String absolute =
        band.absolute() == 0 ? "" : Numbers.quantity(band.absolute(), metric.definition().unit());
    return relative.isEmpty() && absolute.isEmpty()
        ? "exact"
        : relative + (relative.isEmpty() || absolute.isEmpty() ? "" : " or ") + absolute;
  }

  /** The default band is for rounding, which whole numbers do not have. */
  private boolean isWhole() {
    return metric.role() == Role.FIELD
        ? metric
            .baselineField()
            .or(metric::field)
            .filter(field -> field.summary().type().epsilon() == 0)
            .isPresent()
        : Stream.of(metric.baseline(), metric.current())
            .allMatch(value -> value == null || Numbers.isWhole(value));
  }

  /** No less than it takes on the page, in bytes. */
  long size() {
    String text =
        region()
            + metric.key().labels()
            + metric.key().measure()
            + note()
            + (choice == null ? "" : choice.word() + choice.namedAnswers() + name());
    return (long) MARKUP
        + spark.length()
        + text.chars()
            .map(
                c ->
                    c < 0x80 && (Character.isLetterOrDigit(c) || " _:,".indexOf(c) >= 0)
                        ? 1
                        : ESCAPED)
            .sum();
  }
}
