package dev.ranksum.suite.ctest;

import dev.ranksum.launch.MpiLauncher;
import dev.ranksum.model.spec.Criterion;
import dev.ranksum.model.spec.SuiteTest;
import dev.ranksum.suite.TestListing;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Turns the properties of a test into a command and a criterion.
 *
 * @param build the folder that was listed
 * @param ctest the path of that program
 * @param timeout in seconds, for a test without its own; 0 for none
 */
record Translator(
    TestListing listing, String build, String ctest, String mpiCompiler, double timeout) {
  /** The properties whose rules Ranksum keeps by itself. */
  private static final Set<String> FOLLOWED =
      Set.of(
          "COST",
          "DEPENDS",
          "DISABLED",
          "ENVIRONMENT",
          "ENVIRONMENT_MODIFICATION",
          "FAIL_REGULAR_EXPRESSION",
          "FIXTURES_CLEANUP",
          "FIXTURES_REQUIRED",
          "FIXTURES_SETUP",
          "LABELS",
          "PASS_REGULAR_EXPRESSION",
          "PROCESSORS",
          "REQUIRED_FILES",
          "RESOURCE_LOCK",
          "RUN_SERIAL",
          "SKIP_REGULAR_EXPRESSION",
          "SKIP_RETURN_CODE",
          "TIMEOUT",
          "WILL_FAIL",
          "WORKING_DIRECTORY");

  /** They inform CDash or an editor, pin a test, or say how one is ended that has timed out. */
  private static final Set<String> HARMLESS =
      Set.of(
          "ATTACHED_FILES",
          "ATTACHED_FILES_ON_FAIL",
          "DEF_SOURCE_LINE",
          "MEASUREMENT",
          "PROCESSOR_AFFINITY",
          "TIMEOUT_SIGNAL_GRACE_PERIOD",
          "TIMEOUT_SIGNAL_NAME");

  /** What ctest gets beyond a test's timeout, so that it is ctest that ends the test. */
  private static final Duration MARGIN = Duration.ofMinutes(1);

  SuiteTest test(String name, ListedTest entry, Supplier<List<SuiteTest.Companion>> companions) {
    // A fixture may yet build a program that is absent, and the listing has not even its name.
    boolean byCtest =
        entry.command().isEmpty()
            || !entry.properties().keySet().stream()
                .allMatch(property -> FOLLOWED.contains(property) || HARMLESS.contains(property));
    long millis = Math.round(entry.get("TIMEOUT").asDouble(timeout) * 1e3);
    int ranks = Math.max(1, MpiLauncher.mostRanksIn(String.join(" ", entry.command())));
    return new SuiteTest(
        name,
        new TreeSet<>(entry.texts("LABELS")),
        byCtest ? byCtest(entry) : command(entry),
        byCtest ? ofCtest(entry) : criterion(entry),
        millis <= 0 || !entry.get("TIMEOUT_AFTER_MATCH").isMissingNode()
            ? Optional.empty()
            : Optional.of(
                Duration.ofMillis(Math.min(millis, Duration.ofDays(30).toMillis()))
                    .plus(byCtest ? MARGIN : Duration.ZERO)),
        entry.isDisabled() ? Optional.of("the test is DISABLED") : Optional.empty(),
        new SuiteTest.Needs(
            Math.max(ranks, entry.get("PROCESSORS").asInt()),
            entry.get("RUN_SERIAL").asBoolean(),
            Set.copyOf(entry.texts("RESOURCE_LOCK")),
            mpiCompiler,
            List.of()),
        companions,
        Optional.empty());
  }

  private SuiteTest.Command byCtest(ListedTest entry) {
    String only = "^" + entry.name().replaceAll("[^\\w]", "\\\\$0") + "$";
    List<String> words =
        new ArrayList<>(List.of(ctest, "-V", "--no-tests=error", "-FA", ".*", "-R", only));
    entry.config().ifPresent(config -> words.addAll(List.of("-C", config)));
    // This does nothing, and lets the review see an edit of the test.
    List<String> definition = new ArrayList<>(entry.command());
    new TreeMap<>(entry.properties())
        .forEach((property, value) -> definition.add(property + "=" + value));
    return new SuiteTest.Command(
        listing.late(listing.quote(build)),
        listing.late(": " + listing.join(definition)),
        listing.late(listing.join(words)));
  }

  /** Where a test has patterns, any failure may be a wrong answer, which is not tried again. */
  private static Criterion ofCtest(ListedTest entry) {
    return new Criterion(
        List.of(),
        !entry.texts("FAIL_REGULAR_EXPRESSION").isEmpty()
                || !entry.texts("PASS_REGULAR_EXPRESSION").isEmpty()
            ? List.of(verdictOfCtest("(Failed|Exception|Timeout)"))
            : List.of(),
        false,
        List.of(verdictOfCtest("Skipped")),
        OptionalInt.empty(),
        false);
  }

  /** The test's own lines begin with its number and a colon. */
  private static Criterion.Expression verdictOfCtest(String word) {
    return new Criterion.Expression(
        "***" + word, "(?m)^ *\\d+/\\d+ +Test +#\\d+: [^\\n]*\\*\\*\\*" + word);
  }

  private SuiteTest.Command command(ListedTest entry) {
    String folder = entry.get("WORKING_DIRECTORY").asText(build);
    List<String> prepare = new ArrayList<>(List.of("export CTEST_INTERACTIVE_DEBUG_MODE=1"));
    for (String file : entry.texts("REQUIRED_FILES")) {
      prepare.add(
          "[ -e %1$s ] || ranksum_refuse 'its REQUIRED_FILES name a file that is absent:' %1$s"
              .formatted(listing.quote(file)));
    }
    prepare.add(
        "[ -x %1$s ] || ranksum_refuse 'its program cannot be executed:' %1$s"
            .formatted(listing.quote(entry.command().get(0))));
    TestEnvironment environment =
        new TestEnvironment(
            listing, entry.texts("ENVIRONMENT"), entry.texts("ENVIRONMENT_MODIFICATION"));
    prepare.addAll(environment.commands());
    return new SuiteTest.Command(
        listing.late(listing.quote(folder.startsWith("/") ? folder : build + "/" + folder)),
        listing.late(String.join("\n", prepare)),
        listing.late(
            listing.join(
                Stream.concat(environment.beforeTheProgram().stream(), entry.command().stream())
                    .toList())));
  }

  private static Criterion criterion(ListedTest entry) {
    int skipCode = entry.get("SKIP_RETURN_CODE").asInt(-1);
    return new Criterion(
        expressions(entry, "PASS"),
        expressions(entry, "FAIL"),
        entry.get("WILL_FAIL").asBoolean(),
        expressions(entry, "SKIP"),
        skipCode < 0 ? OptionalInt.empty() : OptionalInt.of(skipCode),
        false);
  }

  private static List<Criterion.Expression> expressions(ListedTest entry, String kind) {
    return entry.texts(kind + "_REGULAR_EXPRESSION").stream()
        .map(written -> new Criterion.Expression(written, CMakeRegex.toRe2(written)))
        .toList();
  }
}
