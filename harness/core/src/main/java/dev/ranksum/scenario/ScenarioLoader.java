package dev.ranksum.scenario;

import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.spec.Case;
import dev.ranksum.scenario.locate.Inputs;
import dev.ranksum.scenario.locate.Names;
import dev.ranksum.scenario.locate.ScenarioFiles;
import dev.ranksum.scenario.template.BuildTemplate;
import dev.ranksum.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Reads a project's scenarios. A broken scenario is listed as a mistake, and leaves the others
 * usable.
 */
public final class ScenarioLoader {
  private ScenarioLoader() {}

  /**
   * What all scenarios of one project are read with.
   *
   * @param warnings takes each warning as often as a case gives it
   */
  record Context(
      Project project,
      ProjectSettings settings,
      Overrides overrides,
      Vocabulary vocabulary,
      NamedFormats formats,
      Inputs inputs,
      Consumer<String> warnings) {}

  /**
   * A project's cases.
   *
   * @param optionalTags a scenario with one of these only runs when it is asked for
   */
  public record Loaded(
      List<Case> cases,
      Map<String, BuildTemplate> builds,
      List<String> optionalTags,
      List<Mistake> mistakes,
      List<String> warnings) {
    /** With other cases, and further mistakes and warnings. */
    public Loaded with(List<Case> others, List<Mistake> moreMistakes, List<String> moreWarnings) {
      return new Loaded(
          others,
          builds,
          optionalTags,
          Stream.concat(mistakes.stream(), moreMistakes.stream()).toList(),
          Stream.concat(moreWarnings.stream(), warnings.stream()).toList());
    }
  }

  /** The testbeds that {@code ranksum.yaml} defines. */
  public static Set<String> testbeds(Project project) {
    return ProjectSettings.read(project, null).testbeds();
  }

  /**
   * Reads the scenarios in some files and folders.
   *
   * @throws InputException if the fault concerns the whole project
   */
  public static Loaded load(
      Project project, List<Path> places, Overrides overrides, Vocabulary vocabulary) {
    return load(project, Optional.empty(), places, overrides, vocabulary);
  }

  /**
   * Reads the scenarios of another revision. An input that it lacks is taken from {@code today}.
   *
   * @throws InputException if the fault concerns the whole project
   */
  public static Loaded loadBase(
      Project base, Project today, List<Path> places, Overrides overrides, Vocabulary vocabulary) {
    return load(base, Optional.of(today), places, overrides, vocabulary);
  }

  private static Loaded load(
      Project project,
      Optional<Project> lender,
      List<Path> places,
      Overrides overrides,
      Vocabulary vocabulary) {
    ProjectSettings settings = ProjectSettings.read(project, overrides.testbed());
    Set<String> warnings = new LinkedHashSet<>(settings.warnings());
    Context context =
        new Context(
            project,
            settings,
            overrides,
            vocabulary,
            new NamedFormats(settings.formats(), vocabulary),
            new Inputs(project, lender),
            warnings::add);
    Map<String, Scenario> byName = new LinkedHashMap<>();
    List<Mistake> mistakes = new ArrayList<>();
    long size = 0;
    for (Path path : ScenarioFiles.under(project, places)) {
      if (!ScenarioFiles.isScenario(path)) {
        Lookalikes.warning(project, path).ifPresent(warnings::add);
        continue;
      }
      try {
        Scenario scenario = new Scenario(path, context);
        Scenario other = byName.putIfAbsent(scenario.name(), scenario);
        if (other != null) {
          throw scenario.clashWith(other);
        }
        size += scenario.size();
      } catch (InputException e) {
        mistakes.add(new Mistake(path, Problem.badInput(project.show(path), e)));
      }
      if (size > Matrix.MOST_CASES) {
        throw new InputException(
            project.show(path)
                + ": with this scenario the project has more than "
                + Words.count(Matrix.MOST_CASES, "case")
                + ". Use smaller matrices.");
      }
    }
    List<Names> names =
        byName.values().stream().anyMatch(Scenario::wasRenamed)
            ? Names.in(project, places)
            : List.of();
    List<Case> cases = new ArrayList<>();
    for (Scenario scenario : byName.values()) {
      try {
        scenario.requireOwnFormerNames(names);
        cases.addAll(scenario.cases());
      } catch (InputException e) {
        mistakes.add(
            new Mistake(
                project.root().resolve(scenario.file()), Problem.badInput(scenario.file(), e)));
      }
    }
    return new Loaded(
        cases, settings.builds(), settings.optionalTags(), mistakes, List.copyOf(warnings));
  }
}
