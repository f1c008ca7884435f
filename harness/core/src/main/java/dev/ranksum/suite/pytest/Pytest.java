package dev.ranksum.suite.pytest;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ranksum.files.Text;
import dev.ranksum.launch.Folders;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.spec.Criterion;
import dev.ranksum.model.spec.LateText;
import dev.ranksum.model.spec.SuiteTest;
import dev.ranksum.suite.TestListing;
import dev.ranksum.suite.TestRunner;
import dev.ranksum.text.Resource;
import dev.ranksum.text.Shell;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;

/**
 * Python's test runner. A plugin lists the tests, and has pytest run one of them in each launch.
 */
public final class Pytest implements TestRunner {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES);
  private static final String PLUGIN = Resource.text(Pytest.class, "ranksum_pytest.py");
  private static final String MARK = "ranksum-pytest ";

  /** Ranks on other nodes see the case's folder. */
  private static final LateText WRITES_THE_PLUGIN =
      new LateText.Fixed(
          "mkdir -p \"$ranksum_work/ranksum-pytest\" && printf %s "
              + Shell.quote(PLUGIN)
              + " >\"$ranksum_work/ranksum-pytest/ranksum_pytest.py\" || exit");

  private static final String LAUNCH =
      "env RANKSUM_PYTEST=%s PYTHONPATH=\"${PYTHONPATH:+$PYTHONPATH:}$ranksum_work/ranksum-pytest\" HYPOTHESIS_STORAGE_DIRECTORY=\"$ranksum_work/ranksum-pytest\" %s -p ranksum_pytest -o \"cache_dir=$ranksum_work/ranksum-pytest/cache\" %s";

  private static final Criterion BY_THE_PLUGIN =
      new Criterion(
          List.of(new Criterion.Expression("pytest says PASSED", "pytest says PASSED")),
          List.of(
              new Criterion.Expression(
                  "a failed assertion",
                  "ranksum pytest error: .*:\\d+: (assert |AssertionError|Failed: DID NOT )")),
          false,
          List.of(new Criterion.Expression("pytest says SKIPPED", "pytest says (SKIPPED|XFAIL) ")),
          OptionalInt.empty(),
          true);

  /** A launch reads these beside the plugin. */
  private static final String WRITES_A_LIST =
      "\nprintf '%%s\\n' %s >\"$ranksum_work/ranksum-pytest/%s\" || exit";

  /**
   * What the script prints.
   *
   * @param command starts pytest
   * @param unlistedRanks the case's ranks, if one process had to list the tests in their place
   */
  private record Listed(String command, int unlistedRanks, List<Collected> processes) {}

  /**
   * Writes the plugin, and what a launch must know of the whole suite. That changes with the other
   * tests, and so is no edit of this one.
   */
  private record Preparation(LateText ofTheSuite) implements LateText {
    @Override
    public String render(Places places) {
      return shown(places) + ofTheSuite.render(places);
    }

    @Override
    public String shown(Places places) {
      return WRITES_THE_PLUGIN.render(places);
    }

    @Override
    public boolean needsSource() {
      return ofTheSuite.needsSource();
    }
  }

  @Override
  public String key() {
    return "pytest";
  }

  /** Wildcards among the arguments are matched in the project's root. */
  @Override
  public String listing(String arguments, Folders folders) {
    return "ranksum_plugin=%s\ncd %s || exit\nset -- %s\n%s"
        .formatted(
            Shell.quote(PLUGIN),
            Shell.quote(folders.source()),
            arguments,
            Resource.text(Pytest.class, "list.sh"));
  }

  @Override
  public List<SuiteTest> read(TestListing listed) throws IOException {
    // The scenario's setup may print before, and from a trap also after.
    Listed all =
        parse(
            Text.read(listed.output())
                .lines()
                .filter(line -> line.startsWith(MARK))
                .reduce((earlier, later) -> later)
                .orElseThrow(() -> broken("it has no list of tests"))
                .substring(MARK.length()));
    List<Collected.Request> requests = new ArrayList<>(Collected.merge(all.processes()));
    requireTests(all, requests);
    Collected document = all.processes().get(0);
    if (all.unlistedRanks() > 0) {
      requests.add(document.unlisted(all.unlistedRanks()));
    }
    // The tests run in the sources themselves, also where a build took a copy.
    TestListing listing =
        new TestListing(listed.output(), listed.places(), listed.places().sourceDir());
    LateText root = listing.late(listing.quote(listing.builtFrom()));
    String arguments = listing.join(document.arguments());
    SuiteTest.Needs needs =
        new SuiteTest.Needs(
            1,
            false,
            Set.of(),
            "",
            document.installed().stream()
                .filter(
                    path ->
                        listing.places().builds().values().stream()
                            .noneMatch(build -> path.startsWith(build + "/")))
                .toList());
    Map<String, SuiteTest> tests = new LinkedHashMap<>();
    for (Collected.Request entry : requests) {
      // Files outside pytest's rootdir can give their tests the same id.
      String name = entry.name();
      for (int number = 2; tests.containsKey(name); number++) {
        name = entry.name() + " #" + number;
      }
      String words = LAUNCH.formatted(Shell.quote(entry.key()), all.command(), arguments);
      String lists =
          entry.lists().entrySet().stream()
              .sorted(Map.Entry.comparingByKey())
              .map(list -> WRITES_A_LIST.formatted(listing.join(list.getValue()), list.getKey()))
              .collect(joining());
      tests.put(
          name,
          new SuiteTest(
              name,
              new TreeSet<>(entry.marks()),
              new SuiteTest.Command(
                  root, new Preparation(listing.late(lists)), listing.late(words.strip())),
              BY_THE_PLUGIN,
              Optional.empty(),
              Optional.empty(),
              needs,
              List::of,
              entry.prefixes().stream().findFirst()));
    }
    return List.copyOf(tests.values());
  }

  private static Listed parse(String json) {
    try {
      return Optional.ofNullable(JSON.readValue(json, Listed.class))
          .filter(listed -> !listed.processes().isEmpty())
          .orElseThrow(() -> broken("it has no list of tests"));
    } catch (JsonProcessingException e) {
      throw broken("it is cut short or damaged");
    }
  }

  private static void requireTests(Listed all, List<Collected.Request> tests) {
    List<Collected.Fault> errors =
        all.processes().stream().flatMap(one -> one.errors().stream()).distinct().toList();
    if (!errors.isEmpty()) {
      Collected.Fault first = errors.get(0);
      int others = (int) errors.stream().map(Collected.Fault::name).distinct().count() - 1;
      throw new CaseFailure(
          Words.printable(
              "pytest cannot collect %s%s: %s. Mend that, or leave it out with --ignore=%1$s. With --continue-on-collection-errors it is one failed case, and the other tests run."
                  .formatted(
                      first.name(),
                      others > 0 ? " and " + Words.count(others, "other file") : "",
                      Words.clause(Words.shortened(first.reason(), 240)))));
    }
    if (tests.isEmpty() && all.unlistedRanks() == 0) {
      throw new CaseFailure(
          "pytest finds no test with these arguments. Paths start from the project's root, as in pytest: tests. Check -k and -m, also in the addopts of pytest's settings.");
    }
  }

  private static CaseFailure broken(String why) {
    return new CaseFailure(
        "pytest's listing cannot be read: "
            + why
            + ". Try \"pytest --collect-only\" in the project's root; it needs pytest 6 or later.");
  }
}
