package dev.ranksum.experiment;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.LaunchFailure;
import dev.ranksum.text.Words;
import java.io.IOException;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.IOSupplier;

/** The base cannot be built or launched. That is no fault of today's code. */
public final class BaseFailed extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private BaseFailed(CaseFailure cause) {
    super(cause.getMessage(), cause);
  }

  static void during(IORunnable task) throws IOException {
    unless(
        () -> {
          task.run();
          return task;
        });
  }

  /** Runs an action on the base, and turns a failure of the case into this exception. */
  static <T> T unless(IOSupplier<T> action) throws IOException {
    try {
      return action.get();
    } catch (CaseFailure e) {
      throw new BaseFailed(e);
    }
  }

  /** Whether the base was built and launched, and did not pass. */
  public boolean isOfItsLaunch() {
    return getCause() instanceof LaunchFailure;
  }

  /** The cause, without a full stop. */
  public String clause() {
    return Words.clause(String.valueOf(getMessage()));
  }
}
