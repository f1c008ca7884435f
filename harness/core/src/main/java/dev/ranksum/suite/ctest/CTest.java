package dev.ranksum.suite.ctest;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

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
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** CMake's test runner. It only lists the tests; Ranksum launches each by CTest's rules. */
public final class CTest implements TestRunner {
  private static final ObjectMapper JSON =
      new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
  private static final String MARK = "\nranksum-ctest\n";
  private static final int MOST_TESTS = 100_000;

  private record Document(@Nullable List<ListedTest> tests) {}

  @Override
  public String key() {
    return "ctest";
  }

  @Override
  public String listing(String arguments, Folders folders) {
    return "set -- " + arguments + "\n" + Resource.text(CTest.class, "list.sh");
  }

  @Override
  public List<SuiteTest> read(TestListing listing) throws IOException {
    // The scenario's setup may print before the mark, and a test's CMake code before the listing.
    String[] halves = Text.read(listing.output()).split(MARK, 2);
    String[] parts = halves.length < 2 ? new String[0] : halves[1].split("\n", 6);
    List<ListedTest> entries =
        parts.length < 6 ? null : parse(parts[5].substring(parts[5].lastIndexOf("\n{\n") + 1));
    if (entries == null) {
      throw broken("it has no list of tests");
    }
    if (entries.isEmpty()) {
      throw new CaseFailure(
          "ctest finds no test in the build. Turn the tests on in its command, for example with -DBUILD_TESTING=ON. The top CMakeLists.txt must call enable_testing(); if only one beneath it does, name that folder, as in ctest: app/tests.");
    }
    if (entries.size() > MOST_TESTS) {
      throw new CaseFailure(
          "the build has more than "
              + Words.count(MOST_TESTS, "test")
              + ". Choose fewer, as in ctest: app -L quick.");
    }
    Translator translator =
        new Translator(
            listing,
            parts[0],
            parts[1],
            parts[2],
            parts[3].matches("\\d{1,9}(\\.\\d*)?") ? Double.parseDouble(parts[3]) : 0);
    Dependencies dependencies = new Dependencies(entries);
    Map<Integer, SuiteTest> tests = new LinkedHashMap<>();
    List<String> names = uniqueNames(entries);
    Map<Integer, List<SuiteTest.Companion>> companions = new ConcurrentHashMap<>();
    Function<Integer, List<SuiteTest.Companion>> around =
        index ->
            dependencies.around(index).stream()
                .map(
                    other ->
                        new SuiteTest.Companion(
                            requireNonNull(tests.get(other.index())),
                            other.comesFirst(),
                            other.mustPass(),
                            other.lasts()))
                .toList();
    for (int index : dependencies.order()) {
      tests.put(
          index,
          translator.test(
              names.get(index),
              entries.get(index),
              () -> companions.computeIfAbsent(index, around)));
    }
    return Stream.concat(
            tests.values().stream(),
            Stream.of(parts[4]).filter(hook -> !hook.isEmpty()).map(CTest::notRun))
        .toList();
  }

  private static @Nullable List<ListedTest> parse(String json) {
    try {
      Document document = JSON.readValue(json, Document.class);
      return document == null ? null : document.tests();
    } catch (JsonProcessingException e) {
      throw broken(
          Words.shortened(
              String.valueOf(e.getOriginalMessage()).lines().findFirst().orElse(""), 120));
    }
  }

  /** A command that follows the whole suite has no place among cases that can each run alone. */
  private static SuiteTest notRun(String hook) {
    LateText nothing = new LateText.Fixed("");
    return new SuiteTest(
        hook,
        Set.of(),
        new SuiteTest.Command(nothing, nothing, nothing),
        Criterion.EXIT_CODE,
        Optional.empty(),
        Optional.of(
            "Ranksum does not run this command after the tests. To gate it, make it a test with DEPENDS"),
        SuiteTest.Needs.ONE_CORE,
        List::of,
        Optional.empty());
  }

  private static CaseFailure broken(String why) {
    return new CaseFailure(
        "ctest's listing cannot be read: "
            + Words.printable(why)
            + ". Try \"ctest --show-only=json-v1\" in the build; it needs CMake 3.14 or later.");
  }

  /** Tests in different folders may have one name. */
  private static List<String> uniqueNames(List<ListedTest> entries) {
    Set<String> taken = entries.stream().map(ListedTest::name).collect(toCollection(HashSet::new));
    Map<String, Integer> seen = new HashMap<>();
    List<String> names = new ArrayList<>();
    for (ListedTest entry : entries) {
      String name = entry.name();
      while (seen.merge(entry.name(), 1, Integer::sum) > 1) {
        name = entry.name() + " #" + seen.get(entry.name());
        if (taken.add(name)) {
          break;
        }
      }
      names.add(name);
    }
    return names;
  }
}
