package dev.ranksum.launch.keep;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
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
              + "|(?:use(?:[ \\t]*+(?:,[ \\t]*+\\w+[ \\t]*+)?::|[ \\t])|(?<sub>submodule)[ \\t]*+\\()[ \\t&\\r\\n]*+(?<module>\\w+))");

  /** What is larger is data that a source embeds. */
  private static final long LARGEST = 64 << 20;

  private final Map<String, Set<String>> users = new HashMap<>();

  /**
   * Reads some code beneath {@code root}, and whatever that includes, under any name.
   *
   * @param others further files there, which are read only if they are included
   */
  void read(Path root, Collection<String> files, Collection<String> others) throws IOException {
    Set<String> unread = new HashSet<>(files);
    unread.addAll(others);
    List<String> next = files.stream().filter(file -> FileKind.of(file).isCode()).toList();
    while (!next.isEmpty()) {
      for (String file : next) {
        unread.remove(file);
        read(root.resolve(file), FileKind.nameOf(file));
      }
      next = unread.stream().filter(this::isIncluded).toList();
    }
  }

  private void read(Path path, String name) throws IOException {
    if (Files.isRegularFile(path) && Files.isReadable(path) && Files.size(path) < LARGEST) {
      for (Matcher line = LINE.matcher(Files.readString(path, ISO_8859_1)); line.find(); ) {
        users.computeIfAbsent(usedIn(line), unused -> new HashSet<>()).add(name);
        if (line.group("sub") != null) {
          users
              .computeIfAbsent(usedIn(line).replace(".mod", ".smod"), unused -> new HashSet<>())
              .add(name);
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
    Deque<String> open = new ArrayDeque<>();
    // A submodule of a submodule reads ANCESTOR@PARENT.smod.
    open.add(FileKind.nameOf(file).replaceFirst("@\\w+\\.smod$", ".smod"));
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
