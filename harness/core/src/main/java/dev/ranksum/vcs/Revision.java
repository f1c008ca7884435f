package dev.ranksum.vcs;

import java.util.Optional;

/**
 * A commit, perhaps with one of its submodules at another commit than its own.
 *
 * @param pin the submodule's path from the top of the repository, and that other commit
 */
public record Revision(String commit, Optional<Pin> pin) {
  private static final int SHORT = 12;

  public record Pin(String path, String commit) {}

  public static Revision of(String commit) {
    return new Revision(commit, Optional.empty());
  }

  public static String shortened(String commit) {
    return commit.substring(0, Math.min(SHORT, commit.length()));
  }

  /** For people and for folders. */
  public String name() {
    return shortened(commit) + pin.map(one -> "+" + shortened(one.commit())).orElse("");
  }
}
