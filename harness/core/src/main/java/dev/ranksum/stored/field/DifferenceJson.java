package dev.ranksum.stored.field;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.ranksum.model.field.Difference;
import dev.ranksum.model.result.Reason;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How the cells of a field differ. Any other difference is told by its metric's note alone. A fill
 * value is written as NaN.
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record DifferenceJson(
    @Nullable String otherCase, @JsonUnwrapped Difference.InCells inCells) {
  public static Optional<DifferenceJson> of(Reason.FieldDiffers reason) {
    return reason.difference() instanceof Difference.InCells cells
        ? Optional.of(new DifferenceJson(reason.otherCase().orElse(null), cells))
        : Optional.empty();
  }

  public Reason.FieldDiffers toModel() {
    return new Reason.FieldDiffers(inCells, Optional.ofNullable(otherCase));
  }
}
