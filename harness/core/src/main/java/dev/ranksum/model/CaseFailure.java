package dev.ranksum.model;

import static java.util.Objects.requireNonNull;

/**
 * Ends one case as {@code failed}: a build, a launch, a check or a profile went wrong. The other
 * cases go on.
 */
public sealed class CaseFailure extends RuntimeException permits LaunchFailure {
  private static final long serialVersionUID = 1L;

  public CaseFailure(String message) {
    super(message);
  }

  public CaseFailure(String message, Throwable cause) {
    super(message, cause);
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
