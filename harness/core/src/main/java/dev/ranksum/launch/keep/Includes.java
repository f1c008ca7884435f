package dev.ranksum.launch.keep;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Which files include which, and which use a Fortran module. Files are known by name alone and
 * conditions are not followed, so it errs towards too many.
 */
final class Includes {
  /** What a file includes if a macro gives the name. */
  private static final String ANY = "*";

  private static final Pattern LINE =
      Pattern.compile(
          "(?im)(?:^|;)[ \\t]*+(?:(?:#[ \\t]*+|\\.)?(?:include(?:_next)?|import|embed|incbin)[ \\t]*+[\"'<](?<file>[^\"'>\\n]+)"
              + "|#[ \\t]*+include[ \\t]++(?<macro>[\\w\\\\])"
              + "|(?:use(?:[ \\t]*+(?:,[ \\t]*+\\w+[ \\t]*+)?::|[ \\t])|submodule[ \\t]*+\\()[ \\t&\\r\\n]*+(?<module>\\w+))");

  private final Map<String, Set<String>> users = new HashMap<>();

  void read(Path root, Snapshot files) throws IOException {
    for (String file : files.files().keySet()) {
      Path path = root.resolve(file);
      if (FileKind.of(file).isCode() && Files.isRegularFile(path) && Files.isReadable(path)) {
        Matcher line = LINE.matcher(Files.readString(path, ISO_8859_1));
        while (line.find()) {
          users.computeIfAbsent(usedIn(line), unused -> new HashSet<>()).add(FileKind.nameOf(file));
        }
      }
    }
  }

  private static String usedIn(Matcher line) {
    if (line.group("file") != null) {
      return FileKind.nameOf(line.group("file"));
    }
    return line.group("macro") != null
        ? ANY
        : line.group("module").toLowerCase(Locale.ROOT) + ".mod";
  }

  boolean isIncluded(String file) {
    return users.containsKey(FileKind.nameOf(file));
  }

  /** The names of the sources that a change of a file reaches, be it a module's file. */
  Set<String> sourcesReachedBy(String file) {
    Set<String> reached = new HashSet<>();
    Deque<String> open = new ArrayDeque<>(List.of(FileKind.nameOf(file)));
    while (!open.isEmpty()) {
      String name = open.remove();
      if (reached.add(name)) {
        open.addAll(users.getOrDefault(name, Set.of()));
        if (FileKind.of(name) == FileKind.HEADER) {
          open.addAll(users.getOrDefault(ANY, Set.of()));
        }
      }
    }
    reached.removeIf(name -> FileKind.of(name) != FileKind.SOURCE);
    return reached;
  }
}
