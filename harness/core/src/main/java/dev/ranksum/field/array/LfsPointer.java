package dev.ranksum.field.array;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/** The few lines that stand for a file where Git LFS has not fetched it. */
public final class LfsPointer {
  public static final int LONGEST = 1024;

  private LfsPointer() {}

  public static boolean is(byte[] content) {
    return content.length < LONGEST
        && new String(content, ISO_8859_1).matches("(?s)version \\S*git-lfs.*\\soid sha256:.*");
  }
}
