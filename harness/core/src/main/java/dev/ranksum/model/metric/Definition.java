package dev.ranksum.model.metric;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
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
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean varies,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String basis) {
  public Definition {
    requireNonNull(unit, "\"unit\" is missing");
    requireNonNull(kind, "\"kind\" is missing");
    requireNonNull(better, "\"better\" is missing");
    requireNonNull(source, "\"source\" is missing");
  }

  public Definition asVaryingCount() {
    return new Definition(unit, Kind.TIMED, better, false, source, true, basis);
  }
}
