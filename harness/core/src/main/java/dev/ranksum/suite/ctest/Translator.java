package dev.ranksum.suite.ctest;

import dev.ranksum.model.spec.Criterion;
import dev.ranksum.model.spec.LateText;
import dev.ranksum.model.spec.SuiteTest;
import dev.ranksum.suite.TestListing;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Pattern;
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
  private static final Pattern RANKS =
      Pattern.compile(
          "\\b(?:mpirun|mpiexec|srun)\\b.{0,200}?\\s(?:--?np?|--ntasks)[\\s=]+(\\d{1,6})");
  private static final Criterion OF_CTEST =
      new Criterion(
          List.of(),
          List.of(),
          false,
          List.of(new Criterion.Expression("***Skipped", "Test +#\\d+: [^\\n]*\\*\\*\\*Skipped")),
          OptionalInt.empty(),
          false);

  SuiteTest test(String name, ListedTest entry, Supplier<List<SuiteTest.Companion>> companions) {
    // A fixture may yet build a program that is absent, and the listing has not even its name.
    boolean byCtest =
        entry.command().isEmpty() || !entry.get("TIMEOUT_AFTER_MATCH").isMissingNode();
    long millis = Math.round(entry.get("TIMEOUT").asDouble(timeout) * 1e3);
    int ranks =
        RANKS
            .matcher(String.join(" ", entry.command()))
            .results()
            .mapToInt(start -> Integer.parseInt(start.group(1)))
            .max()
            .orElse(1);
    return new SuiteTest(
        name,
        new TreeSet<>(entry.texts("LABELS")),
        byCtest ? byCtest(entry) : command(entry),
        byCtest ? OF_CTEST : criterion(entry),
        millis <= 0 || byCtest
            ? Optional.empty()
            : Optional.of(Duration.ofMillis(Math.min(millis, Duration.ofDays(30).toMillis()))),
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
    return new SuiteTest.Command(
        listing.late(listing.quote(build)),
        new LateText.Fixed(""),
        listing.late(
            listing.join(List.of(ctest, "-V", "--no-tests=error", "-FA", ".*", "-R", only))));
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
