package dev.ranksum.run.plan;

import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.SuiteTest;
import java.util.Map;
import java.util.Optional;

/** Knows the tests of suites. */
public interface TestLister {
  /**
   * By name and in their order; empty if they cannot be listed. The case that stands for the suite
   * then fails with the cause when it is built.
   */
  Optional<Map<String, SuiteTest>> testsOf(Case suite);
}
