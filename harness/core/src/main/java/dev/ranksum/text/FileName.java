package dev.ranksum.text;

import java.util.regex.Pattern;

/**
 * Turns any text into one harmless file name. Different texts give different names, also where
 * letter case is ignored.
 */
public final class FileName {
  private static final String WORD = "[a-z0-9_][a-z0-9_+-]*+";
  private static final String AXIS = WORD + "=[a-z0-9_.+-]*+(?<!\\.)";
  private static final Pattern PLAIN =
      Pattern.compile(WORD + "(?:\\[" + AXIS + "(?:," + AXIS + ")*+])?");
  private static final Pattern UNSAFE = Pattern.compile("[^A-Za-z0-9_=,.+-]|^[.-]|\\.(?=\\.)");
  private static final int LONGEST = 100;

  private FileName() {}

  /**
   * {@code heat[cells=64,ranks=4]} gives {@code heat.cells=64,ranks=4}. Where that loses something,
   * a hash follows.
   */
  public static String of(String text) {
    String readable = text.replace('[', '.').replace("]", "");
    if (text.length() <= LONGEST && PLAIN.matcher(text).matches()) {
      return readable;
    }
    String safe = UNSAFE.matcher(readable).replaceAll("_");
    return safe.substring(0, Math.min(LONGEST, safe.length()))
        + "~"
        + Digest.of(text).substring(0, 12);
  }
}
