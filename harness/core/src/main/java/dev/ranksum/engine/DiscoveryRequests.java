package dev.ranksum.engine;

import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.run.plan.DeclaredOption;
import dev.ranksum.run.plan.OptionTable;
import dev.ranksum.run.plan.OptionValues;
import dev.ranksum.run.plan.RunOptions;
import dev.ranksum.scenario.locate.ScenarioFiles;
import dev.ranksum.text.Suggestion;
import dev.ranksum.text.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.platform.engine.ConfigurationParameters;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.EngineDiscoveryRequest;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DirectorySelector;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.discovery.FileSelector;
import org.junit.platform.engine.discovery.UniqueIdSelector;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;

/**
 * Writes a run as selectors and {@code ranksum.*} configuration parameters, and reads it back.
 *
 * <p>A parameter holds one text, and no separator is safe in a glob or a compiler flag. So several
 * values are numbered: {@code ranksum.filter.1}, {@code ranksum.filter.2}.
 */
public final class DiscoveryRequests {
  private static final String ROOT = "ranksum.root";
  private static final String ARGUMENTS = "ranksum.invocation.arguments";
  private static final String DETACHED_AS = "ranksum.invocation.detachedAs";

  /** Maven hands its properties on to the tests of a build that skips the plugin. */
  private static final String SKIP_OF_MAVEN = "ranksum.skip";

  private DiscoveryRequests() {}

  /** The request for this run alone: system properties and property files add nothing to it. */
  public static LauncherDiscoveryRequest write(RunOptions run) {
    LauncherDiscoveryRequestBuilder request =
        LauncherDiscoveryRequestBuilder.request()
            .enableImplicitConfigurationParameters(false)
            .configurationParameter(ROOT, run.project().root().toString());
    if (run.paths().isEmpty()) {
      request.selectors(DiscoverySelectors.selectUniqueId(UniqueId.forEngine(RanksumEngine.ID)));
    }
    for (Path path : run.paths()) {
      // The engine leaves other files to other engines, but reports a folder that is none.
      request.selectors(
          ScenarioFiles.isScenario(path)
              ? DiscoverySelectors.selectFile(path.toString())
              : DiscoverySelectors.selectDirectory(path.toString()));
    }
    for (DeclaredOption<?> option : OptionTable.all()) {
      List<String> texts = run.values().texts(option);
      if (option.arity().isMany()) {
        writeNumbered(request, option.property(), texts);
      } else if (!texts.isEmpty()) {
        request.configurationParameter(option.property(), texts.get(0));
      }
    }
    writeNumbered(request, ARGUMENTS, run.arguments());
    if (run.detachedAs() != null) {
      request.configurationParameter(DETACHED_AS, run.detachedAs());
    }
    return request.build();
  }

  /**
   * Empty where the request selects nothing that could be a scenario, as when a build tool scans
   * for test classes.
   *
   * @throws InputException if a parameter has a bad value
   */
  static Optional<RunOptions> read(EngineDiscoveryRequest request) {
    List<Path> paths = new ArrayList<>();
    boolean byId = false;
    for (DiscoverySelector selector : request.getSelectorsByType(DiscoverySelector.class)) {
      if (selector instanceof DirectorySelector folder) {
        paths.add(folder.getPath());
      } else if (selector instanceof FileSelector file
          && ScenarioFiles.isScenario(file.getPath())) {
        paths.add(file.getPath());
      } else if (selector instanceof UniqueIdSelector test) {
        byId |= namesThisEngine(test.getUniqueId());
      }
    }
    if (paths.isEmpty() && !byId) {
      return Optional.empty();
    }
    ConfigurationParameters parameters = request.getConfigurationParameters();
    Optional<String> root = parameters.get(ROOT);
    return Optional.of(
        new RunOptions(
            root.isPresent()
                ? new Project(Path.of(root.get()))
                : projectAround(paths.isEmpty() ? Path.of("") : paths.get(0)),
            paths,
            new OptionValues(option -> texts(parameters, option), DeclaredOption::property),
            readNumbered(parameters, ARGUMENTS),
            parameters.get(DETACHED_AS).orElse(null)));
  }

