package dev.ranksum.scenario;

import static java.util.Objects.requireNonNull;

import dev.ranksum.model.Defaults;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.LateText;
import dev.ranksum.scenario.template.Variables;
import dev.ranksum.scenario.yaml.Durations;
import dev.ranksum.scenario.yaml.Mapping;
import dev.ranksum.text.Suggestion;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What {@code ranksum.yaml} gives every scenario.
 *
 * @param inherited the chosen testbed's settings, then the defaults, then the file's own
 */
record ProjectSettings(
    List<Mapping> inherited,
    Map<String, Case.SharedBuild> builds,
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

  private static Map<String, Case.SharedBuild> builds(Mapping builds) {
    Map<String, Case.SharedBuild> byName = new LinkedHashMap<>();
    Variables variables = new Variables(Map.of(), Set.of());
    for (String name : builds.keys()) {
      Keys.requireIdentifier(builds, name, "a build");
      if (builds.isMap(name)) {
        Mapping build = builds.mapping(name);
        build.allowOnly(Keys.BUILD);
        LateText command =
            variables.command(build, "build", build.required("build", "make -C {{ source_dir }}"));
        byName.put(
            name,
            new Case.SharedBuild(
                name,
                command,
                build.texts("requires"),
                Durations.read(build, "timeout").orElse(Defaults.BUILD_TIMEOUT)));
      } else {
        byName.put(
            name,
            new Case.SharedBuild(
                name,
                variables.command(builds, name, builds.required(name, "make")),
                List.of(),
                Defaults.BUILD_TIMEOUT));
      }
    }
    return byName;
  }
}
