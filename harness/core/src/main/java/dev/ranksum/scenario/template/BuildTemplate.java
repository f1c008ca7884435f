package dev.ranksum.scenario.template;

import dev.ranksum.model.InputException;
import dev.ranksum.model.spec.Case;
import dev.ranksum.scenario.yaml.Mapping;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A shared build of {@code ranksum.yaml}, which may name the axes of the cases that use it.
 *
 * @param key that of its command in {@code owner}
 * @param settings absent for a build that is only a command
 */
public record BuildTemplate(
    String name,
    Mapping owner,
    String key,
    Optional<Mapping> settings,
    Duration timeout,
    boolean keep) {
  private static final String EXAMPLE = "make -C {{ source_dir }}";

  public BuildTemplate {
    Variables.requireWellFormed(owner, key, owner.required(key, EXAMPLE));
  }

  /**
   * The build for one point of a scenario's matrix.
   *
   * @param user the scenario's file
   * @throws InputException if it names an axis that the scenario lacks
   */
  public Case.SharedBuild filledWith(Map<String, String> axes, String user) {
    Variables variables = Variables.ofSharedBuild(axes, name, user);
    return new Case.SharedBuild(
        name,
        variables.command(owner, key, owner.required(key, EXAMPLE)),
        settings.map(own -> new FilledSettings(own, variables).texts("requires")).orElse(List.of()),
        timeout,
        keep);
  }
}
