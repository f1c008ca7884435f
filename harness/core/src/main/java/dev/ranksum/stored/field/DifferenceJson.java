package dev.ranksum.stored.field;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Difference;
import dev.ranksum.model.field.FieldTolerance;
import dev.ranksum.model.field.Norm;
import dev.ranksum.model.result.Reason;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How the cells of a field differ. Any other difference is told by its metric's note alone. A fill
 * value is written as NaN.
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record DifferenceJson(
    @Nullable String otherCase,
    boolean tolerated,
    Norm norm,
    double band,
    double absolute,
    CellType type,
    long cells,
    long differing,
    long oneSided,
    Difference.Spot worst,
    double relative,
    boolean rounding,
    Difference.Norms norms,
    Difference.Norms referenceNorms,
    @Nullable String firstStep,
    @Nullable PictureJson picture) {
  public static Optional<DifferenceJson> of(Reason.FieldDiffers reason) {
    if (!(reason.difference() instanceof Difference.InCells of)) {
      return Optional.empty();
    }

    return Optional.of(
        new DifferenceJson(
            reason.otherCase().orElse(null),
            of.tolerated(),
            of.tolerance().norm(),
            of.tolerance().relative(),
            of.tolerance().absolute(),
            of.type(),
            of.cells(),
            of.differing(),
            of.oneSided(),
            of.worst(),
            of.relative(),
            of.rounding(),
            of.norms(),
            of.scale(),
            of.firstStep(),
            of.picture().map(PictureJson::of).orElse(null)));
  }

  public Reason.FieldDiffers toModel() {
    return new Reason.FieldDiffers(
        new Difference.InCells(
            tolerated,
            new FieldTolerance(norm, band, absolute),
            type,
            cells,
            differing,
            oneSided,
            worst,
            relative,
            rounding,
            norms,
            referenceNorms,
            requireNonNullElse(firstStep, ""),
            Optional.ofNullable(picture).map(PictureJson::toModel)),
        Optional.ofNullable(otherCase));
  }
}
