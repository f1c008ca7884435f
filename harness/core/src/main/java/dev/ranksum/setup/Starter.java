package dev.ranksum.setup;

import dev.ranksum.files.Trees;
import dev.ranksum.model.Project;
import dev.ranksum.model.Version;
import dev.ranksum.scenario.locate.ScenarioFiles;
import dev.ranksum.setup.build.Build;
import dev.ranksum.setup.suite.FoundSuite;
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
   * @param limit for trying the project's build, and its tests or its program
   * @return whether the scenarios can run as they are
   */
  public static boolean write(Project project, Duration limit, Consumer<String> out)
      throws IOException {
    NewFiles files = new NewFiles(project, out);
    if (hasScenarios(project)) {
      files.create(SETTINGS, settings(Optional.empty(), "program.yaml"));
      out.accept("kept    scenarios/");
      writeTheRest(files);
      return true;
    }
    Detected finding = Discovery.of(project, limit, out);
    return finding instanceof Suites suites
        ? write(suites, files)
        : write((Discovered) finding, files);
  }

  private static boolean write(Suites suites, NewFiles files) throws IOException {
    boolean fresh = files.create(SETTINGS, settings(suites.build(), "suite.yaml"));
    for (FoundSuite suite : suites.all()) {
      files.create(suites.fileOf(suite), suites.scenarioOf(suite));
    }
    writeTheRest(files);
    files.out().accept("");
    suites.advice().forEach(files.out());
    if (fresh || suites.build().isEmpty()) {
      return suites.works();
    }
    files.out().accept("To do: the tests need this build in " + SETTINGS + ":\n");
    shared(suites.build().get()).lines().forEach(files.out());
    return false;
  }

  private static boolean write(Discovered finding, NewFiles files) throws IOException {
    Consumer<String> out = files.out();
    boolean sharedBuild = files.create(SETTINGS, settings(finding.build(), "program.yaml"));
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

  private static String settings(Optional<Build> build, String rest) {
    String builds = build.map(Starter::shared).orElseGet(() -> StarterTexts.text("no-build.yaml"));
    return StarterTexts.fill(
        SETTINGS, Map.of("BUILDS", builds, "SETTINGS", StarterTexts.text(rest)));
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
