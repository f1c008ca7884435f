package dev.ranksum.experiment;

import dev.ranksum.model.CaseFailure;
import java.io.IOException;

/** The base cannot be built or launched. That is no fault of today's code. */
public final class BaseFailed extends RuntimeException {
  private static final long serialVersionUID = 1L;

  interface Action<T> {
    T run() throws IOException;
  }

  private BaseFailed(CaseFailure cause) {
    super(cause.getMessage(), cause);
  }

  interface Task {
    void run() throws IOException;
  }

  static void during(Task task) throws IOException {
    unless(
        () -> {
          task.run();
          return task;
        });
  }

  /** Runs an action on the base, and turns a failure of the case into this exception. */
  static <T> T unless(Action<T> action) throws IOException {
    try {
      return action.run();
    } catch (CaseFailure e) {
      throw new BaseFailed(e);
    }
  }

  /** The cause, without a full stop. */
  public String clause() {
    return String.valueOf(getMessage()).replaceFirst("\\.$", "");
  }
}
