package dev.ranksum.experiment;

import dev.ranksum.model.CaseFailure;
import java.io.IOException;

/** The other revision cannot be built or launched, which says nothing against this one. */
public final class OtherSideFailed extends RuntimeException {
  private static final long serialVersionUID = 1L;

  interface Action<T> {
    T run() throws IOException;
  }

  private OtherSideFailed(CaseFailure cause) {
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

  /** Does something with the other revision, whose failure is then not the case's. */
  static <T> T unless(Action<T> action) throws IOException {
    try {
      return action.run();
    } catch (CaseFailure e) {
      throw new OtherSideFailed(e);
    }
  }

  /** The cause, without a full stop. */
  public String clause() {
    return String.valueOf(getMessage()).replaceFirst("\\.$", "");
  }
}
