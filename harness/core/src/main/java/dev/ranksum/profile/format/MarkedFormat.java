package dev.ranksum.profile.format;

import dev.ranksum.profile.Format;
import java.util.List;
import java.util.regex.Pattern;

/** A text format that is recognised by one pattern, its mark. */
public abstract class MarkedFormat implements Format {
  private final String name;
  private final Pattern mark;
  private final List<String> clues;

  /**
   * Names the format.
   *
   * @param clues fixed texts of which every line with the mark holds one, which spares most lines
   *     the pattern
   */
  MarkedFormat(String name, String mark, String... clues) {
    this.name = name;
    this.mark = Pattern.compile(mark);
    this.clues = List.of(clues);
  }

  @Override
  public final String name() {
    return name;
  }

  @Override
  public final boolean isMarkedBy(String line) {
    for (String clue : clues) {
      if (line.contains(clue)) {
        return mark.matcher(line).find();
      }
    }
    return false;
  }
}
