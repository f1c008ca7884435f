package dev.ranksum.model.spec;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A project's own tests, which only their runner can list once the project is built.
 *
 * @param runner the key that names it, such as "ctest"
 * @param arguments that key's value, as shell words
 * @param countUpTo a test that takes longer is spared the instruments that slow it down
 * @param caseOf gives a test the settings that the scenario has for it
 * @param idleSettings a warning for each entry of "tests" that selects none of some tests
 * @param test the one that the case runs; empty in the case that stands for all until they are
 *     listed
 */
public record Suite(
    String runner,
    LateText arguments,
    Duration countUpTo,
    Function<SuiteTest, Case> caseOf,
    Function<Collection<SuiteTest>, List<String>> idleSettings,
    Optional<SuiteTest> test) {
  Suite running(Optional<SuiteTest> one) {
    return new Suite(runner, arguments, countUpTo, caseOf, idleSettings, one);
  }
}
