package dev.ranksum.chart.field;

import dev.ranksum.chart.draw.Captions;
import dev.ranksum.chart.draw.Figure;
import dev.ranksum.model.field.Difference;
import dev.ranksum.model.field.Picture;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The slice through a field's worst cell, and its error over the steps.
 *
 * @param other what the field was held to
 */
public record FieldFigures(
    MetricResult metric, Difference.InCells cells, Picture picture, String other) {
  public static List<FieldFigures> of(CaseResult result) {
    return result.metrics().stream()
        .flatMap(
            metric ->
                metric.fieldDifference().stream()
                    .flatMap(
                        reason ->
                            reason.picture().stream()
                                .map(
                                    picture ->
                                        new FieldFigures(
                                            metric,
                                            (Difference.InCells) reason.difference(),
                                            picture,
                                            reason
                                                .otherCase()
                                                .orElse(
                                                    metric.against().isPresent()
                                                        ? "The base"
                                                        : "Reference")))))
        .toList();
  }

  public String title() {
    return Captions.brief(metric.key().region())
        + (picture.fixed().isEmpty() ? "" : ", at " + picture.fixed());
  }

  public boolean isLine() {
    return picture.up().pixels() == 1;
  }

  /** The two sides, then their difference. */
  public List<Figure> slices() {
    return isLine()
        ? List.of(new LineSlice(picture).sides(other), difference("Difference"))
        : List.of(
            new PlaneSlice(picture).side(other, picture.before()),
            new PlaneSlice(picture).side("Now", picture.now()),
            difference("Difference"));
  }

  public Figure difference(String title) {
    String caption =
        "Now less "
            + (other.contains("[") ? other : other.toLowerCase(Locale.ROOT))
            + ". The ring is around "
            + cells.worst().at()
            + ".";
    return isLine()
        ? new LineSlice(picture).difference(title, caption)
        : new PlaneSlice(picture).difference(title, caption);
  }

  public @Nullable Figure steps() {
    return picture.steps() == null ? null : StepErrors.of(picture.steps(), cells.firstStep());
  }
}
