package dev.ranksum.bisect.outcome;

import dev.ranksum.bisect.search.Doubt;
import dev.ranksum.bisect.search.Reading;
import dev.ranksum.bisect.search.Trail;
import dev.ranksum.text.Words;
import dev.ranksum.vcs.Revision;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A bisection in words, for the terminal and the report alike.
 *
 * @param assumed what the search took for granted at its start
 */
public record Conclusion(SearchResult findings, List<String> assumed, List<Visit> visits) {
  private static final int MOST_NAMED = 5;

  public BisectOutcome outcome() {
    return findings.outcome();
  }

  public List<StepStory> steps() {
    List<Culprit> all = findings.steps();
    return IntStream.range(0, all.size()).mapToObj(i -> new StepStory(all.get(i), i == 0)).toList();
  }

  /** The case, and the metric if one was chosen. */
  public String subject() {
    return findings.metric().map(key -> key + " in ").orElse("") + findings.caseId();
  }

  public String headline() {
    return switch (outcome()) {
      case FOUND, RANGE -> steps().get(0).headline();
      case UNCOMMITTED ->
          "The cause is not committed: the work tree is worse than "
              + bad()
              + ", with changes in "
              + uncommitted()
              + ".";
      case UNDECIDED -> "No commit can be blamed: " + whyUndecided() + ".";
      case NO_DIFFERENCE -> "There is nothing to bisect: " + whyNoDifference() + ".";
    };
  }

  /** The loss as a whole; empty where one step says it all. */
  public String overall() {
    int steps = findings.steps().size();
    return findings
        .lossInWorkTree()
        .or(() -> findings.trail().ends().filter(unused -> steps != 1))
        .map(
            reading ->
                (steps > 1
                        ? "The loss came in " + steps + " steps. Over all: "
                        : findings.caseId() + ": ")
                    + reading.finding())
        .orElse("");
  }

  /** What limits the conclusion, and what to try next. */
  public List<String> notes() {
    Trail trail = findings.trail();
    List<String> notes = new ArrayList<>(assumed);
    if (outcome() != BisectOutcome.UNDECIDED) {
      trail.doubts().stream()
          .distinct()
          .map(
              doubt ->
                  "a further loss may lie in "
                      + range(doubt.from(), doubt.to())
                      + ": "
                      + words(doubt)
                      + ".")
          .forEach(notes::add);
      if (!trail.unusable().isEmpty()) {
        notes.add(
            "stepped over what cannot be measured: "
                + Words.some(
                    trail.unusable().keySet().stream().map(Revision::shortened).toList(),
                    MOST_NAMED)
                + ".");
      }
    }
    trail
        .undone()
        .forEach(
            step ->
                notes.add(
                    "a loss in "
                        + range(step.from(), step.to())
                        + " was taken back later: "
                        + step.evidence().finding()
                        + "."));
    if (!findings.borrowed().isEmpty()) {
      notes.add(
          "some commits took "
              + Words.some(findings.borrowed(), MOST_NAMED)
              + " from the work tree, so no change in that can show there.");
    }
    if (!findings.uncommitted().isEmpty() && outcome() != BisectOutcome.UNCOMMITTED) {
      notes.add(
          "only commits are searched, and the work tree has changes in " + uncommitted() + ".");
    }
    if (outcome() == BisectOutcome.NO_DIFFERENCE) {
      notes.add(
          "name an earlier commit with --good, or another metric with --metric. If a run is still red, the cause may lie in no commit: a library, a compiler, the machine, or today's tolerances.");
    }
    return notes;
  }

  private String whyNoDifference() {
    if (findings.good().equals(findings.bad())) {
      return bad() + " is both the good and the bad commit, so the two ends do not differ";
    }
    boolean better =
        findings.trail().ends().filter(ends -> ends.change() == Reading.Change.BETTER).isPresent();
    return better
        ? "the bad commit "
            + bad()
            + " is better than the good commit "
            + good()
            + " in "
            + subject()
        : "the two ends, "
            + good()
            + " and "
            + bad()
            + ", do not differ"
            + (findings.metric().isPresent() ? " in " : " for the worse in ")
            + subject();
  }

  private String whyUndecided() {
    Trail trail = findings.trail();
    if (trail.ends().isEmpty()) {
      boolean good = trail.unusable().containsKey(findings.good().hash());
      return (good ? "the good commit " + good() : "the bad commit " + bad())
          + " cannot be measured, since "
          + trail.unusable().values().iterator().next()
          + ". Name another with "
          + (good ? "--good" : "--bad");
    }
    Doubt doubt =
        trail.doubts().stream()
            .findFirst()
            .orElseGet(
                () ->
                    new Doubt(
                        trail.endsDiffer() ? Doubt.Cause.UNCONFIRMED : Doubt.Cause.UNCLEAR,
                        findings.good().hash(),
                        findings.bad().hash()));
    return "in " + range(doubt.from(), doubt.to()) + ", " + words(doubt);
  }

  private static String words(Doubt doubt) {
    String from = Revision.shortened(doubt.from());
    return switch (doubt.cause()) {
      case UNCLEAR ->
          "it is unclear whether the ends differ. A quieter machine, a longer case or a count of work would help";
      case UNCONFIRMED -> "the ends differed once, and no further launches confirmed that";
      case UNREPEATABLE ->
          from
              + " differs from itself from launch to launch, so every commit would seem to. Give the metric a band that covers this";
      case UNUSABLE -> "an end could not be measured again";
      case NOT_SEARCHED -> "the metric moves too often to follow it all. To go on: --good " + from;
    };
  }

  private static String range(String from, String to) {
    return Revision.shortened(from) + ".." + Revision.shortened(to);
  }

  private String uncommitted() {
    return Words.some(findings.uncommitted(), MOST_NAMED);
  }

  private String good() {
    return Revision.shortened(findings.good().hash());
  }

  private String bad() {
    return Revision.shortened(findings.bad().hash());
  }
}
