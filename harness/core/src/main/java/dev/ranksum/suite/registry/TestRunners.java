package dev.ranksum.suite.registry;

import dev.ranksum.suite.TestRunner;
import dev.ranksum.suite.ctest.CTest;
import dev.ranksum.suite.pytest.Pytest;
import java.util.List;

/** The test runners that exist. */
public final class TestRunners {
  private static final List<TestRunner> ALL = List.of(new CTest(), new Pytest());

  private TestRunners() {}

  public static TestRunner named(String key) {
    return ALL.stream().filter(runner -> runner.key().equals(key)).findFirst().orElseThrow();
  }
}
