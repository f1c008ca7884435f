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
import java.util.Optional;

/**
 * A message for a line, as a code host shows it beside a diff.
 *
 * @param place with a path from the top of the repository
 * @param exact whether the line is to blame; else it is the first of the case's scenario
 * @param cause what it tells; empty if it is about no finding
 */
public record Annotation(
    boolean red, String title, String text, Location place, boolean exact, Optional<Cause> cause) {
  private static final int MOST_CASES = 3;

  /** One for each line that a cause blames, one for each other cause, and those of the gates. */
  public static List<Annotation> of(RunResult run) {
    Review review = run.review();
    List<Annotation> all = new ArrayList<>();
    Cause.of(run).stream()
        .filter(cause -> cause.lead().verdict().isRed())
        .forEach(cause -> all.addAll(of(cause)));
    for (Problem problem : run.problemsOfNoCase()) {
      Location.leading(problem.message())
          .ifPresent(
              place ->
                  all.add(
                      new Annotation(
                          true, "bad input", problem.message(), place, true, Optional.empty())));
    }
    for (GateChange change : review.weakened()) {
      change
          .place()
          .ifPresent(
              place ->
                  all.add(
                      new Annotation(
                          false,
                          "gate " + change.group(),
                          GateStory.of(change),
                          place,
                          true,
                          Optional.empty())));
    }
    return all.stream().map(one -> one.within(review.folder())).toList();
  }

  private static List<Annotation> of(Cause cause) {
    CaseResult lead = cause.lead();
    String cases = Words.some(cause.cases().map(CaseResult::id).toList(), MOST_CASES);
    Map<Location, Annotation> byLine = new LinkedHashMap<>();
    for (Finding finding : lead.findings()) {
      finding
          .place()
          .ifPresent(
              place ->
                  byLine.putIfAbsent(
                      place,
                      new Annotation(
                          true,
                          cases + " " + finding.verdict(),
                          finding.text(),
                          place,
                          true,
                          Optional.of(cause))));
    }
    if (!byLine.isEmpty() || lead.execution().file().isEmpty()) {
      return List.copyOf(byLine.values());
    }
    return List.of(
        new Annotation(
            true,
            lead.verdict() + ": " + cause.title(),
            lead.message(),
            new Location(lead.execution().file(), 1),
            false,
            Optional.of(cause)));
  }

  private Annotation within(String folder) {
    return new Annotation(
        red, title, text, new Location(folder + place.file(), place.line()), exact, cause);
  }
}
