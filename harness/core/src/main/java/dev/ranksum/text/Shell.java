package dev.ranksum.text;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.regex.Pattern;

/** Quoting for POSIX shells. */
public final class Shell {
  private static final Pattern PLAIN = Pattern.compile("[A-Za-z0-9_@%+=:,./-]+");

  private Shell() {}

  /** Whether a shell reads the text as itself wherever it stands. */
  public static boolean isPlain(String text) {
    return PLAIN.matcher(text).matches();
  }

  public static String quote(String word) {
    return isPlain(word) ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  public static String join(Collection<String> words) {
    return words.stream().map(Shell::quote).collect(joining(" "));
  }
}
