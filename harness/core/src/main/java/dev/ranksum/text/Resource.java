package dev.ranksum.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/** Text files that ship inside the jar. */
public final class Resource {
  private Resource() {}

  /** Reads a file that lies in the package of {@code owner}. */
  public static String text(Class<?> owner, String name) {
    return Uncheck.get(
        () -> IOUtils.toString(requireNonNull(owner.getResource(name), name), UTF_8));
  }
}
