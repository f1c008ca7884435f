package dev.ranksum.model.path;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What the ranks and threads of a job do, in {@link #COLUMNS} even steps.
 *
 * @param length of the job's path
 * @param rows at most {@link #MOST_ROWS}, by rank and then by thread
 */
@SuppressWarnings("EnumOrdinal")
public record Timeline(double length, List<Row> rows) {
  public static final int COLUMNS = 64;
  public static final int MOST_ROWS = 32;

  /** The letter of each {@link PathShare.Use}. */
  private static final String LETTERS = "--iqwtu";

  private static final Pattern WORK = Pattern.compile("\\d{" + COLUMNS + "}");
  private static final Pattern REST = Pattern.compile("[niqwtuNIQWTU]{" + COLUMNS + "}");

  /**
   * One thread, or the mean of some threads in a row, or of all threads of some ranks in a row.
   *
   * @param work a digit for each column: how many ninths of it are work
   * @param rest a letter for each column: what most of the rest is spent on, or {@code n}. It is a
   *     capital where the path runs through this row
   */
  public record Row(int rank, int ranks, int thread, int threads, String work, String rest) {
    public Row {
      if (!WORK.matcher(work).matches() || !REST.matcher(rest).matches()) {
        throw new IllegalArgumentException(
            "\"work\" and \"rest\" must have a digit and a letter for each column");
      }
    }

    /** From 0 to 1. */
    public double workIn(int column) {
      return (work.charAt(column) - '0') / 9.0;
    }

    /** What most of the column is spent on, beside work. */
    public Optional<PathShare.Use> restOf(int column) {
      int use = LETTERS.indexOf(Character.toLowerCase(rest.charAt(column)));
      return use < 0 ? Optional.empty() : Optional.of(PathShare.Use.values()[use]);
    }

    public boolean isOnThePath(int column) {
      return Character.isUpperCase(rest.charAt(column));
    }

    public static char letterOf(Optional<PathShare.Use> rest, boolean isOnThePath) {
      char letter = rest.map(use -> LETTERS.charAt(use.ordinal())).orElse('n');
      return isOnThePath ? Character.toUpperCase(letter) : letter;
    }
  }
}
