package dev.ranksum.instrument;

import dev.ranksum.model.spec.Settings;
import dev.ranksum.text.Words;
import java.util.List;

/** The key with which a collector names programs that its instrument leaves alone. */
public final class IgnoredPrograms {
  public static final String KEY = "ignore";

  private IgnoredPrograms() {}

  /** Their names, each of which is checked. */
  public static List<String> of(Settings settings) {
    for (String program : settings.texts(KEY)) {
      if (!program.matches("[^/,*?\\n]+")) {
        throw settings.error(
            KEY,
            "\"ignore\" takes the names of programs, without a folder, a comma or a wildcard, and not "
                + Words.quoted(program)
                + ". Write for example: ignore: [java, plot.py]");
      }
    }
    return settings.texts(KEY);
  }
}
