package dev.ranksum.model;

import static java.util.Objects.requireNonNull;

/**
 * A user's mistake. The message names the place, the cause and the way out, and is shown without a
 * stack trace.
 */
public final class InputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public InputException(String message) {
    super(message);
  }

  public InputException(String message, Throwable cause) {
    super(message, cause);
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
