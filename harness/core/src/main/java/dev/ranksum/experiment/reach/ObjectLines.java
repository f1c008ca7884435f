package dev.ranksum.experiment.reach;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.experiment.reach.LineTable.Anchor;
import dev.ranksum.experiment.reach.LineTable.Compiled;
import dev.ranksum.text.Shell;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What a program or a library has of the changed files. It is the same for all cases that run it.
 *
 * @param hasLines whether it has a line table
 * @param hasLinesOfTheProject whether that names any of the project's files
 * @param withoutLines the names of the project's files that it was compiled from without {@code -g}
 * @param merged as in {@link ObjectFile}
 * @param files by the name of the changed file
 * @param doubted changed files of which it may have an edited copy
 */
record ObjectLines(
    boolean hasLines,
    boolean hasLinesOfTheProject,
    boolean isAnMpi,
    Set<String> withoutLines,
    Map<String, Long> merged,
    Map<String, List<Compiled>> files,
    Set<String> doubted) {

  static ObjectLines of(String object, ChangedCode code, Workbench bench) throws IOException {
    ObjectFile file = ObjectFile.read(bench.asker().apply(ObjectFile.scriptFor(object)));
    LineTable table =
        LineTable.read(
                file.lines(),
                file.strings(),
                path -> bench.isOfTheSystem(path) ? Optional.empty() : code.linesBehind(path))
            .orElseThrow(() -> new IOException("the line table of " + object + " is damaged"));
    List<String> paths = wholePaths(table.files(), object, bench);
    ChangedCode.Matches matches = code.match(paths, bench);
    Map<String, List<Compiled>> files = new HashMap<>();
    InlinedCalls calls = new InlinedCalls();
    for (int i = 0; i < paths.size(); i++) {
      String name = matches.files().get(paths.get(i));
      if (name != null) {
        files.computeIfAbsent(name, unused -> new ArrayList<>()).add(table.files().get(i));
        calls.seek(code.named(name).orElseThrow(), paths.get(i), table.files().get(i));
      }
    }
    calls.addRows(object, bench);
    return new ObjectLines(
        !table.names().isEmpty(),
        table.names().stream().anyMatch(code::hasAFileNamed),
        file.isAnMpi(),
        file.units().stream()
            .filter(unit -> code.hasAFileNamed(unit) && !table.names().contains(unit))
            .collect(toSet()),
        file.merged(),
        files,
        matches.doubted());
  }

  /** Before DWARF 5, the table lacks the compiler's folder, which {@code addr2line} knows. */
  private static List<String> wholePaths(List<Compiled> files, String object, Workbench bench)
      throws IOException {
    List<Anchor> anchors =
        files.stream().flatMap(file -> file.anchors().stream()).distinct().toList();
    List<String> answers =
        bench.ask(
            "addr2line -e " + Shell.quote(object),
            anchors.stream().map(anchor -> Long.toHexString(anchor.address())).toList());
    Map<Anchor, String> folders = new HashMap<>();
    for (int i = 0; i < anchors.size() && answers.size() == anchors.size(); i++) {
      int end = answers.get(i).lastIndexOf("/" + anchors.get(i).path() + ":");
      folders.put(anchors.get(i), answers.get(i).substring(0, end + 1));
    }
    return files.stream()
        .map(file -> file.anchors().stream().findFirst().map(folders::get).orElse("") + file.path())
        .toList();
  }
}
