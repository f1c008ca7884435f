package dev.ranksum.bisect.search;

import static java.util.Objects.requireNonNull;

/**
 * A commit does not build, does not run, or does not give the metric. It is neither good nor bad.
 */
public final class Unusable extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String commit;

  public Unusable(String commit, String why) {
    super(why);
    this.commit = commit;
  }

  public String commit() {
    return commit;
  }

  public String why() {
    return requireNonNull(getMessage());
  }
}
