package dev.ranksum.scenario.locate;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.files.Trees;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Finds the scenario files of a project. */
public final class ScenarioFiles {
  public static final String SUFFIX = ".scenario.yaml";

  /**
   * Also {@code .yml} and any letter case: a file that is plainly meant as a scenario must not be
   * passed over in silence.
   */
  private static final Pattern NAME = Pattern.compile("(?is)([^.].*)\\.scenario\\.ya?ml");

  private ScenarioFiles() {}

  /** Whether a file's name is that of a scenario. The file need not exist. */
  public static boolean isScenario(Path file) {
    return NAME.matcher(String.valueOf(file.getFileName())).matches();
  }

  /** Tells the files that are named as one of a project's scenarios once was. */
  public static Predicate<Path> withFormerNames(Project project) {
    Set<String> former =
        Names.in(project, List.of()).stream()
            .flatMap(names -> names.former().stream())
            .collect(toSet());
    return file -> isScenario(file) && former.contains(stem(file));
  }

  static String stem(Path file) {
    return NAME.matcher(String.valueOf(file.getFileName())).replaceFirst("$1");
  }

  /** The files in some places, each once. A place that is a file must be a scenario. */
  public static List<Path> under(Project project, List<Path> places) {
    Set<Path> files = new LinkedHashSet<>();
    for (Path place : places) {
      if (Files.isRegularFile(place) && !isScenario(place)) {
        throw new InputException(
            project.show(place) + " is not a scenario: its name must end in " + SUFFIX + ".");
      }
      try {
        files.addAll(Trees.files(place, project::isBookkeeping));
      } catch (IOException e) {
        throw new InputException("cannot look for scenarios in " + Words.cause(e), e);
      }
    }
    return List.copyOf(files);
  }
}
