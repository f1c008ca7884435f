package dev.ranksum.model.code;

import java.util.List;

/**
 * One defect that a check found, in today's source.
 *
 * @param sentence what happened, with its places, its ranks and how often
 * @param sites the places in that sentence, each once, the one to blame first
 */
public record Defect(String sentence, List<Site> sites) {
  /** A place in the code. Without debug information, its line has the number 0. */
  public record Site(String function, CodeLine line) {
    public boolean hasLine() {
      return line.number() > 0;
    }

    /** Its function's name for a reader. */
    public String title() {
      return SourceName.of(function, line.file());
    }

    /** Such as {@code halo.c:11}. */
    public String place() {
      return hasLine() ? line.place() : "an unknown line of " + title();
    }
  }
}
