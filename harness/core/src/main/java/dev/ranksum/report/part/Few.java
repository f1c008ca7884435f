package dev.ranksum.report.part;

import java.util.List;

/** The first items of a list, and how many more it has. */
public record Few<T>(List<T> shown, int more) {
  public static <T> Few<T> of(List<T> all, int most) {
    int shown = Math.min(all.size(), most);
    return new Few<>(all.subList(0, shown), all.size() - shown);
  }
}
