package dev.ranksum.experiment.reach;

import dev.ranksum.experiment.inspect.Symbols;
import dev.ranksum.experiment.outline.Outline.Content;
import dev.ranksum.experiment.reach.LineTable.Compiled;
import dev.ranksum.text.Shell;
import java.io.IOException;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Clang and gfortran give a line no row if all its code is that of a function inlined there. Such a
 * line gets the rows of that function, which {@code addr2line} finds.
 */
final class InlinedCalls {
  /** With the changed statements that have no row. */
  private record Sought(Compiled file, BitSet lines) {}

  private final Map<String, Sought> byPath = new LinkedHashMap<>();

  void seek(ChangedFile changed, String path, Compiled file) {
    BitSet lines = new BitSet();
    changed.statements().stream()
        .filter(line -> changed.outline().of(line) == Content.STATEMENT && !file.lines().get(line))
        .forEach(lines::set);
    if (!lines.isEmpty()) {
      byPath.putIfAbsent(path, new Sought(file, lines));
    }
  }

  void addRows(String object, Workbench bench) throws IOException {
    List<String> addresses =
        byPath.values().stream()
            .flatMap(one -> one.file().starts().stream())
            .distinct()
            .limit(LineTable.MOST_STARTS)
            .map(Long::toHexString)
            .toList();
    List<String> answer = bench.ask("addr2line -a -f -i -e " + Shell.quote(object), addresses);
    Symbols.parse(String.join("\n", answer))
        .forEach((address, levels) -> levels.stream().skip(1).forEach(call -> add(address, call)));
  }

  private void add(long address, Symbols.Level call) {
    Sought sought = byPath.get(call.file());
    if (sought != null && sought.lines().get(call.line())) {
      sought.file().lines().set(call.line());
      sought.file().rows().add(new LineTable.Row(address, address + 1, call.line(), true));
    }
  }
}
