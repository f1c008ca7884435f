package dev.ranksum.model.baseline;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Why, when and with what a baseline was approved.
 *
 * @param run the id of the run whose results were approved
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Approval(
    @Nullable String reason,
    @Nullable String commit,
    String date,
    String run,
    Map<String, String> tools) {
  public Approval {
    requireNonNull(date, "\"date\" is missing");
    requireNonNull(run, "\"run\" is missing");
    tools =
        Collections.unmodifiableMap(new TreeMap<>(requireNonNull(tools, "\"tools\" is missing")));
  }
}
