package dev.ranksum.field.compare;

import java.util.Collections;
import java.util.List;

/** Tells which file of one set stands for which of another. */
public final class PartNames {
  private PartNames() {}

  /**
   * The names without the start that they share, which may be a folder or a case's name. It never
   * ends within a number. A lone file needs no name.
   */
  public static List<String> distinguishing(List<String> names) {
    if (names.size() < 2) {
      return Collections.nCopies(names.size(), "");
    }
    String shared = names.get(0);
    for (String name : names) {
      while (!name.startsWith(shared)) {
        shared = shared.substring(0, shared.length() - 1);
      }
    }
    int length = shared.replaceFirst("[\\d.]+$", "").length();
    return names.stream().map(name -> name.substring(length)).toList();
  }
}
