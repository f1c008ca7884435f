package dev.ranksum.scenario;

import static java.util.Objects.requireNonNull;

import dev.ranksum.model.Defaults;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.scenario.template.BuildTemplate;
import dev.ranksum.scenario.yaml.Durations;
import dev.ranksum.scenario.yaml.Mapping;
import dev.ranksum.text.Suggestion;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What {@code ranksum.yaml} gives every scenario.
 *
 * @param inherited the chosen testbed's settings, then the defaults, then the file's own
 */
record ProjectSettings(
    List<Mapping> inherited,
    Map<String, BuildTemplate> builds,
    Set<String> testbeds,
    List<String> optionalTags,
    Mapping formats,
    List<String> warnings) {
  static ProjectSettings read(Project project, @Nullable String testbed) {
    Path path = project.settingsFile();
    if (!Files.exists(path) && Files.exists(path.resolveSibling("ranksum.yml"))) {
      throw new InputException("ranksum.yml is not read. Rename it to ranksum.yaml.");
    }
    Mapping root = Mapping.readIfPresent(path, project.show(path));
    root.allowOnly(Keys.PROJECT);
    Mapping defaults = root.mapping("defaults");
    defaults.allowOnly(Keys.INHERITED);
    Mapping testbeds = root.mapping("testbeds");
    testbeds.keys().forEach(name -> testbeds.mapping(name).allowOnly(Keys.INHERITED));

    boolean undefined = testbed != null && !testbeds.keys().isEmpty() && !testbeds.has(testbed);
    List<String> warnings =
        undefined
            ? List.of(
                "ranksum.yaml does not define the testbed \""
                    + testbed
                    + "\", so it only names the timings. "
                    + Suggestion.among(requireNonNull(testbed), testbeds.keys()))
            : List.of();
    return new ProjectSettings(
        testbed == null
            ? List.of(defaults, root)
            : List.of(testbeds.mapping(testbed), defaults, root),
        builds(root.mapping("builds")),
        testbeds.keys(),
        root.texts("optional_tags"),
        root.mapping("formats"),
        warnings);
  }

  private static Map<String, BuildTemplate> builds(Mapping builds) {
    Map<String, BuildTemplate> byName = new LinkedHashMap<>();
    for (String name : builds.keys()) {
      Keys.requireIdentifier(builds, name, "a build");
      byName.put(
          name,
          builds.isMap(name)
              ? build(name, builds.mapping(name))
              : new BuildTemplate(
                  name, builds, name, Optional.empty(), Defaults.BUILD_TIMEOUT, false));
    }
    return byName;
  }

  private static BuildTemplate build(String name, Mapping build) {
    build.allowOnly(Keys.BUILD);
    return new BuildTemplate(
        name,
        build,
        "build",
        Optional.of(build),
        Durations.read(build, "timeout").orElse(Defaults.BUILD_TIMEOUT),
        build.flag("keep").orElse(false));
  }
}
