package dev.ranksum.setup;

import dev.ranksum.files.Trees;
import dev.ranksum.model.Project;
import dev.ranksum.model.Version;
import dev.ranksum.scenario.locate.ScenarioFiles;
import dev.ranksum.setup.build.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Writes the files with which a project starts to use Ranksum. */
public final class Starter {
  private static final String SETTINGS = "ranksum.yaml";

  private Starter() {}

  /**
   * Writes what is not there yet, and tells of each step.
   *
   * @param limit for trying the project's build and its program
   * @return whether the scenarios can run as they are
   */
  public static boolean write(Project project, Duration limit, Consumer<String> out)
      throws IOException {
    NewFiles files = new NewFiles(project, out);
    if (hasScenarios(project)) {
      files.create(SETTINGS, settings(Optional.empty()));
      out.accept("kept    scenarios/");
      writeTheRest(files);
      return true;
    }
    Discovered finding = Discovery.of(project, limit, out);
    boolean sharedBuild = files.create(SETTINGS, settings(finding.build()));
    files.create(StarterScenario.FILE, new StarterScenario(finding, sharedBuild).text());
    Map<String, String> copies =
        finding.launched().map(launched -> launched.problem().shortened()).orElse(Map.of());
    for (Map.Entry<String, String> copy : copies.entrySet()) {
      files.create(StarterScenario.FOLDER + StarterScenario.copyOf(copy.getKey()), copy.getValue());
    }
    writeTheRest(files);
    out.accept("");
    new Advice(finding, sharedBuild ? SETTINGS : StarterScenario.FILE).lines().forEach(out);
    return finding.works();
  }

  private static boolean hasScenarios(Project project) throws IOException {
    return Files.isDirectory(project.scenarios())
        && Trees.files(project.scenarios(), path -> false).stream()
            .anyMatch(ScenarioFiles::isScenario);
  }

  private static void writeTheRest(NewFiles files) throws IOException {
    if (!files.create("pom.xml", StarterTexts.fill("pom.xml", Map.of("VERSION", Version.NUMBER)))
        && !files.textOf("pom.xml").contains("ranksum-maven-plugin")) {
      files
          .out()
          .accept(
              "        For mvn verify to gate, add the plugin dev.ranksum:ranksum-maven-plugin:"
                  + Version.NUMBER
                  + " with its goal verify.");
    }
    files.ignoreReports();
  }

  private static String settings(Optional<Build> build) {
    String builds = build.map(Starter::shared).orElseGet(() -> StarterTexts.text("no-build.yaml"));
    return StarterTexts.fill(SETTINGS, Map.of("BUILDS", builds));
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
