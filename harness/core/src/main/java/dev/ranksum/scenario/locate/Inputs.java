package dev.ranksum.scenario.locate;

import static java.util.Objects.requireNonNull;

import dev.ranksum.files.Trees;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.spec.Case;
import dev.ranksum.scenario.template.Variables;
import dev.ranksum.scenario.yaml.Mapping;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Suggestion;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds the files that cases take into their work folders. Cases that name the same files share one
 * search.
 */
public final class Inputs {
  private record Search(Path folder, String entry) {}

  private final Project project;
  private final Optional<Project> lender;
  private final Map<Search, List<Case.Input>> found = new HashMap<>();

  /** What the project lacks is looked for at the same place in a {@code lender}. */
  public Inputs(Project project, Optional<Project> lender) {
    this.project = project;
    this.lender = lender;
  }

  public List<Case.Input> of(Mapping owner, Variables variables) {
    List<String> entries = entries(owner);
    if (entries.size() == 1) {
      return find(owner, "inputs", variables, entries.get(0));
    }
    Map<String, Case.Input> byTarget = new LinkedHashMap<>();
    for (String entry : entries) {
      for (Case.Input input : find(owner, "inputs", variables, entry)) {
        Case.Input other = byTarget.put(input.target(), input);
        if (other != null && !other.equals(input)) {
          throw owner.error(
              "inputs",
              project.show(other.source())
                  + " and "
                  + project.show(input.source())
                  + " would both be copied to "
                  + input.target()
                  + ". Name their folders instead.");
        }
      }
    }
    return List.copyOf(byTarget.values());
  }

  /**
   * The inputs as the revision at {@code root} has them. An input that it lacks, such as the deck
   * of a new scenario, is taken from the work tree.
   */
  public List<Case.Input> in(Path root, Mapping owner, Variables variables) {
    Inputs other = new Inputs(new Project(root), Optional.empty());
    Path folder = counterpart(owner.folder(), root);
    Map<String, Case.Input> byTarget = new LinkedHashMap<>();
    of(owner, variables).forEach(input -> byTarget.put(input.target(), input));
    for (String entry : entries(owner)) {
      String filled = variables.path(owner, "inputs", entry, root);
      try {
        if (!filled.isBlank()) {
          other
              .resolve(owner, "inputs", folder, filled)
              .forEach(input -> byTarget.put(input.target(), input));
        }
      } catch (InputException | IOException absent) {
        // The work tree's copy stays in the map.
      }
    }
    return List.copyOf(byTarget.values());
  }

  /** The files and folders that a key other than {@code inputs} names. */
  public List<Path> named(Mapping owner, String key, Variables variables) {
    return owner.texts(key).stream()
        .flatMap(entry -> find(owner, key, variables, entry).stream())
        .map(Case.Input::source)
        .toList();
  }

  private Path counterpart(Path folder, Path root) {
    return folder.startsWith(project.root())
        ? root.resolve(project.root().relativize(folder)).normalize()
        : folder;
  }

  private static List<String> entries(Mapping owner) {
    return owner.has("inputs") ? owner.texts("inputs") : List.of(".");
  }

  private List<Case.Input> find(Mapping owner, String key, Variables variables, String entry) {
    return found.computeIfAbsent(
        new Search(owner.folder(), variables.path(owner, key, entry, project.root())),
        search -> {
          try {
            return search.entry().isBlank()
                ? List.of()
                : resolveOrBorrow(owner, key, variables, entry, search);
          } catch (IOException e) {
            throw owner.error(key, "cannot read " + Words.cause(e));
          }
        });
  }

  private List<Case.Input> resolveOrBorrow(
      Mapping owner, String key, Variables variables, String entry, Search search)
      throws IOException {
    try {
      return resolve(owner, key, search.folder(), search.entry());
    } catch (InputException absent) {
      Project other = lender.orElseThrow(() -> absent);
      return new Inputs(other, Optional.empty())
          .resolve(
              owner,
              key,
              counterpart(search.folder(), other.root()),
              variables.path(owner, key, entry, other.root()));
    }
  }

  private List<Case.Input> resolve(Mapping owner, String key, Path folder, String entry)
      throws IOException {
    Path path = folder.resolve(entry).normalize();
    if (!Files.exists(path)) {
      return matches(owner, key, folder, entry, path);
    }
    if (project.root().startsWith(path) && !project.root().equals(path)) {
      throw owner.error(
          key,
          "the input "
              + Words.quoted(entry)
              + " holds the whole project and more. Name the files that the case needs.");
    }
    if (path.equals(folder) || path.equals(project.root())) {
      return Trees.children(path).stream()
          .filter(
              child ->
                  !project.isBookkeeping(child)
                      && !ScenarioFiles.isScenario(child)
                      && Files.exists(child))
          .map(child -> input(path, path, child))
          .toList();
    }
    return List.of(input(folder, requireNonNull(path.getParent()), path));
  }

  private List<Case.Input> matches(Mapping owner, String key, Path folder, String entry, Path path)
      throws IOException {
    Path base = path;
    while (!Files.isDirectory(base)) {
      base = requireNonNull(base.getParent());
    }
    Path start = base;
    Glob glob = new Glob(start.relativize(path).toString());
    int depth =
        glob.text().contains("**") ? Integer.MAX_VALUE : start.relativize(path).getNameCount();
    List<Case.Input> inputs;
    try (Stream<Path> candidates = Files.walk(start, depth, FileVisitOption.FOLLOW_LINKS)) {
      inputs =
          candidates
              .filter(
                  file ->
                      !file.equals(start)
                          && !file.startsWith(project.reports())
                          && glob.matchesPath(start.relativize(file).toString()))
              .sorted()
              .map(file -> input(folder, start, file))
              .toList();
    }
    if (inputs.isEmpty()) {
      List<String> names =
          Trees.children(start).stream().map(child -> child.getFileName().toString()).toList();
      throw owner.error(
          key,
          "the input "
              + Words.quoted(entry)
              + " is not in "
              + project.show(start)
              + ". "
              + Suggestion.among(glob.text(), names));
    }
    return inputs;
  }

  /**
   * What lies in the scenario's folder keeps its place; what comes from elsewhere lands at the top.
   */
  private static Case.Input input(Path folder, Path otherwise, Path source) {
    return new Case.Input(
        source, (source.startsWith(folder) ? folder : otherwise).relativize(source).toString());
  }
}
