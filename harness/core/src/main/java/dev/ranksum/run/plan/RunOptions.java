package dev.ranksum.run.plan;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.derive.Derivations;
import dev.ranksum.model.Project;
import dev.ranksum.model.result.Shard;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.run.publish.Destination;
import dev.ranksum.scenario.ScenarioLoader;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Suggestion;
import dev.ranksum.text.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run as the command line or an IDE asks for it.
 *
 * @param paths scenario files and folders; none for the project's {@code scenarios/}
 * @param arguments the whole command line, with which a killed run is resumed; none in an IDE
 * @param detachedAs the id of the run, if this process carries it out in the background
 * @param red what {@code --failed} has read; empty without that option
 */
public record RunOptions(
    Project project,
    List<Path> paths,
    OptionValues values,
    List<String> arguments,
    @Nullable String detachedAs,
    Optional<RedCases> red) {
  public RunOptions {
    paths = paths.stream().map(path -> path.toAbsolutePath().normalize()).toList();
  }

  /**
   * Reads the earlier run that {@code --failed} names.
   *
   * @throws InputException if that run does not tell which cases to take
   */
  public RunOptions(
      Project project,
      List<Path> paths,
      OptionValues values,
      List<String> arguments,
      @Nullable String detachedAs) {
    this(project, paths, values, arguments, detachedAs, RedCases.of(project, values, detachedAs));
  }

  /** The scenario files and folders to read. A red case may lie outside {@code scenarios/}. */
  public List<Path> places() {
    if (!paths.isEmpty()) {
      return paths;
    }
    return Stream.concat(
            Stream.of(project.scenarios()).filter(Files::isDirectory),
            red.stream()
                .flatMap(RedCases::files)
                .filter(file -> !file.startsWith(project.scenarios()) && Files.exists(file)))
        .toList();
  }

  /**
   * Globs that match every case which the run is asked for; none for all. Under {@code --failed}
   * they are the ids of the red cases.
   */
  public List<Glob> filters() {
    List<Glob> given = values.all(OptionTable.FILTER);
    return red.map(
            cases ->
                cases.ids().stream()
                    .filter(id -> CaseId.isSelected(id, given))
                    .map(id -> new Glob(Glob.literal(id)))
                    .toList())
        .orElse(given);
  }

  /** Why there is no run to make, and no report to replace, if that is so. */
  public Optional<String> nothingToRun() {
    return red.flatMap(RedCases::allClear);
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
        project, paths, values.with(OptionTable.TESTBED, testbed), arguments, detachedAs, red);
  }

  /**
   * Whether the run sees every case of the project, so that a baseline with no case is an orphan.
   */
  boolean isUnfiltered() {
    return !asksForSome() && values.texts(OptionTable.EXCLUDE).isEmpty();
  }

  /** Only such a run takes optional cases. To leave cases out does not ask for the others. */
  private boolean asksForSome() {
    return red.isPresent()
        || !values.texts(OptionTable.FILTER).isEmpty()
        || !values.texts(OptionTable.TAG).isEmpty()
        || (!paths.isEmpty()
            && paths.stream().noneMatch(path -> project.scenarios().startsWith(path)));
  }

  /** The cases of any revision that the options choose, by that revision's optional tags. */
  public List<Case> choose(ScenarioLoader.Loaded loaded) {
    List<Glob> filters = values.all(OptionTable.FILTER);
    List<Glob> excluded = values.all(OptionTable.EXCLUDE);
    List<String> tags = values.all(OptionTable.TAG);
    List<Case> allowed =
        loaded.cases().stream()
            .filter(
                wanted ->
                    excluded.isEmpty() || !CaseId.isSelected(wanted.id().toString(), excluded))
            .filter(wanted -> hasTags(wanted, tags) && !isLeftOutAsOptional(wanted, loaded))
            .toList();
    Predicate<Case> matches = wanted -> CaseId.isSelected(wanted.id().toString(), filters);
    return red.map(
            cases -> Derivations.withPeers(allowed, matches.and(wanted -> cases.has(wanted.id()))))
        .orElseGet(() -> allowed.stream().filter(matches).toList());
  }

  private boolean isLeftOutAsOptional(Case wanted, ScenarioLoader.Loaded loaded) {
    return !Collections.disjoint(wanted.tags(), loaded.optionalTags()) && !asksForSome();
  }

  /** What the choice leaves out or misses. A misspelt filter would drop its gates in silence. */
  List<String> warningsOn(ScenarioLoader.Loaded loaded) {
    List<Case> cases = loaded.cases();
    long optional = cases.stream().filter(wanted -> isLeftOutAsOptional(wanted, loaded)).count();
    List<String> ids = cases.stream().map(wanted -> wanted.id().toString()).toList();
    Set<String> tags = cases.stream().flatMap(wanted -> wanted.tags().stream()).collect(toSet());
    return Stream.of(
            Stream.of(
                    Words.count(optional, "optional case")
                        + " left out. To run: --tag "
                        + String.join(",", loaded.optionalTags()))
                .filter(unused -> optional > 0),
            unmatched(OptionTable.FILTER, "the filter ", ids),
            unmatched(OptionTable.EXCLUDE, "--exclude ", ids),
            values.all(OptionTable.TAG).stream()
                .map(tag -> tag.replaceFirst("^!", ""))
                .filter(tag -> !tags.contains(tag))
                .map(
                    tag ->
                        "no scenario has the tag "
                            + Words.quoted(tag)
                            + ". "
                            + Suggestion.among(tag, tags)),
            red.stream().flatMap(earlier -> earlier.warnings(cases, paths, values)))
        .flatMap(lines -> lines)
        .toList();
  }

  private Stream<String> unmatched(DeclaredOption<Glob> option, String name, List<String> ids) {
    return values.all(option).stream()
        .filter(glob -> ids.stream().noneMatch(id -> CaseId.isSelected(id, List.of(glob))))
        .map(
            glob ->
                "no case matches "
                    + name
                    + Words.quoted(glob.text())
                    + ". "
                    + Suggestion.among(glob.text(), ids));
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
