package dev.ranksum.engine;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.Project;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.run.plan.Gating;
import dev.ranksum.run.plan.Invocation;
import dev.ranksum.run.plan.RunOptions;
import dev.ranksum.run.plan.Timing;
import dev.ranksum.run.publish.Destination;
import dev.ranksum.scenario.Overrides;
import dev.ranksum.text.Glob;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.platform.engine.ConfigurationParameters;
import org.junit.platform.engine.EngineDiscoveryRequest;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DirectorySelector;
import org.junit.platform.engine.discovery.FileSelector;
import org.junit.platform.engine.discovery.UniqueIdSelector;

/** Reads a run's options from selectors and {@code ranksum.*} configuration parameters. */
final class RequestedOptions {
  private RequestedOptions() {}

  /**
   * Empty where the request selects nothing that could be a scenario, as when a build tool scans
   * for test classes.
   */
  static Optional<RunOptions> of(EngineDiscoveryRequest request) {
    List<Path> paths =
        Stream.concat(
                request.getSelectorsByType(DirectorySelector.class).stream()
                    .map(DirectorySelector::getPath),
                request.getSelectorsByType(FileSelector.class).stream()
                    .map(FileSelector::getPath)
                    .filter(file -> file.toString().contains(".scenario.")))
            .map(path -> path.toAbsolutePath().normalize())
            .toList();
    boolean byId =
        request.getSelectorsByType(UniqueIdSelector.class).stream()
            .anyMatch(selector -> RunDescriptor.isOurs(selector.getUniqueId()));
    if (paths.isEmpty() && !byId) {
      return Optional.empty();
    }
    ConfigurationParameters parameters = request.getConfigurationParameters();
    Function<String, Optional<String>> parameter = name -> parameters.get("ranksum." + name);
    Path root =
        parameter
            .apply("root")
            .map(Path::of)
            .orElseGet(
                () -> rootAbove(paths.isEmpty() ? Path.of("").toAbsolutePath() : paths.get(0)));
    Overrides overrides =
        new Overrides(
            parameter.apply("runtime").orElse(null),
            Overrides.testbedOr(parameter.apply("testbed").orElse(null)),
            parameter.apply("image").orElse(null),
            Map.of());
    Set<Kind> kinds = constants(parameter.apply("gate"), Kind.class);
    Gating gating =
        new Gating(
            kinds.isEmpty() ? Gating.USUAL.kinds() : kinds,
            constants(parameter.apply("failOn"), Gating.FailOn.class));
    return Optional.of(
        new RunOptions(
            new Project(root),
            paths,
            parameter.apply("filter").map(Glob::new).stream().toList(),
            words(parameter.apply("tag")),
            overrides,
            gating,
            new Timing(
                parameter.apply("against").orElse(null),
                !parameter.apply("noConfirm").map(Boolean::valueOf).orElse(false),
                null),
            Destination.in(
                new Project(root),
                parameter.apply("output").map(Path::of).orElse(null),
                parameter.apply("history").map(Path::of).orElse(null)),
            Invocation.NONE));
  }

  /** The tests that an IDE asks for by id; none if it asks for all. */
  static List<UniqueId> selectedIds(EngineDiscoveryRequest request, UniqueId engine) {
    return request.getSelectorsByType(UniqueIdSelector.class).stream()
        .map(UniqueIdSelector::getUniqueId)
        .filter(id -> id.hasPrefix(engine))
        .toList();
  }

  private static Path rootAbove(Path start) {
    for (Path folder = start; folder != null; folder = folder.getParent()) {
      Project project = new Project(folder);
      if (Files.isDirectory(project.scenarios()) || Files.exists(project.settingsFile())) {
        return folder;
      }
    }
    return Path.of("");
  }

  private static List<String> words(Optional<String> list) {
    return list.stream()
        .flatMap(text -> Arrays.stream(text.split(",", -1)))
        .map(String::strip)
        .filter(word -> !word.isEmpty())
        .toList();
  }

  private static <E extends Enum<E>> Set<E> constants(Optional<String> list, Class<E> type) {
    return words(list).stream()
        .map(word -> Enum.valueOf(type, word.toUpperCase(Locale.ROOT)))
        .collect(toSet());
  }
}
