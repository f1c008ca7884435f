package dev.ranksum.model.spec;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One test, as its runner lists it.
 *
 * @param name unique in its suite
 * @param disabled why the runner would not start it
 * @param companions the tests that are launched around it, in their order. They are only worked out
 *     for a test that runs
 * @param standsFor for a module whose tests could not be listed, what their names begin with
 */
public record SuiteTest(
    String name,
    Set<String> labels,
    Command command,
    Criterion criterion,
    Optional<Duration> timeout,
    Optional<String> disabled,
    Needs needs,
    Supplier<List<Companion>> companions,
    Optional<String> standsFor) {

  /**
   * How it is started. All three are shell text.
   *
   * @param folder one word
   * @param prepare commands that run in that folder, and set the environment. They exit if the test
   *     cannot start
   * @param words the program and its arguments
   */
  public record Command(LateText folder, LateText prepare, LateText words) {
    public List<String> shown(LateText.Places places) {
      return Stream.of(folder, prepare, words).map(text -> text.shown(places)).toList();
    }
  }

  /**
   * What it needs of the machine.
   *
   * @param alone whether no other test may run beside it
   * @param locks what no two tests may hold at once
   * @param mpiCompiler the C compiler of the MPI that it was built with; empty if that is not known
   * @param installed the project's packages that it takes from outside the sources and the builds
   */
  public record Needs(
      int processors,
      boolean alone,
      Set<String> locks,
      String mpiCompiler,
      List<String> installed) {
    public static final Needs ONE_CORE = new Needs(1, false, Set.of(), "", List.of());
  }

  /**
   * Another test, which is launched without instruments.
   *
   * @param mustPass whether the test counts as not run if this one fails
   * @param lasts whether nothing undoes its effects, so that once is enough for one build
   */
  public record Companion(SuiteTest test, boolean comesFirst, boolean mustPass, boolean lasts) {}

  /** The locks that a launch takes, and for each whether it takes it alone. */
  public SortedMap<String, Boolean> locks() {
    SortedMap<String, Boolean> locks = new TreeMap<>();
    addLocks(locks, true);
    companions.get().forEach(other -> other.test().addLocks(locks, !other.lasts()));
    return locks;
  }

  private void addLocks(Map<String, Boolean> locks, boolean runsEachTime) {
    locks.merge("all", needs.alone(), Boolean::logicalOr);
    locks.merge("test " + name, runsEachTime, Boolean::logicalOr);
    needs.locks().forEach(lock -> locks.put("resource " + lock, true));
  }

  /** All that decides whether it passes, in words that no checkout's path is in. */
  public List<Object> definition(LateText.Places places) {
    return List.of(command.shown(places), criterion, timeout, disabled, labels);
  }
}
