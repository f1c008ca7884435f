package dev.ranksum.run.plan;

import dev.ranksum.experiment.Experiment;
import dev.ranksum.experiment.Lab;
import dev.ranksum.experiment.side.CaseLog;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.InputException;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.model.spec.SuiteTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Builds suites and lists their tests, once for each revision. Threads may share it. */
public final class Listings implements TestLister {
  private record Key(Path sourceRoot, CaseId suite) {}

  private final Lab lab;
  private final Path report;
  private final Map<Key, Optional<Map<String, SuiteTest>>> listed = new HashMap<>();
  private final Map<CaseId, CaseLog> logs = new ConcurrentHashMap<>();

  /** The builds' logs go into the folder {@code report}. */
  public Listings(Lab lab, Path report) {
    this.lab = lab;
    this.report = report;
  }

  @Override
  public synchronized Optional<Map<String, SuiteTest>> testsOf(Case suite) {
    return listed.computeIfAbsent(
        new Key(suite.preparation().sourceRoot(), suite.id().withoutTest()),
        key -> list(suite.wholeSuite()));
  }

  /** For a suite, the log that its build has written to. */
  public CaseLog logOf(CaseId id) {
    return Optional.ofNullable(logs.get(id)).orElseGet(() -> new CaseLog(report, id.toString()));
  }

  private Optional<Map<String, SuiteTest>> list(Case suite) {
    CaseLog log = logs.computeIfAbsent(suite.id(), id -> new CaseLog(report, id.toString()));
    try {
      Map<String, SuiteTest> tests = new LinkedHashMap<>();
      Experiment experiment = lab.open(suite, "tests of " + suite.id(), log);
      try (experiment) {
        experiment.listTests().forEach(test -> tests.put(test.name(), test));
      }
      experiment.discardFolders();
      return Optional.of(tests);
    } catch (CaseFailure | InputException | IOException toldByItsCase) {
      return Optional.empty();
    }
  }
}
