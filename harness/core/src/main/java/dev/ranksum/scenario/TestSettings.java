package dev.ranksum.scenario;

import dev.ranksum.model.spec.SuiteTest;
import dev.ranksum.scenario.yaml.Mapping;
import dev.ranksum.text.Glob;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** The entries of a scenario's {@code tests}, each for the tests of some names or labels. */
record TestSettings(List<Mapping> entries) {
  static TestSettings of(Mapping scenario) {
    List<Mapping> entries = scenario.mappings("tests");
    for (Mapping entry : entries) {
      entry.allowOnly(Keys.TEST);
      if (entry.texts("name").isEmpty() && entry.texts("label").isEmpty()) {
        throw entry.error(
            "this entry selects no test. Add for example: name: \"halo_*\", or label: slow");
      }
    }
    return new TestSettings(entries);
  }

  List<Mapping> of(SuiteTest test) {
    return entries.stream().filter(entry -> selects(entry, test)).toList();
  }

  /** A misspelt name would drop the entry's gates in silence. */
  List<String> idleAmong(Collection<SuiteTest> tests) {
    return entries.stream()
        .filter(entry -> tests.stream().noneMatch(test -> selects(entry, test)))
        .map(
            entry ->
                entry.place()
                    + ": this entry of \"tests\" matches no test. \"ranksum list\" shows their names and labels.")
        .toList();
  }

  private static boolean selects(Mapping entry, SuiteTest test) {
    return matches(entry.texts("name"), Set.of(test.name()))
        && matches(entry.texts("label"), test.labels());
  }

  private static boolean matches(List<String> globs, Set<String> names) {
    return globs.isEmpty()
        || globs.stream().map(Glob::new).anyMatch(glob -> names.stream().anyMatch(glob::matches));
  }
}
