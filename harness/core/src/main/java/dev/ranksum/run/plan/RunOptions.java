package dev.ranksum.run.plan;

import dev.ranksum.model.Project;
import dev.ranksum.model.result.Shard;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.run.publish.Destination;
import dev.ranksum.scenario.ScenarioLoader;
import dev.ranksum.text.Glob;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A run as the command line or an IDE asks for it.
 *
 * @param paths scenario files and folders; none for the project's {@code scenarios/}
 * @param arguments the whole command line, with which a killed run is resumed; none in an IDE
 * @param detachedAs the id of the run, if this process carries it out in the background
 */
public record RunOptions(
    Project project,
    List<Path> paths,
    OptionValues values,
    List<String> arguments,
    @Nullable String detachedAs) {
  public RunOptions {
    paths = paths.stream().map(path -> path.toAbsolutePath().normalize()).toList();
  }

  public Optional<Shard> shard() {
    return values.one(OptionTable.SHARD);
  }

  /** The git revision or the folder to run beside this one. */
  public Optional<String> against() {
    return values.one(OptionTable.AGAINST);
  }

  public Destination destination() {
    return values.destination(project);
  }

  /** The same on a testbed of {@code ranksum.yaml}. */
  public RunOptions on(String testbed) {
    return new RunOptions(
        project, paths, values.with(OptionTable.TESTBED, testbed), arguments, detachedAs);
  }

  /**
   * Whether the run sees every case of the project, so that a baseline with no case is an orphan.
   */
  boolean isUnfiltered() {
    return values.texts(OptionTable.FILTER).isEmpty()
        && values.texts(OptionTable.TAG).isEmpty()
        && (paths.isEmpty()
            || paths.stream().anyMatch(path -> project.scenarios().startsWith(path)));
  }

  /**
   * The cases of any revision that the filters and tags choose, by that revision's optional tags.
   */
  public List<Case> choose(ScenarioLoader.Loaded loaded) {
    List<Glob> filters = values.all(OptionTable.FILTER);
    List<String> tags = values.all(OptionTable.TAG);
    return loaded.cases().stream()
        .filter(
            wanted -> CaseId.isSelected(wanted.id().toString(), filters) && hasTags(wanted, tags))
        .filter(
            wanted -> !isUnfiltered() || Collections.disjoint(wanted.tags(), loaded.optionalTags()))
        .toList();
  }

  /**
   * A case needs one of the plain tags, if any is given, and none of those that start with {@code
   * !}.
   */
  private static boolean hasTags(Case wanted, List<String> tags) {
    List<String> plain = tags.stream().filter(tag -> !tag.startsWith("!")).toList();
    return (plain.isEmpty() || plain.stream().anyMatch(wanted.tags()::contains))
        && wanted.tags().stream().noneMatch(tag -> tags.contains("!" + tag));
  }
}
