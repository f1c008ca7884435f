package dev.ranksum.experiment.diagnosis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;

import dev.ranksum.launch.Output;
import dev.ranksum.launch.StepRules;
import dev.ranksum.model.Location;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the watch has recorded of a launch's ranks. Of several jobs it takes one that was
 * deadlocked, or else the last. Places are looked up when they are first needed.
 */
public final class Diagnosis {
  public static final Glob FILES = new Glob(StepRules.WATCH + "/*-*");

  /** Of a step that no watch has seen. */
  public static final Diagnosis NONE = new Diagnosis(List.of(), Map.of(), weights -> Map.of());

  private static final Pattern NAME =
      Pattern.compile(StepRules.WATCH + "/(\\p{XDigit}+)-(\\d{1,7})\\.(place|failed|out)");
  private static final int MOST_OUTPUTS = 64;

  /** In the order of their times. */
  private final List<RankRecord> failures;

  /** One for each rank that has any, in the order of the ranks; none if the job did not hang. */
  private final List<RankRecord> hung;

  private final Map<Integer, Path> unwritten;
  private final Frame.Finder finder;
  private @Nullable RankStory story;

  Diagnosis(List<RankRecord> records, Map<Integer, Path> unwritten, Frame.Finder finder) {
    this.unwritten = unwritten;
    this.finder = finder;
    List<RankRecord> places = records.stream().filter(one -> !one.hasFailed()).toList();
    // What comes after that is the launcher's doing.
    long stopped = places.stream().mapToLong(RankRecord::time).min().orElse(Long.MAX_VALUE);
    failures =
        records.stream()
            .filter(one -> one.hasFailed() && one.time() <= stopped)
            .sorted(Comparator.comparing(RankRecord::time))
            .toList();
    Map<Integer, RankRecord> byRank = new TreeMap<>();
    Stream.concat(places.stream(), failures.stream()).forEach(one -> byRank.put(one.rank(), one));
    hung = places.isEmpty() ? List.of() : List.copyOf(byRank.values());
  }

  /** Reads those of a launch's files that are the watch's. */
  public static Diagnosis of(Map<String, Path> written, Frame.Finder finder) throws IOException {
    List<RankRecord> all = new ArrayList<>();
    Map<String, Map<Integer, Path>> outputs = new TreeMap<>();
    for (Map.Entry<String, Path> file : written.entrySet()) {
      Matcher name = NAME.matcher(file.getKey());
      if (name.matches() && name.group(3).equals("out")) {
        outputs
            .computeIfAbsent(name.group(1), unused -> new TreeMap<>())
            .put(Integer.parseInt(name.group(2)), file.getValue());
      } else if (name.matches()) {
        RankRecord.parse(name.group(1), textOf(file.getValue())).ifPresent(all::add);
      }
    }
    return all.stream().collect(groupingBy(RankRecord::job)).values().stream()
        .max(
            Comparator.comparing((List<RankRecord> job) -> isDeadlock(job))
                .thenComparing(job -> job.stream().mapToLong(RankRecord::time).max().orElse(0)))
        .map(job -> new Diagnosis(job, outputs.getOrDefault(job.get(0).job(), Map.of()), finder))
        .orElse(NONE);
  }

  private static String textOf(Path file) throws IOException {
    return new String(Output.ends(file), UTF_8);
  }

  private static boolean isDeadlock(Collection<RankRecord> records) {
    return records.stream().anyMatch(RankRecord::isDeadlocked);
  }

  /** Whether the watch has proven one, and ended the job. */
  public boolean isDeadlock() {
    return isDeadlock(hung);
  }

  public boolean hasAFailedRank() {
    return !failures.isEmpty();
  }

  /** Whether the first rank that failed got a signal. Empty if no rank is known to have failed. */
  public Optional<Boolean> isCrash() {
    return failures.stream().findFirst().map(RankRecord::hasCrashed);
  }

  /** Whether a rank has failed, or none was getting on. More time would then not have helped. */
  public boolean showsAStandstill() {
    return hasAFailedRank()
        || (!hung.isEmpty() && silent().isEmpty() && hung.stream().allMatch(RankRecord::isHeldUp));
  }

  /** Where each rank of a job that hung was, or else which rank failed first. */
  public Optional<String> clause() throws IOException {
    if (hung.isEmpty()) {
      return failures.isEmpty()
          ? Optional.empty()
          : Optional.of(Words.printable(story().failure(failures.get(0))));
    }
    List<Integer> silent = silent();
    return Optional.of(
        Words.printable(story().places(hung))
            + (silent.isEmpty() ? "" : "; " + Words.ranks(silent) + " did not answer"));
  }

  private List<Integer> silent() {
    List<Integer> told = hung.stream().map(RankRecord::rank).toList();
    return IntStream.range(0, hung.get(0).ranks())
        .filter(rank -> Collections.binarySearch(told, rank) < 0)
        .boxed()
        .toList();
  }

  /** The line of the first rank that the clause names with one. One that has finished is last. */
  public Optional<Location> place() throws IOException {
    RankStory told = story();
    Stream<RankRecord> suspects =
        hung.isEmpty()
            ? failures.stream().limit(1)
            : told.groups(hung).stream()
                .map(group -> group.get(0))
                .sorted(Comparator.comparing(one -> one.call().equals("MPI_Finalize")));
    return suspects
        .flatMap(one -> told.stacks().innermost(one).flatMap(Frame::location).stream())
        .findFirst();
  }

  /** The whole stacks, for the log. */
  public List<String> stacks() throws IOException {
    return story().stacksOf(shown()).stream().map(Words::printable).toList();
  }

  /** By rank, the files with what was still in the buffer of its standard output. */
  public List<Map.Entry<Integer, Path>> unwritten() {
    return unwritten.entrySet().stream().limit(MOST_OUTPUTS).toList();
  }

  private List<RankRecord> shown() {
    return hung.isEmpty()
        ? failures.stream().sorted(Comparator.comparing(RankRecord::rank)).toList()
        : hung;
  }

  private RankStory story() throws IOException {
    if (story == null) {
      story = new RankStory(Stacks.of(shown(), finder));
    }
    return story;
  }
}