  /** A warning for each {@code ranksum.*} parameter that {@link #read} passes over. */
  static List<String> unreadParameters(ConfigurationParameters parameters) {
    List<String> offered = new ArrayList<>(List.of(ROOT));
    List<String> lists = new ArrayList<>(List.of(ARGUMENTS));
    Set<String> read = new HashSet<>(List.of(ROOT, DETACHED_AS));
    for (DeclaredOption<?> option : OptionTable.all()) {
      read.add(option.property());
      if (option.group() != DeclaredOption.Group.PROCESS) {
        offered.add(option.property());
      }
      if (option.arity().isMany()) {
        lists.add(option.property());
      }
    }
    for (String list : lists) {
      IntStream.range(0, readNumbered(parameters, list).size())
          .forEach(index -> read.add(numbered(list, index)));
    }
    return parameters.keySet().stream()
        .filter(
            name ->
                DeclaredOption.isMeantAsProperty(name)
                    && !read.contains(name)
                    && !name.equals(SKIP_OF_MAVEN))
        .sorted()
        .map(
            name ->
                "the parameter "
                    + Words.quoted(name)
                    + " has no effect. "
                    + (lists.contains(name.replaceFirst("\\.\\d+$", ""))
                        ? "Number the values from 1, without gaps."
                        : Suggestion.among(name, offered)))
        .toList();
  }

  /** The tests that are asked for by id; none if all are. */
  static List<UniqueId> selectedIds(EngineDiscoveryRequest request, UniqueId engine) {
    return request.getSelectorsByType(UniqueIdSelector.class).stream()
        .map(UniqueIdSelector::getUniqueId)
        .filter(id -> id.hasPrefix(engine))
        .toList();
  }

  /** In a suite, the engine's segment is not the first. */
  private static boolean namesThisEngine(UniqueId id) {
    return id.getSegments().containsAll(UniqueId.forEngine(RanksumEngine.ID).getSegments());
  }

  private static Project projectAround(Path start) {
    for (Path folder = start.toAbsolutePath().normalize();
        folder != null;
        folder = folder.getParent()) {
      Project project = new Project(folder);
      if (Files.isDirectory(project.scenarios()) || Files.exists(project.settingsFile())) {
        return project;
      }
    }
    return new Project(Path.of(""));
  }

  private static List<String> texts(ConfigurationParameters parameters, DeclaredOption<?> option) {
    String name = option.property();
    List<String> texts = new ArrayList<>();
    Optional<String> plain = parameters.get(name);
    if (plain.isPresent()) {
      texts.addAll(
          option.arity() == DeclaredOption.Arity.LIST ? words(plain.get()) : List.of(plain.get()));
    }
    if (option.arity().isMany()) {
      texts.addAll(readNumbered(parameters, name));
    }
    return texts;
  }

  private static List<String> words(String list) {
    return Stream.of(list.split(",", -1))
        .map(String::strip)
        .filter(word -> !word.isEmpty())
        .toList();
  }

  private static void writeNumbered(
      LauncherDiscoveryRequestBuilder request, String name, List<String> texts) {
    for (int i = 0; i < texts.size(); i++) {
      request.configurationParameter(numbered(name, i), texts.get(i));
    }
  }

  private static List<String> readNumbered(ConfigurationParameters parameters, String name) {
    List<String> texts = new ArrayList<>();
    for (Optional<String> text = parameters.get(numbered(name, 0));
        text.isPresent();
        text = parameters.get(numbered(name, texts.size()))) {
      texts.add(text.get());
    }
    return texts;
  }

  private static String numbered(String name, int index) {
    return name + "." + (index + 1);
  }
}
