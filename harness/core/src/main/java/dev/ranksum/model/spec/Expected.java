package dev.ranksum.model.spec;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How the launches of a case are expected to end.
 *
 * @param retries how often a launch that fails is tried again
 */
public record Expected(
    int exitCode, int retries, List<Exemption> skipIf, List<Exemption> knownFailure) {
  /**
   * An entry of {@code skip_if} or {@code known_failure} whose axes are those of the case.
   *
   * @param testbeds it holds on a testbed that meets one of these; everywhere if there are none
   */
  public record Exemption(List<LabelCondition> testbeds, String reason) {}

  /** With a null {@code testbed} while that is not known. */
  public Optional<String> whySkipped(@Nullable String testbed) {
    return reasonOn(skipIf, testbed);
  }

  public Optional<String> whyFailing(@Nullable String testbed) {
    return reasonOn(knownFailure, testbed);
  }

  private static Optional<String> reasonOn(List<Exemption> all, @Nullable String testbed) {
    return all.stream()
        .filter(
            one ->
                one.testbeds().isEmpty()
                    || one.testbeds().stream().anyMatch(condition -> condition.matches(testbed)))
        .map(Exemption::reason)
        .findFirst();
  }
}
