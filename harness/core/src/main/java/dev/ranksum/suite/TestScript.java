package dev.ranksum.suite;

import static java.util.stream.Collectors.joining;

import dev.ranksum.launch.Folders;
import dev.ranksum.launch.Step;
import dev.ranksum.launch.StepRules;
import dev.ranksum.launch.StepScript;
import dev.ranksum.launch.shell.StrictShell;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Criterion;
import dev.ranksum.model.spec.LateText;
import dev.ranksum.model.spec.SuiteTest;
import dev.ranksum.text.Digest;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Resource;
import dev.ranksum.text.Shell;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Writes the script that launches a case's test, between the tests that it needs. The script notes
 * how each ended, for {@link TestEnding}.
 *
 * @param sharing a shell word that is not empty if other tests may run in the same build at the
 *     same time
 */
public record TestScript(Case wanted, SuiteTest test, Folders folders, String sharing) {
  /** The shared build in which the tests of a run note what has run. */
  public static final String STATE = "tests";

  /**
   * Tells the instruments that they stand before a whole test, which may start ranks in any way or
   * none.
   */
  public static final String WHOLE_TEST = "RANKSUM_WHOLE_TEST";

  /** In the case's folder. It can be too long for a command line. */
  public static final String COMPANIONS = "ranksum-companions.sh";

  private static final String FUNCTIONS =
      Step.PIPES
          + "\n"
          + StepRules.TIMER
          + StepScript.WRITTEN
          + Resource.text(TestScript.class, "test.sh");

  /**
   * The script of one launch.
   *
   * @param command starts the test inside the instruments
   * @param files what is read of the files that it writes
   */
  public String launch(String command, Duration timeout, List<Glob> files) {
    List<SuiteTest.Companion> others = test.companions().get();
    String folder = render(test.command().folder());
    String state =
        folders.ofSharedBuild(STATE)
            + "/"
            + Digest.of(wanted.preparation().sourceRoot().toString()).substring(0, 12);
    String builds =
        Shell.join(
            wanted.preparation().uses().stream()
                .map(build -> folders.ofSharedBuild(build.name()))
                .toList());
    List<String> lines = new ArrayList<>();
    lines.add(
        "ranksum_work=%s ranksum_state=%s ranksum_shared=%s"
            .formatted(Shell.quote(folders.work()), Shell.quote(state), sharing));
    boolean marksFailures =
        Stream.concat(Stream.of(test), others.stream().map(SuiteTest.Companion::test))
            .map(SuiteTest::criterion)
            .anyMatch(one -> !one.fail().isEmpty() && !one.byEachRank());
    lines.add(
        "ranksum_cut_note=%s ranksum_marks_failures=%s"
            .formatted(Step.CUT_OFF.text(), marksFailures ? "1" : ""));
    lines.add(FUNCTIONS);
    lines.add(function(test, "", command, timeout));
    lines.add(others.isEmpty() ? "ranksum_needed=" : ". ./" + COMPANIONS);
    lines.add(
        "ranksum_is_private %s %s && ranksum_private=1 && ranksum_rewind %s $ranksum_needed"
            .formatted(folder, builds, keyOf(test)));
    if (!others.isEmpty()) {
      lines.add("ranksum_before; date +%s%N >\"$RANKSUM_STARTED\"");
    }
    if (!files.isEmpty()) {
      lines.add("ranksum_mark \"$ranksum_results\"");
    }
    lines.add(
        "ranksum_own "
            + keyOf(test)
            + " "
            + timeout.toSeconds()
            + (test.criterion().readsOutput() ? "" : " shares"));
    LateText after = wanted.after();
    if (after != null) {
      lines.add(
          "(cd %s && eval %s); echo \"exit $?\" >\"$ranksum_results/%s\""
              .formatted(folder, Shell.quote(StrictShell.script(render(after))), TestEnding.AFTER));
    }
    if (!files.isEmpty()) {
      lines.add(
          "(cd %s && ranksum_bring \"$ranksum_results\" \"$ranksum_work\" ./reports %s)"
              .formatted(folder, Shell.join(files.stream().map(StepScript::forFind).toList())));
    }
    lines.add(others.isEmpty() ? "exit 0" : "ranksum_after; exit 0");
    return String.join("\n", lines);
  }

  /** The text of the file {@link #COMPANIONS}; empty if the test has none. */
  public Optional<String> companions() {
    List<SuiteTest.Companion> others = test.companions().get();
    return others.isEmpty()
        ? Optional.empty()
        : Optional.of(
            String.join(
                "\n",
                others.stream()
                    .map(SuiteTest.Companion::test)
                    .map(
                        other ->
                            function(
                                other,
                                environmentOf(other),
                                render(other.command().words()),
                                wanted.timeoutOf(other)))
                    .collect(joining("\n")),
                "ranksum_needed="
                    + Shell.quote(
                        others.stream()
                            .filter(other -> other.comesFirst() && other.lasts())
                            .map(other -> keyOf(other.test()))
                            .collect(joining(" "))),
                "ranksum_before() {\n:\n" + calls(others, true) + "}",
                "ranksum_after() {\n:\n" + calls(others, false) + "}\n"));
  }

  private String calls(List<SuiteTest.Companion> others, boolean first) {
    StringBuilder calls = new StringBuilder();
    for (SuiteTest.Companion other : others) {
      if (other.comesFirst() == first) {
        String key = keyOf(other.test());
        boolean plain = other.test().criterion().equals(Criterion.EXIT_CODE);
        calls.append(
            "ranksum_other %s %d %d%s\n"
                .formatted(
                    key,
                    wanted.timeoutOf(other.test()).toSeconds(),
                    plain ? wanted.caseOf(other.test()).expected().retries() : 0,
                    other.lasts() ? " once" : ""));
        calls.append(other.mustPass() && plain ? "ranksum_require\n" : "");
      }
    }
    return calls.toString();
  }

  /**
   * Another test has the variables that the scenario gives to it, and not those of the case's own
   * test.
   */
  private String environmentOf(SuiteTest other) {
    Map<String, LateText> theirs = wanted.caseOf(other).site().env();
    Map<String, String> values = new TreeMap<>();
    theirs.forEach((name, value) -> values.put(name, render(value)));
    return wanted.site().env().keySet().stream()
            .filter(name -> !theirs.containsKey(name))
            .map(name -> "unset " + name + "\n")
            .collect(joining())
        + new Step("", "", values, Duration.ZERO).exports()
        + "\n";
  }

  private String function(SuiteTest one, String environment, String command, Duration timeout) {
    return "ranksum_test_%s() {\ncd %2$s 2>/dev/null || ranksum_refuse 'its working folder is absent:' %2$s\n%3$s\nranksum_start %4$s %5$s%6$s\n}"
        .formatted(
            keyOf(one),
            render(one.command().folder()),
            environment + render(one.command().prepare()),
            Numbers.exact(timeout.toMillis() / 1e3),
            command,
            one.criterion().readsOutput() ? " 2>&1" : "");
  }

  /** Names a test's function and its files. */
  String keyOf(SuiteTest one) {
    return Digest.of(wanted.id().withoutTest() + "\n" + one.name()).substring(0, 16);
  }

  private String render(LateText text) {
    return folders.render(text, wanted);
  }
}
