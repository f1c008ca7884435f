package dev.ranksum.scenario;

import dev.ranksum.model.spec.Jobs;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the command line sets for every scenario. */
public record Overrides(
    @Nullable String runtime,
    @Nullable String testbed,
    @Nullable String image,
    Map<String, String> buildArgs,
    @Nullable Jobs jobs) {
  /** The testbed that was asked for, else the one that the environment names. */
  public static @Nullable String testbedOr(@Nullable String asked) {
    String fromEnvironment = System.getenv("RANKSUM_TESTBED");
    return asked != null || fromEnvironment == null || fromEnvironment.isEmpty()
        ? asked
        : fromEnvironment;
  }
}
