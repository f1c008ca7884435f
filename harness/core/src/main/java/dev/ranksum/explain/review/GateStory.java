package dev.ranksum.explain.review;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.ranksum.explain.Differences;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.review.GateChange;
import dev.ranksum.model.review.Review;
import dev.ranksum.model.review.Since;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The words for what a review has found. */
public final class GateStory {
  private static final int MOST_CASES = 2;
  private static final int MOST_CHANGES = 3;
  private static final int MOST_FILES = 5;
  private static final int SHORT_HASH = 12;

  private GateStory() {}

  /**
   * The changes of one group.
   *
   * @param more how many are left out
   */
  public record Section(GateChange.Group group, List<String> lines, int more) {}

  public static String heading(Review review) {
    return "What this change did to the gates of " + review.base();
  }

  /** The groups that have changes, each cut to the {@code most} lines that there is room for. */
  public static List<Section> sections(Review review, int most) {
    return review.gates().stream()
        .collect(groupingBy(GateChange::group, TreeMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .map(
            group ->
                new Section(
                    group.getKey(),
                    group.getValue().stream().limit(most).map(GateStory::of).toList(),
                    Math.max(0, group.getValue().size() - most)))
        .toList();
  }

  /** With its cases, and without its group. */
  public static String of(GateChange change) {
    return Words.some(change.cases(), MOST_CASES) + ": " + change.text();
  }

  public static String inBrief(List<GateChange> changes) {
    return changes.stream()
            .limit(MOST_CHANGES)
            .map(change -> change.group() + " in " + of(change))
            .collect(joining("; "))
        + (changes.size() > MOST_CHANGES
            ? "; and " + (changes.size() - MOST_CHANGES) + " more"
            : "")
        + ".";
  }

  /** A clause such as "this change approved baselines of 2 cases, and weakened 1 gate". */
  public static Optional<String> tally(Review review) {
    long approved =
        review.gates().stream()
            .filter(change -> change.group() == GateChange.Group.APPROVED)
            .flatMap(change -> change.cases().stream())
            .distinct()
            .count();
    int weakened = review.weakened().size();
    return Stream.of(
            Optional.of("weakened " + Words.count(weakened, "gate")).filter(unused -> weakened > 0),
            Optional.of("approved new baselines for " + Words.count(approved, "case"))
                .filter(unused -> approved > 0))
        .flatMap(Optional::stream)
        .reduce((one, other) -> one + " and " + other)
        .map(did -> "this change " + did);
  }

  /** What differs from a red case's reference, if anything is known. */
  public static Optional<String> since(Review review, CaseResult result) {
    return Optional.ofNullable(review.since().get(result.id())).map(GateStory::of);
  }

  private static String of(Since since) {
    List<String> parts = new ArrayList<>();
    if (!since.files().isEmpty()) {
      parts.add(
          "changed "
              + (since.files().size() == 1 ? "input " : "inputs ")
              + Words.some(since.files(), MOST_FILES));
    }
    if (!since.recipe().isEmpty()) {
      parts.add(Differences.of(since.recipe()));
    }
    return "since "
        + (since.ofBaseline() ? "its baseline" : "the base")
        + since.commits().map(commits -> " (" + of(commits) + ")").orElse("")
        + ": "
        + (!parts.isEmpty()
            ? String.join("; ", parts)
            : since.ofBaseline()
                ? "its inputs, recipe, compiler and MPI are the same"
                : "its inputs are the same");
  }

  private static String of(Since.Commits commits) {
    String range =
        commits.count() == 0
            ? "no commit after " + brief(commits.from())
            : Words.count(commits.count(), "commit")
                + ", "
                + brief(commits.from())
                + ".."
                + brief(commits.to());
    return range + (commits.uncommitted() ? ", and uncommitted changes" : "");
  }

  private static String brief(String commit) {
    return commit.substring(0, Math.min(commit.length(), SHORT_HASH));
  }
}
