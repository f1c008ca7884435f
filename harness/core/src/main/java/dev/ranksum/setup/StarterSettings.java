package dev.ranksum.setup;

import dev.ranksum.setup.build.Build;
import java.util.Map;
import java.util.Optional;

/** The text of a project's first {@code ranksum.yaml}. */
final class StarterSettings {
  private StarterSettings() {}

  static String text(Optional<Build> build) {
    return StarterTexts.fill(
        "ranksum.yaml",
        Map.of(
            "BUILDS",
            build
                .map(StarterSettings::shared)
                .orElseGet(() -> StarterTexts.text("no-build.yaml"))));
  }

  private static String shared(Build build) {
    return StarterTexts.fill(
        "build.yaml",
        Map.of(
            "REQUIRES",
            StarterTexts.lines("    requires: ", build.system().requires()),
            "COMMANDS",
            StarterTexts.lines("      ", build.commands())));
  }
}
