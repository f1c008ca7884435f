package dev.ranksum.experiment.side;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.spec.Case;
import dev.ranksum.profile.input.LineSearch;
import dev.ranksum.profile.input.Lines;
import dev.ranksum.profile.input.Source;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Holds a launch's output to a scenario's {@code checks}. */
final class Checks {
  private Checks() {}

  /** {@code absent} looks at both streams: a NaN on standard error is no better. */
  static void verify(List<Case.Check> checks, Source stdout, Source stderr) throws IOException {
    verify(checks, Case.Expectation.STDOUT, stdout);
    verify(checks, Case.Expectation.STDERR, stderr);
  }

  private static void verify(List<Case.Check> checks, Case.Expectation stream, Source source)
      throws IOException {
    Map<Case.Check, LineSearch> open = new LinkedHashMap<>();
    checks.stream()
        .filter(
            check ->
                check.expectation() == stream || check.expectation() == Case.Expectation.ABSENT)
        .forEach(check -> open.put(check, new LineSearch(check.pattern())));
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
      if (check.expectation() == stream) {
        throw new CaseFailure(
            "check failed: no line of " + source.name() + " matches " + Words.quoted(check.text()));
      }
    }
  }
}
