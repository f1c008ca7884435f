package dev.ranksum.launch.keep;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * One run of ccache. That looks at the source and its headers. It knows nothing of what else the
 * compiler uses: its own parts, the assembler, a wrapper's file of flags.
 */
final class Compilation {
  /** What one program has used. */
  record Uses(Set<String> executed, Set<String> read, Set<String> missed) {
    Uses() {
      this(new HashSet<>(), new HashSet<>(), new HashSet<>());
    }
  }

  /** The paths that ccache has looked at. */
  final Set<String> known = new HashSet<>();

  private final List<Uses> programs = new ArrayList<>();

  Uses nextProgram() {
    programs.add(new Uses());
    return programs.get(programs.size() - 1);
  }

  /**
   * All that may change the object file, and that ccache might not notice.
   *
   * @param folder the build's own. What the preprocessor reads there is a header.
   */
  Uses unknownToCache(String folder) {
    Uses hidden = new Uses();
    programs.forEach(program -> hidden.executed.addAll(program.executed));
    known.removeAll(hidden.executed);
    boolean preprocessed = false;
    for (Uses program : programs) {
      hidden.read.addAll(program.read);
      if (program.read.stream().noneMatch(known::contains)) {
        // It has not read the source, so it is not the program that searches for headers each time.
        hidden.missed.addAll(program.missed);
      } else if (!preprocessed) {
        preprocessed = true;
        program.read.stream().filter(path -> Footprint.isWithin(path, folder)).forEach(known::add);
      }
    }
    hidden.read.addAll(hidden.executed);
    hidden.read.removeAll(known);
    hidden.missed.removeAll(known);
    return hidden;
  }
}
