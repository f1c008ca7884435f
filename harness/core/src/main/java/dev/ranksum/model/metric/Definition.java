package dev.ranksum.model.metric;

import org.jspecify.annotations.Nullable;

/**
 * What a metric is, as its baseline pins it.
 *
 * @param portable whether one value holds for every machine
 * @param source the format that it was read from
 * @param varies whether this is a count that is judged as a timing, because it did not repeat
 * @param basis the simulator and the platform that a simulated value holds for
 */
public record Definition(
    String unit,
    Kind kind,
    Better better,
    boolean portable,
    String source,
    boolean varies,
    @Nullable String basis) {
  public boolean isInSeconds() {
    return unit.equals(Unit.SECONDS);
  }

  public Definition asVaryingCount() {
    return new Definition(unit, Kind.TIMED, better, false, source, true, basis);
  }
}
