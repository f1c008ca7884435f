package dev.ranksum.explain.review;

import dev.ranksum.model.Location;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Finding;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.review.GateChange;
import dev.ranksum.model.review.Review;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A message for a line, as a code host shows it beside a diff.
 *
 * @param place with a path from the top of the repository
 * @param exact whether the line is to blame; else it is the first of the case's scenario
 */
public record Annotation(boolean red, String title, String text, Location place, boolean exact) {
  private static final int MOST_CASES = 3;

  /** One for each line that findings blame, one for each other cause, and those of the gates. */
  public static List<Annotation> of(RunResult run) {
    Review review = run.review();
    List<Annotation> all = new ArrayList<>(ofFindings(run));
    for (Problem problem : run.problemsOfNoCase()) {
      Location.leading(problem.message())
          .ifPresent(
              place -> all.add(new Annotation(true, "bad input", problem.message(), place, true)));
    }
    for (GateChange change : review.weakened()) {
      change
          .place()
          .ifPresent(
              place ->
                  all.add(
                      new Annotation(
                          false, "gate " + change.group(), GateStory.of(change), place, true)));
    }
    return all.stream().map(one -> one.within(review.folder())).toList();
  }

  private static List<Annotation> ofFindings(RunResult run) {
    record Blamed(CaseResult result, Finding finding) {}
    Map<Location, List<Blamed>> byLine = new LinkedHashMap<>();
    for (CaseResult result : run.worstFirst()) {
      for (Finding finding : result.findings()) {
        finding
            .place()
            .ifPresent(
                place ->
                    byLine
                        .computeIfAbsent(place, unused -> new ArrayList<>())
                        .add(new Blamed(result, finding)));
      }
    }
    List<Annotation> all = new ArrayList<>();
    byLine.forEach(
        (place, blamed) ->
            all.add(
                new Annotation(
                    true,
                    Words.some(
                            blamed.stream().map(one -> one.result.id()).distinct().toList(),
                            MOST_CASES)
                        + " "
                        + blamed.get(0).finding.verdict(),
                    blamed.get(0).finding.text(),
                    place,
                    true)));
    for (Cause cause : Cause.of(run.worstFirst())) {
      CaseResult lead = cause.lead();
      if (lead.verdict().isRed()
          && !lead.execution().file().isEmpty()
          && lead.findings().stream().allMatch(finding -> finding.place().isEmpty())) {
        all.add(
            new Annotation(
                true,
                lead.verdict() + ": " + cause.title(),
                lead.message(),
                new Location(lead.execution().file(), 1),
                false));
      }
    }
    return all;
  }

  private Annotation within(String folder) {
    return new Annotation(
        red, title, text, new Location(folder + place.file(), place.line()), exact);
  }
}
