package dev.ranksum.suite;

import dev.ranksum.launch.Folders;
import dev.ranksum.model.spec.SuiteTest;
import dev.ranksum.text.Shell;
import java.io.IOException;
import java.util.List;

/** Lists a project's tests, and says how each is launched and what passing means. */
public interface TestRunner {
  /**
   * What goes before a listing's script, if each test is to run under a launcher.
   *
   * @param launcher shell words that start the ranks where the listing runs; empty if none can
   */
  static String onRanks(int ranks, String launcher) {
    return "ranksum_ranks=" + ranks + " ranksum_launcher=" + Shell.quote(launcher) + "\n";
  }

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
