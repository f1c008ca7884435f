package dev.ranksum.model.code;

import java.util.regex.Pattern;

/**
 * The part of a metric that falls to one file, or to a series of numbered files.
 *
 * @param name a file's name, or the {@link #seriesOf series} of several
 * @param ranks the most ranks that share one of those files
 */
public record FileShare(String name, double value, int ranks) {
  /** A baseline keeps this many, the largest first. */
  public static final int MOST_OF_A_BASELINE = 12;

  /** The digit of an ending such as {@code .h5} numbers nothing. */
  private static final Pattern NUMBER = Pattern.compile("(?<!\\.[a-zA-Z]{1,3})\\d+|\\d{2,}");

  /** Such as {@code step-*.h5}. */
  public static String seriesOf(String name) {
    return NUMBER.matcher(name).replaceAll("*");
  }

  public String series() {
    return seriesOf(name);
  }
}
