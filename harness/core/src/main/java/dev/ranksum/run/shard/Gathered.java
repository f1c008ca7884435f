package dev.ranksum.run.shard;

import static java.util.Objects.requireNonNull;

import dev.ranksum.files.Trees;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Sharding;
import dev.ranksum.report.ResultsFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The results that a command was given, as one run.
 *
 * @param places the files and folders that they were read from
 */
public record Gathered(RunResult run, List<Path> places) {
  /**
   * Reads the results of one run, or of its shards. A shard that is missing is a problem of the
   * joined run.
   *
   * @param named each a results file, a report's folder, or a folder with the reports of shards
   * @throws InputException if they cannot be read, or are not of one run
   */
  public static Gathered from(Project project, List<Path> named) throws IOException {
    List<Path> places = new ArrayList<>();
    for (Path place : named) {
      places.addAll(reportsIn(place));
    }
    List<ShardResults> parts = new ArrayList<>();
    for (Path place : places) {
      RunResult run = ResultsFile.read(place);
      if (run.sharding().isPresent()) {
        parts.add(new ShardResults(place, run, run.sharding().get()));
      } else if (named.equals(List.of(place))) {
        return new Gathered(run, places);
      } else {
        throw new InputException(
            project.show(place)
                + " has the results of no shard. Only those of \"run --shard I/N\" are joined; give any others alone.");
      }
    }
    new OneRun(project).check(parts);
    return new Gathered(new ShardJoiner(parts).run(), places);
  }

  /** CI servers unpack each job's files into a folder of its own. */
  private static List<Path> reportsIn(Path place) throws IOException {
    List<Path> beneath =
        Files.isDirectory(place) && !isReport(place)
            ? Trees.children(place).stream().filter(Gathered::isReport).toList()
            : List.of();
    return beneath.isEmpty() ? List.of(place) : beneath;
  }

  private static boolean isReport(Path folder) {
    return Files.exists(folder.resolve(ResultsFile.NAME));
  }

  /** Whether a path looks like results, or a report with them. */
  public static boolean isResults(Path place) {
    return isReport(place) || (Files.isRegularFile(place) && place.toString().endsWith(".json"));
  }

  /** The folders in which the logs and the files of fields lie. */
  public List<Path> folders() {
    return places.stream()
        .map(
            place ->
                Files.isDirectory(place)
                    ? place
                    : requireNonNull(place.toAbsolutePath().getParent()))
        .toList();
  }

  /** What the results lack of their run, in words; empty if nothing. */
  public Optional<String> lack() {
    return gap()
        .map(Problem::message)
        .or(
            () ->
                run.sharding()
                    .filter(shards -> !shards.isWhole())
                    .map(
                        shards ->
                            "the last run was only "
                                + Sharding.name(shards.held())
                                + ". For the whole run, give every shard's results with --from."));
  }

  /** Why the joined shards are not the whole run; empty if they are, or were never joined. */
  public Optional<Problem> gap() {
    return run.problemsOfNoCase().stream()
        .filter(problem -> problem.subject().equals(ShardJoiner.MISSING))
        .findFirst();
  }
}
