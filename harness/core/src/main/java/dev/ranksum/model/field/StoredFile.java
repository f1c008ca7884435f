package dev.ranksum.model.field;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A file that a launch wrote.
 *
 * @param name its path in the work folder
 * @param hash its SHA-256; empty for a file that was left where its name says
 */
public record StoredFile(String name, String hash, long bytes) {
  /** The folder of a report that holds such files. */
  public static final String FOLDER = "fields";

  public static final Pattern HASH = Pattern.compile("[0-9a-f]{64}");
  private static final Pattern EXTENSION = Pattern.compile("\\.[A-Za-z0-9]{1,8}$");

  /** What it is called in a report, where other programs should be able to open it. */
  public String keptName() {
    return hash + EXTENSION.matcher(name).results().map(MatchResult::group).findFirst().orElse("");
  }
}
