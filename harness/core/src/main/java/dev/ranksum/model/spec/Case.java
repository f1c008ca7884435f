package dev.ranksum.model.spec;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;

import dev.ranksum.model.Defaults;
import dev.ranksum.text.Glob;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One point of a scenario's matrix, with every setting resolved.
 *
 * @param formerNames what the scenario was called before
 * @param file the scenario's file, relative to the project's root
 * @param testbed a name from the command line or the environment; null if it is to be derived from
 *     the machine
 * @param after shell commands that follow each launch, untimed
 */
public record Case(
    CaseId id,
    List<String> formerNames,
    String file,
    String description,
    Set<String> tags,
    Site site,
    @Nullable String testbed,
    Preparation preparation,
    Program program,
    @Nullable LateText after,
    Schedule schedule,
    List<Check> checks,
    List<Collect> collect,
    List<Tolerance> tolerances,
    List<Limit> limits,
    @Nullable Growth scaling,
    Optional<Prediction> prediction,
    Expected expected,
    Optional<Suite> suite) {

  /** The lowest rate that a scenario asks for holds for the whole run. */
  public static double falseAlarmRateOf(List<Case> run) {
    return run.stream()
        .mapToDouble(wanted -> wanted.schedule().falseAlarmRate())
        .min()
        .orElse(Defaults.FALSE_ALARM_RATE);
  }

  /** Its id, and then its former ones. */
  public List<CaseId> ids() {
    return Stream.concat(
            Stream.of(id), formerNames.stream().map(name -> new CaseId(name, id.axes(), id.test())))
        .toList();
  }

  /**
   * This case's recipe, measured and judged as another case is. The other's collectors may need its
   * {@code after}.
   */
  public Case measuredAs(Case other) {
    Schedule theirs = other.schedule;
    Duration timeout = Collections.max(List.of(schedule.timeout(), theirs.timeout()));
    return new Case(
        other.id,
        other.formerNames,
        file,
        description,
        tags,
        site,
        other.testbed,
        preparation,
        program,
        after == null && other.after instanceof LateText.Fixed ? other.after : after,
        new Schedule(
            theirs.warmup(),
            theirs.min(),
            theirs.max(),
            theirs.stated(),
            timeout,
            theirs.budget(),
            theirs.falseAlarmRate()),
        checks,
        other.collect,
        other.tolerances,
        other.limits,
        other.scaling,
        other.prediction,
        expected,
        suite);
  }

  public Case with(Site other, List<Input> inputs, List<SharedBuild> uses) {
    return with(
        other,
        preparation.with(preparation.sourceRoot(), inputs, uses),
        program,
        schedule,
        collect);
  }

  public Case readBy(List<Collect> collectors) {
    return with(site, preparation, program, schedule, collectors);
  }

  public Case with(Schedule other) {
    return with(site, preparation, program, other, collect);
  }

  /** The same scenario, with the files of another revision where that has them. */
  public Case builtFrom(Path root, Predicate<Path> exists) {
    return with(
        site,
        preparation.with(root, preparation.inputsIn().apply(root), preparation.uses()),
        program instanceof Program.Replay replay
            ? replay.movedTo(preparation.sourceRoot(), root, exists)
            : program,
        schedule,
        collect);
  }

  private Case with(
      Site where, Preparation before, Program what, Schedule often, List<Collect> collectors) {
    return with(id, tags, where, before, what, often, collectors, suite);
  }

  private Case with(
      CaseId name,
      Set<String> labels,
      Site where,
      Preparation before,
      Program what,
      Schedule often,
      List<Collect> collectors,
      Optional<Suite> tests) {
    return new Case(
        name,
        formerNames,
        file,
        description,
        labels,
        where,
        testbed,
        before,
        what,
        after,
        often,
        checks,
        collectors,
        tolerances,
        limits,
        scaling,
        prediction,
        expected,
        tests);
  }

  public Optional<SuiteTest> test() {
    return suite.flatMap(Suite::test);
  }

  /** Whether it stands for a suite whose tests are not listed. */
  public boolean awaitsListing() {
    return suite.isPresent() && test().isEmpty();
  }

  /** The same build and runner, for no test in particular. */
  public Case wholeSuite() {
    return with(
        id.withoutTest(),
        tags,
        site,
        preparation,
        program,
        schedule,
        collect,
        suite.map(all -> all.running(Optional.empty())));
  }

  /** The same case of a suite, which runs one test. */
  public Case running(SuiteTest test) {
    LateText words = test.command().words();
    return with(
        new CaseId(id.scenario(), id.axes(), Optional.of(test.name())),
        Stream.concat(tags.stream(), test.labels().stream()).collect(toCollection(TreeSet::new)),
        new Site(
            site.runtime(),
            site.image(),
            site.setup(),
            site.env(),
            site.batch().withRanks(test.needs().processors()),
            site.jobs()),
        preparation,
        program instanceof Program.Mpi mpi
            ? new Program.Mpi(words, mpi.placement(), mpi.launcher(), mpi.launcherArgs())
            : new Program.Plain(words),
        schedule,
        collect,
        suite.map(all -> all.running(Optional.of(test))));
  }

  /**
   * A case's place in a scaling study.
   *
   * @param strong whether the problem stays the same size; in a weak study it grows with the ranks
   */
  public record Growth(boolean strong, int ranks, int fewestRanks) {}

  /**
   * A repetition can be launched three times: alone against the stored baseline, and then on both
   * sides to confirm a slowdown. A disturbance can have each of the three launched again.
   */
  private static final long MOST_LAUNCHES_A_REPETITION = 6;

  /** 0 where the case uses no GPU, as a simulation never does. */
  public int gpusPerRank() {
    return program instanceof Program.Simulated ? 0 : site.batch().placement().gpusPerRank();
  }

  /** With its {@code after}, which has the same timeout, and the tests around a test. */
  public Duration longestLaunch() {
    return test().stream()
        .flatMap(one -> one.companions().get().stream())
        .map(
            other ->
                timeoutOf(other.test())
                    .multipliedBy(1L + caseOf(other.test()).expected().retries()))
        .reduce(timeout().multipliedBy(after == null ? 1 : 2), Duration::plus);
  }

  /** That of its program. A test's own goes before the scenario's. */
  public Duration timeout() {
    return test().flatMap(SuiteTest::timeout).orElse(schedule.timeout());
  }

  public Duration timeoutOf(SuiteTest other) {
    return caseOf(other).timeout();
  }

  /** The case of another test of its suite. */
  public Case caseOf(SuiteTest other) {
    return suite.orElseThrow().caseOf().apply(other);
  }

  /** The most that the case can take, with room for copying files and for waiting for cores. */
  public Duration longestLife() {
    Duration builds =
        preparation.uses().stream()
            .map(SharedBuild::timeout)
            .reduce(
                preparation.build() == null ? Duration.ZERO : preparation.buildTimeout(),
                Duration::plus);
    return longestLaunch()
        .plusSeconds(30)
        .multipliedBy(
            MOST_LAUNCHES_A_REPETITION * (schedule.warmup() + schedule.max() + expected.retries()))
        .plus(builds.multipliedBy(2))
        .plus(site.jobs().isPresent() ? Defaults.QUEUE_TIMEOUT : Duration.ZERO)
        .plusMinutes(10);
  }

  /** Whether a command names the project's own folder. */
  public boolean needsSource() {
    return suite.isPresent() || texts().anyMatch(LateText::needsSource);
  }

  /** The case's commands and the values of its variables. */
  public Stream<LateText> texts() {
    return Stream.of(
            Stream.of(program.text()),
            Stream.ofNullable(after),
            Stream.ofNullable(preparation.build()),
            preparation.uses().stream().map(SharedBuild::command),
            site.env().values().stream())
        .flatMap(texts -> texts);
  }

  /**
   * Where commands run.
   *
   * @param setup shell commands that run first in the shell of every step
   * @param jobs empty unless the project or the command line chose
   */
  public record Site(
      String runtime,
      @Nullable Image image,
      String setup,
      Map<String, LateText> env,
      Batch batch,
      Optional<Jobs> jobs) {}

  /**
   * A container's image: a name, or a file to build it from.
   *
   * @param apptainerArgs more arguments for {@code apptainer exec}, as shell text
   */
  public record Image(
      @Nullable String name,
      @Nullable Path containerfile,
      Map<String, String> buildArgs,
      String apptainerArgs) {
    /** Whether the name is a file, a folder or an address. A bare name is only Docker's. */
    public boolean suitsApptainer() {
      return name != null && (name.startsWith("/") || name.contains("://"));
    }
  }

  /**
   * What must happen before the first launch.
   *
   * @param sourceRoot the root of the revision that is built
   * @param inputsIn finds the inputs beneath the root of another revision
   */
  public record Preparation(
      Path sourceRoot,
      List<Input> inputs,
      Function<Path, List<Input>> inputsIn,
      List<String> requires,
      List<SharedBuild> uses,
      @Nullable LateText build,
      Duration buildTimeout) {
    /** Folders that have no checkout's path in them. */
    public LateText.Places anywhere() {
      return new LateText.Places(
          "SOURCE_DIR",
          uses.stream()
              .map(SharedBuild::name)
              .collect(toMap(name -> name, name -> "BUILDS/" + name)));
    }

    Preparation with(Path root, List<Input> files, List<SharedBuild> builds) {
      return new Preparation(root, files, inputsIn, requires, builds, build, buildTimeout);
    }
  }

  /** A file or a folder to copy, and its place in the work folder. */
  public record Input(Path source, String target) {}

  /**
   * A build that several scenarios use, with the axes of one case filled in.
   *
   * @param keep whether its folder lasts between runs
   */
  public record SharedBuild(
      String name, LateText command, List<String> requires, Duration timeout, boolean keep) {

    /** Its name and its command, without any host's paths. Equal in cases that can share it. */
    public String variant() {
      return name + "\n" + command.render(new LateText.Places("SOURCE_DIR", Map.of()));
    }

    public SharedBuild keeping(boolean kept) {
      return new SharedBuild(name, command, requires, timeout, kept);
    }
  }

  /**
   * How often a case is launched.
   *
   * @param stated whether the scenario chose the number of repetitions
   * @param budget the time after which no further repetition starts
   * @param falseAlarmRate what the scenario asks of the whole run
   */
  public record Schedule(
      int warmup,
      int min,
      int max,
      boolean stated,
      Duration timeout,
      @Nullable Duration budget,
      double falseAlarmRate) {
    public Schedule withTimeout(Duration other) {
      return new Schedule(warmup, min, max, stated, other, budget, falseAlarmRate);
    }

    /** Includes the warm-ups, and the repetitions that are launched again after a disturbance. */
    public int mostLaunches() {
      return warmup + max + (max < Defaults.FEWEST_SAMPLES ? 0 : min);
    }
  }

  /**
   * A pattern that the output must hold, or must not.
   *
   * @param files those that are read in place of the two streams
   */
  public record Check(
      Expectation expectation, Pattern pattern, String text, Optional<Glob> files) {}

  /** The key that a check's pattern stands under. */
  public enum Expectation {
    STDOUT,
    STDERR,
    PATTERN,
    ABSENT
  }

  /**
   * One profile to read after each launch.
   *
   * @param files none for standard output
   * @param partOf the named format that brought it
   */
  public record Collect(
      String format, List<Glob> files, Settings settings, Optional<String> partOf) {
    /** The keys that hold regular expressions. */
    public static final Set<String> PATTERNS =
        Set.of("pattern", "start", "end", "rows", "skip", "context", "separator");
  }
}
