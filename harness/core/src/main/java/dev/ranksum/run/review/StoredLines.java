package dev.ranksum.run.review;

import dev.ranksum.baseline.BaselineStore;
import dev.ranksum.explain.DefectStory;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.baseline.Allowance;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.baseline.Scope;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.spec.Case;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** What one revision's baseline files say of a case, on every testbed. */
record StoredLines(
    Map<Entry, BaselineMetric> metrics, List<Allowance> accepted, Set<String> wholeSources) {
  static final StoredLines NONE = new StoredLines(Map.of(), List.of(), Set.of());

  /** With an empty testbed for the portable file. */
  record Entry(String testbed, MetricKey key) {}

  /** The baselines of one revision. */
  static final class Shelf {
    private final BaselineStore store;
    private final Function<Case, List<String>> testbedsByCase;

    Shelf(Project project) throws IOException {
      store = new BaselineStore(project);
      testbedsByCase = store.testbedsByCase();
    }

    /** Empty if a file is damaged. */
    Optional<StoredLines> of(Case wanted) {
      StoredLines lines =
          new StoredLines(new LinkedHashMap<>(), new ArrayList<>(), new TreeSet<>());
      List<String> testbeds = testbedsByCase.apply(wanted);
      try {
        lines.add("", store.read(wanted, new Scope.Portable()));
        testbeds.forEach(
            testbed -> lines.add(testbed, store.read(wanted, new Scope.Testbed(testbed))));
      } catch (InputException damaged) {
        return Optional.empty();
      }
      return Optional.of(lines);
    }
  }

  private void add(String testbed, Baseline.Part part) {
    part.metrics().stream()
        .filter(line -> line.value() != null)
        .forEach(line -> metrics.put(new Entry(testbed, line.key()), line));
    accepted.addAll(part.accepted());
    if (testbed.isEmpty()) {
      wholeSources.addAll(part.wholeSources());
    }
  }

  /** One line for each metric, whichever testbed has it. */
  Map<MetricKey, BaselineMetric> byKey() {
    Map<MetricKey, BaselineMetric> lines = new LinkedHashMap<>();
    metrics.forEach((entry, line) -> lines.putIfAbsent(entry.key(), line));
    return lines;
  }

  static String nameOf(BaselineMetric line) {
    if (line.key().isDefect()) {
      return DefectStory.subject(line.key(), line.breakdown());
    }
    return line.field().isPresent() ? line.key().region() : line.key().toString();
  }
}
