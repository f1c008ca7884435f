package dev.ranksum.setup;

import dev.ranksum.setup.build.Build;
import java.util.Map;
import java.util.Optional;

/** The text of a project's first {@code ranksum.yaml}. */
final class StarterSettings {
  private StarterSettings() {}

  static String text(Optional<Build> build) {
    return Templates.fill(
        "ranksum.yaml",
        Map.of(
            "BUILDS",
            build.map(StarterSettings::shared).orElseGet(() -> Templates.text("no-build.yaml"))));
  }

  private static String shared(Build build) {
    return Templates.fill(
        "build.yaml",
        Map.of(
            "REQUIRES",
            Templates.lines("    requires: ", build.system().requires()),
            "COMMANDS",
            Templates.lines("      ", build.commands())));
  }
}
