package dev.ranksum.model.field;

/**
 * A variable in a few numbers.
 *
 * @param shape that in its first file
 * @param files how many have a part of it
 * @param notFinite its NaNs and infinities, without the fill values
 * @param digest equal for two variables with the same values in the same places
 */
public record FieldSummary(
    String shape,
    CellType type,
    int files,
    long cells,
    Sizes sizes,
    long notFinite,
    long fills,
    String digest) {
  /** Of the finite cells; all zero if there is none. */
  public record Sizes(double min, double max, double mean, double meanSize, double rms) {
    public double largest() {
      return Math.max(Math.abs(min), Math.abs(max));
    }
  }

  public long finite() {
    return cells - notFinite - fills;
  }
}
