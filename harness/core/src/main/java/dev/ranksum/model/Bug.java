package dev.ranksum.model;

import java.util.Arrays;

/** Tells a fault of Ranksum's own apart from a user's mistake. */
public final class Bug {
  private Bug() {}

  public static String describe(Throwable error) {
    if (error instanceof OutOfMemoryError) {
      return "Ranksum ran out of memory. Give it more, for example with JAVA_TOOL_OPTIONS=-Xmx4g.";
    }
    String place =
        Arrays.stream(error.getStackTrace())
            .filter(frame -> frame.getClassName().startsWith("dev.ranksum"))
            .findFirst()
            .map(frame -> " in " + frame.getFileName() + ":" + frame.getLineNumber())
            .orElse("");
    return "Ranksum itself broke: " + error + place + ". Please report this as a bug.";
  }
}
