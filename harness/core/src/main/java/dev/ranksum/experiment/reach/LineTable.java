package dev.ranksum.experiment.reach;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/**
 * What DWARF's section {@code .debug_line} says of some files. The units that name none of them are
 * passed over, which keeps a large program cheap.
 *
 * @param names those of all its files, without their folders
 */
record LineTable(Set<String> names, List<Compiled> files) {
  /** More addresses than this are not worth looking up. */
  static final int MOST_STARTS = 30_000;

  /** Any line beyond this is taken for damage. */
  private static final int LAST_LINE = 1 << 24;

  /**
   * Where the machine code of a line begins or goes on.
   *
   * @param end the address of the next row
   * @param startsAStatement false for code that the optimiser may have moved away from its line
   */
  record Row(long address, long end, int line, boolean startsAStatement) {
    /** False if the instruction at the address belongs to another line. */
    boolean hasCode() {
      return bytes() > 0;
    }

    long bytes() {
      return end - address;
    }
  }

  /** An address of a unit, and the relative path that the table gives for it. */
  record Anchor(long address, String path) {}

  /**
   * A file of one unit, or with an absolute path of all.
   *
   * @param lines all that have rows
   * @param rows those of the wanted lines
   * @param anchors at most one, for a path that is relative to the compiler's folder
   * @param starts the first addresses at which its units start a statement, of any file
   */
  record Compiled(
      String path, BitSet lines, List<Row> rows, List<Anchor> anchors, List<Long> starts) {}

  /**
   * Reads a table of DWARF 2 to 5.
   *
   * @param wanted for a file's path, the lines whose rows are kept; empty to pass over the file
   * @return empty if the table is damaged, or of a form that is not known
   */
  static Optional<LineTable> read(
      ByteBuffer section, ByteBuffer strings, Function<String, Optional<BitSet>> wanted) {
    LineTable table = new LineTable(new HashSet<>(), new ArrayList<>());
    Map<String, Optional<BitSet>> choices = new HashMap<>();
    Map<String, Compiled> shared = new HashMap<>();
    try {
      for (LineProgram unit : LineProgram.unitsOf(section, strings)) {
        List<Anchor> anchors = new ArrayList<>();
        Map<Integer, Compiled> own = new HashMap<>();
        for (int number = 0; number < unit.files().size(); number++) {
          String path = unit.files().get(number);
          if (!choices.containsKey(path)) {
            table.names.add(FilenameUtils.getName(path));
          }
          if (choices.computeIfAbsent(path, wanted).isPresent()) {
            own.put(
                number,
                path.startsWith("/")
                    ? shared.computeIfAbsent(path, unused -> table.add(path, List.of()))
                    : table.add(path, anchors));
          }
        }
        if (!own.isEmpty()) {
          List<Long> starts = new ArrayList<>();
          unit.run(
              (file, row) -> {
                String path = unit.files().get(file);
                if (anchors.isEmpty() && row.hasCode() && !path.startsWith("/")) {
                  anchors.add(new Anchor(row.address(), path));
                }
                if (row.hasCode() && row.startsAStatement()) {
                  starts.add(row.address());
                }
                keep(row, own.get(file), choices);
              });
          for (Compiled file : own.values()) {
            starts.stream().limit(MOST_STARTS - file.starts().size()).forEach(file.starts()::add);
          }
        }
      }
    } catch (LineProgram.Damaged e) {
      return Optional.empty();
    }
    return Optional.of(table);
  }

  private Compiled add(String path, List<Anchor> anchors) {
    Compiled file = new Compiled(path, new BitSet(), new ArrayList<>(), anchors, new ArrayList<>());
    files.add(file);
    return file;
  }

  private static void keep(Row row, @Nullable Compiled file, Map<String, Optional<BitSet>> wanted) {
    if (file != null && row.line() > 0 && row.line() <= LAST_LINE) {
      file.lines().set(row.line());
      if (wanted.getOrDefault(file.path(), Optional.empty()).orElseThrow().get(row.line())) {
        file.rows().add(row);
      }
    }
  }
}
