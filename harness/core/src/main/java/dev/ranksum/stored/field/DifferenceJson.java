package dev.ranksum.stored.field;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Difference;
import dev.ranksum.model.field.FieldTolerance;
import dev.ranksum.model.field.Norm;
import dev.ranksum.model.result.Reason;
import dev.ranksum.stored.Json;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How the cells of a field differ. Any other difference is told by its metric's note alone. */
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
    Worst worst,
    double relative,
    boolean rounding,
    NormsJson norms,
    NormsJson referenceNorms,
    @Nullable String firstStep,
    @Nullable PictureJson picture) {
  /** A fill value is written as NaN. */
  record Worst(String at, double reference, double now, double change) {}

  record NormsJson(double l1, double l2, double max) {
    static NormsJson of(Difference.Norms of) {
      return new NormsJson(of.l1(), of.l2(), of.max());
    }

    Difference.Norms toModel() {
      return new Difference.Norms(l1, l2, max);
    }
  }

  public DifferenceJson {
    Json.required(norm, "norm");
    Json.required(type, "type");
    Json.required(Json.required(worst, "worst").at, "at");
    Json.required(norms, "norms");
    Json.required(referenceNorms, "reference_norms");
  }

  public static Optional<DifferenceJson> of(Reason.FieldDiffers reason) {
    if (!(reason.difference() instanceof Difference.InCells of)) {
      return Optional.empty();
    }
    Difference.Spot worst = of.worst();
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
            new Worst(worst.at(), worst.before(), worst.now(), worst.change()),
            of.relative(),
            of.rounding(),
            NormsJson.of(of.norms()),
            NormsJson.of(of.scale()),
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
            new Difference.Spot(worst.at, worst.reference, worst.now, worst.change),
            relative,
            rounding,
            norms.toModel(),
            referenceNorms.toModel(),
            requireNonNullElse(firstStep, ""),
            Optional.ofNullable(picture).map(PictureJson::toModel)),
        Optional.ofNullable(otherCase));
  }
}
