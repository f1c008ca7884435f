package dev.ranksum.bisect.outcome;

import dev.ranksum.bisect.search.Loss;
import dev.ranksum.model.result.Finding;
import dev.ranksum.text.Words;
import dev.ranksum.vcs.GitLog;
import dev.ranksum.vcs.Revision;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * One step in words.
 *
 * @param first whether no loss comes before it. Only then is a commit called the first bad one,
 *     which scripts look for
 */
public record StepStory(Culprit blame, boolean first) {
  private static final int MOST_SUSPECTS = 20;
  private static final int MOST_FINDINGS = 3;

  public String headline() {
    Loss step = blame.step();
    if (step.shape() == Loss.Shape.COMMIT) {
      return step.to() + (first ? " is the first bad commit" : " adds a further loss");
    }
    return (first ? "The loss " : "A further loss ") + range(blame);
  }

  /** Oldest first. */
  public List<String> commits() {
    List<GitLog.Commit> all = blame.suspects();
    List<String> lines =
        new ArrayList<>(all.stream().limit(MOST_SUSPECTS).map(StepStory::line).toList());
    if (all.size() > MOST_SUSPECTS) {
      lines.add("and " + (all.size() - MOST_SUSPECTS) + " more, in " + BisectReport.DATA);
    }
    return lines;
  }

  /**
   * The metric that was searched for, then what else the step did, its merge, and the submodules
   * that it moved.
   */
  public List<String> findings() {
    String own = blame.step().evidence().finding();
    Stream<String> others =
        blame.evidence().findings().stream()
            .filter(finding -> finding.verdict().isRed())
            .map(Finding::text)
            .filter(text -> !text.startsWith(own));
    return Stream.of(
            Stream.of(own),
            others.limit(MOST_FINDINGS),
            blame.merge().map(merge -> "it was merged by " + line(merge)).stream(),
            blame.submodules().stream().flatMap(StepStory::words))
        .flatMap(lines -> lines)
        .toList();
  }

  private static Stream<String> words(Culprit.Submodule submodule) {
    GitLog.Bump bump = submodule.bump();
    return Stream.concat(
        Stream.of(
            "it moves the submodule "
                + bump.path()
                + " from "
                + Revision.shortened(bump.from())
                + " to "
                + Revision.shortened(bump.to())),
        submodule.steps().stream()
            .map(
                inner ->
                    "within "
                        + bump.path()
                        + ", a loss "
                        + (inner.step().shape() == Loss.Shape.COMMIT
                            ? "came with "
                                + inner.step().to()
                                + " "
                                + about(inner.suspects().get(0))
                            : range(inner))
                        + ": "
                        + inner.step().evidence().finding()));
  }

  private static String range(Culprit blame) {
    Loss step = blame.step();
    String commits =
        Words.count(step.suspects().size(), "commit")
            + " in "
            + Revision.shortened(step.from())
            + ".."
            + Revision.shortened(step.to());
    return step.shape() == Loss.Shape.HIDDEN
        ? "came with one of " + commits + ", which cannot all be measured"
        : "adds up over " + commits + ", of which none was shown to be worse than its parent";
  }

  static String line(GitLog.Commit commit) {
    return Revision.shortened(commit.hash()) + " " + about(commit);
  }

  private static String about(GitLog.Commit commit) {
    return Words.quoted(commit.subject()) + " (" + commit.author() + ", " + commit.date() + ")";
  }
}
