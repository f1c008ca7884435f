package dev.ranksum.run.plan;

import static java.util.Objects.requireNonNull;

import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Sharding;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.report.ResultsFile;
import dev.ranksum.run.publish.Publisher;
import dev.ranksum.stored.results.ResultsJson;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Shell;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The cases of an earlier run that {@code --failed} runs again. */
public final class RedCases {

  /** A copy of the earlier results, with which a resumed run chooses the same cases again. */
  private static final String PINNED = "earlier.json";

  private static final int MOST_NAMED = 5;

  private final RunResult run;
  private final String place;
  private final Map<String, Path> filesById = new LinkedHashMap<>();

  private RedCases(Project project, RunResult run, String place) {

    this.run = run;
    this.place = place;
    for (CaseResult result : run.toRunAgain()) {
      filesById.put(result.id(), project.root().resolve(result.execution().file()).normalize());
    }
  }

  /**
   * Empty without {@code --failed}.
   *
   * @throws InputException if there is no earlier run, or it does not tell which cases to take
   */
  static Optional<RedCases> of(Project project, OptionValues values, @Nullable String detachedAs) {
    if (!values.isOn(OptionTable.FAILED)) {
      if (values.one(OptionTable.FROM).isPresent()) {
        throw new InputException("--from names the results that --failed reads. Add --failed.");
      }
      return Optional.empty();
    }
    Optional<Path> place =
        Optional.ofNullable(detachedAs)
            .map(id -> project.runs().resolve(id).resolve(PINNED))
            .filter(Files::exists)
            .or(() -> values.one(OptionTable.FROM).map(project.root()::resolve))
            .or(
                () ->
                    Optional.ofNullable(values.destination(project).output())
                        .filter(output -> Files.exists(output.resolve(ResultsFile.NAME))));
    try {
      RedCases cases =
          place.isPresent()
              ? new RedCases(
                  project, ResultsFile.read(place.get()), "the run in " + project.show(place.get()))
              : new RedCases(project, lastRun(project), "the last run");
      cases.requireUsable(values);
      return Optional.of(cases);
    } catch (IOException e) {
      throw new InputException("--failed cannot read " + Words.cause(e), e);
    }
  }

  private static RunResult lastRun(Project project) throws IOException {
    try {
      Publisher.lastReport(project);
    } catch (InputException none) {
      throw new InputException("--failed needs an earlier run, but " + none.getMessage(), none);
    }
    return Publisher.lastRun(project);
  }

  private void requireUsable(OptionValues values) {
    if (run.origin() != RunResult.Origin.RUN) {
      throw new InputException(
          "--failed needs an earlier run, but these results come from \""
              + run.origin()
              + "\". Run the scenarios first.");
    }
    if (run.lacksShards() && values.one(OptionTable.SHARD).isPresent()) {
      throw new InputException(
          place
              + " was only "
              + Sharding.name(run.sharding().orElseThrow().held())
              + ", and --shard would split its red cases again. Leave --shard out, or join the shards with \"report --output DIR\" and give --from DIR.");
    }
    if (filesById.isEmpty() && !run.problemsOfNoCase().isEmpty()) {
      throw new InputException(
          "no case was red in "
              + place
              + ", so --failed has nothing to run. Run without --failed, since that run did not pass: "
              + run.problemsOfNoCase().get(0).message());
    }
    // Without this, no filter would be left, which means all cases.
    List<Glob> filters = values.all(OptionTable.FILTER);
    if (!filesById.isEmpty() && ids().stream().noneMatch(id -> CaseId.isSelected(id, filters))) {
      throw new InputException(
          "--filter matches no case that was red in "
              + place
              + ". Those are: "
              + Words.some(ids(), MOST_NAMED)
              + ".");
    }
  }

  Set<String> ids() {
    return filesById.keySet();
  }

  Stream<Path> files() {
    return filesById.values().stream().distinct();
  }

  /** A suite that could not list its tests was red as a whole. */
  boolean has(CaseId id) {
    return namesOf(id).anyMatch(filesById::containsKey);
  }

  private static Stream<String> namesOf(CaseId id) {
    return Stream.of(id, id.withoutTest()).map(CaseId::toString);
  }

  Optional<String> allClear() {
    return filesById.isEmpty()
        ? Optional.of(
            "Nothing was red in "
                + place
                + " ("
                + Words.count(run.cases().size(), "case")
                + run.sharding()
                    .filter(shards -> !shards.isWhole())
                    .map(shards -> " of " + Sharding.name(shards.held()))
                    .orElse("")
                + "), so there is nothing to run again.")
        : Optional.empty();
  }

  /**
   * Why this run could pass where the earlier one would still not.
   *
   * @param paths those that were read; none for all
   */
  Stream<String> warnings(List<Case> today, List<Path> paths, OptionValues values) {
    Set<String> gone = new LinkedHashSet<>(ids());
    today.forEach(wanted -> namesOf(wanted.id()).forEach(gone::remove));
    gone.removeIf(
        id ->
            !paths.isEmpty()
                && paths.stream().noneMatch(requireNonNull(filesById.get(id))::startsWith));
    List<String> dropped =
        run.optionsToRunAgain().stream()
            .filter(option -> !values.repeatable().contains(option))
            .toList();
    Stream.Builder<String> warnings = Stream.builder();
    if (!gone.isEmpty()) {
      warnings.add(
          "red in "
              + place
              + ", but gone from the scenarios: "
              + Words.some(gone, MOST_NAMED)
              + ".");
    }
    if (!dropped.isEmpty()) {
      warnings.add(place + " had " + Shell.join(dropped) + ", and this one does not.");
    }
    run.problemsOfNoCase().stream()
        .limit(MOST_NAMED)
        .forEach(
            problem ->
                warnings.add(
                    place
                        + " also had a problem that --failed does not check: "
                        + problem.message()));
    return warnings.build();
  }

  /** Keeps the earlier results in the folder of a run that may be resumed. */
  public void pinIn(Path folder) throws IOException {
    ResultsJson.write(run, folder.resolve(PINNED));
  }
}
