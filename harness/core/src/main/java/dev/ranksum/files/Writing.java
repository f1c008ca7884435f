package dev.ranksum.files;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Java tells of a full disk or a used-up quota without a path. This adds the path. */
public final class Writing {
  private Writing() {}

  /** Runs an action that writes to one file, or beneath one folder. */
  public static <T extends @Nullable Object> T to(Path place, IOSupplier<T> action)
      throws IOException {
    try {
      return action.get();
    } catch (IOException e) {
      throw located(e, place);
    } catch (UncheckedIOException e) {
      throw located(requireNonNull(e.getCause()), place);
    }
  }

  /** The same error, with the place if it is a lack of room that names none. */
  public static IOException located(IOException error, Path place) {
    String message = String.valueOf(error.getMessage());
    return message.matches("No space left on device|Dis[ck] quota exceeded|File too large")
        ? new IOException(place + ": " + message, error)
        : error;
  }
}
