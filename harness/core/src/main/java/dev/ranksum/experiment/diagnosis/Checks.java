package dev.ranksum.experiment.diagnosis;

import static java.util.Objects.requireNonNull;

import dev.ranksum.input.LineSearch;
import dev.ranksum.input.Lines;
import dev.ranksum.input.Source;
import dev.ranksum.launch.Launch;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.spec.Case;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Holds a launch's output and files to a scenario's {@code checks}. */
public final class Checks {
  private Checks() {}

  /** {@code absent} looks at both streams: a NaN on standard error is no better. */
  public static void verify(List<Case.Check> checks, Launch launch) throws IOException {
    verify(
        ofStream(checks, Case.Expectation.STDOUT),
        new Source(launch.outcome().stdout(), "standard output"));
    verify(
        ofStream(checks, Case.Expectation.STDERR),
        new Source(launch.outcome().stderr(), "standard error"));
    for (Case.Check check : checks) {
      if (check.files().isPresent()) {
        verifyFiles(check, check.files().get(), launch);
      }
    }
  }

  /** For a launch that was cut short: what must be absent is a wrong answer even then. */
  public static void verifyAbsences(List<Case.Check> checks, Launch launch) throws IOException {
    verify(
        checks.stream()
            .filter(check -> check.expectation() == Case.Expectation.ABSENT)
            .filter(
                check ->
                    check.files().stream()
                        .allMatch(
                            files -> launch.written().keySet().stream().anyMatch(files::covers)))
            .toList(),
        launch);
  }

  private static List<Case.Check> ofStream(List<Case.Check> checks, Case.Expectation stream) {
    return checks.stream()
        .filter(
            check ->
                check.files().isEmpty()
                    && (check.expectation() == stream
                        || check.expectation() == Case.Expectation.ABSENT))
        .toList();
  }

  /** Each file must pass, so that one rank's log cannot vouch for another's. */
  private static void verifyFiles(Case.Check check, Glob files, Launch launch) throws IOException {
    List<String> names = launch.written().keySet().stream().filter(files::covers).toList();
    if (names.isEmpty()) {
      throw new CaseFailure(
          "check failed: the launch wrote no file that matches "
              + files.text()
              + ". A file that was there before the launch is not read: it could be stale.");
    }
    for (String name : names) {
      verify(List.of(check), new Source(requireNonNull(launch.written().get(name)), name));
    }
  }

  private static void verify(List<Case.Check> checks, Source source) throws IOException {
    Map<Case.Check, LineSearch> open = new LinkedHashMap<>();
    checks.forEach(check -> open.put(check, new LineSearch(check.pattern())));
    if (open.isEmpty()) {
      return;
    }
    try (Lines lines = new Lines(source)) {
      for (String line = lines.next(); line != null; line = open.isEmpty() ? null : lines.next()) {
        for (Iterator<Map.Entry<Case.Check, LineSearch>> each = open.entrySet().iterator();
            each.hasNext(); ) {
          Map.Entry<Case.Check, LineSearch> check = each.next();
          if (!check.getValue().search(line, lines, match -> {})) {
            continue;
          }
          if (check.getKey().expectation() == Case.Expectation.ABSENT) {
            throw new CaseFailure(
                "check failed: "
                    + Words.quoted(check.getKey().text())
                    + " must be absent, but line "
                    + lines.number()
                    + " of "
                    + source.name()
                    + " is "
                    + Words.quoted(line));
          }
          each.remove();
        }
      }
    }
    for (Case.Check check : open.keySet()) {
      if (check.expectation() != Case.Expectation.ABSENT) {
        throw new CaseFailure(
            "check failed: no line of " + source.name() + " matches " + Words.quoted(check.text()));
      }
    }
  }
}
