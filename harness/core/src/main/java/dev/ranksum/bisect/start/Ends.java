package dev.ranksum.bisect.start;

import dev.ranksum.model.InputException;
import dev.ranksum.text.Words;
import dev.ranksum.vcs.Git;
import dev.ranksum.vcs.GitLog;
import dev.ranksum.vcs.Revision;
import java.util.ArrayList;
import java.util.List;

/** Finds the commits that bound a search, and refuses those that cannot. */
record Ends(Git git, String bad, List<String> notes) {
  static Ends of(Request request) {
    Git git = new Git(request.project().root());
    if (git.commitOf("HEAD").isEmpty()) {
      throw new InputException(
          git.refusal()
              .orElse(
                  request.project().root()
                      + " is in no git repository with a commit, so there is no history to search."));
    }
    return new Ends(git, commit(git, "--bad", request.bad().orElse("HEAD")), new ArrayList<>());
  }

  String good(String name) {
    return startFrom(commit(git, "--good", name));
  }

  /**
   * The search starts where the two commits forked. Otherwise a gain on the good branch would look
   * like a loss on the bad one.
   */
  String startFrom(String good) {
    String fork =
        new GitLog(git)
            .fork(good, bad)
            .orElseThrow(
                () ->
                    new InputException(
                        "the good commit "
                            + Revision.shortened(good)
                            + " and the bad commit "
                            + Revision.shortened(bad)
                            + " have no history in common. In a shallow clone, fetch it first: git fetch --unshallow."));
    if (fork.equals(bad) && !good.equals(bad)) {
      throw new InputException(
          "the good commit "
              + Revision.shortened(good)
              + " comes after the bad commit "
              + Revision.shortened(bad)
              + ". Name an earlier one with --good, or swap the two.");
    }
    if (!fork.equals(good)) {
      notes.add(
          "the good commit "
              + Revision.shortened(good)
              + " is no ancestor of the bad one, so the search starts where they forked, at "
              + Revision.shortened(fork)
              + ".");
    }
    return fork;
  }

  private static String commit(Git git, String option, String name) {
    return git.commitOf(name)
        .orElseThrow(
            () ->
                new InputException(
                    option
                        + " "
                        + Words.quoted(name)
                        + " is no git revision here. In a shallow clone, fetch the history first: git fetch --unshallow."));
  }
}
