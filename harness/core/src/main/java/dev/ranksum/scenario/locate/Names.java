package dev.ranksum.scenario.locate;

import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.scenario.yaml.Mapping;
import dev.ranksum.text.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What a scenario is called, and was called. */
public record Names(String file, String name, List<String> former) {
  private static final String WAS = "was";

  /** With {@code file} as messages show the path. */
  public static Names of(Mapping own, Path path, String file) {
    Names names =
        new Names(
            file,
            own.text("name").orElse(ScenarioFiles.stem(path)),
            own.texts(WAS).stream().distinct().toList());
    require(own, "name", names.name);
    names.former.forEach(name -> require(own, WAS, name));
    return names;
  }

  /**
   * Those of the scenarios in some places and in {@code scenarios/}, as far as they can be read. A
   * scenario that is broken, or that this run leaves out, still owns its baselines.
   */
  public static List<Names> in(Project project, List<Path> places) {
    List<Names> all = new ArrayList<>();
    List<Path> everywhere =
        Stream.concat(places.stream(), Stream.of(project.scenarios()).filter(Files::isDirectory))
            .toList();
    for (Path path :
        ScenarioFiles.under(project, everywhere).stream()
            .filter(ScenarioFiles::isScenario)
            .toList()) {
      try {
        all.add(of(Mapping.read(path, project.show(path)), path, project.show(path)));
      } catch (InputException unreadable) {
        all.add(new Names(project.show(path), ScenarioFiles.stem(path), List.of()));
      }
    }
    return all;
  }

  /** Refuses a former name whose baselines are, or may be, another scenario's. */
  public void requireOwnAmong(List<Names> all, Mapping own) {
    for (String old : former) {
      for (Names other : all) {
        if (other.name.equals(old)) {
          throw own.error(
              WAS,
              "\"was\" names "
                  + Words.quoted(old)
                  + ", which is still the name of "
                  + other.file
                  + ". Remove \"was\": a copy of a scenario gets baselines of its own.");
        }
        if (!other.name.equals(name) && other.former.contains(old)) {
          throw own.error(
              WAS,
              other.file
                  + " also says that it was "
                  + Words.quoted(old)
                  + ". Only one scenario can take over the baselines: keep \"was\" in that one.");
        }
      }
    }
  }

  private static void require(Mapping own, String key, String text) {
    if (!text.matches("[^\\[\\]\\p{Cntrl}]+")) {
      throw own.error(
          key,
          Words.quoted(text)
              + " cannot name a scenario. Set \""
              + key
              + "\" to one line without brackets.");
    }
  }
}
