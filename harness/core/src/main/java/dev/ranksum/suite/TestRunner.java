package dev.ranksum.suite;

import dev.ranksum.launch.Folders;
import dev.ranksum.model.spec.SuiteTest;
import java.io.IOException;
import java.util.List;

/** Lists a project's tests, and says how each is launched and what passing means. */
public interface TestRunner {
  /** The key of a scenario that names it. */
  String key();

  /**
   * A script that prints the listing. It runs where the suite was built, after the setup.
   *
   * @param arguments shell words
   */
  String listing(String arguments, Folders folders);

  /**
   * The tests, in an order in which they can run.
   *
   * @throws CaseFailure with the way out, if the listing is broken or empty
   */
  List<SuiteTest> read(TestListing listing) throws IOException;
}
