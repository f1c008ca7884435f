package dev.ranksum.launch.keep;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * The words of a build's command, its makefiles and the scripts that these name. They tell which
 * files, programs and variables the build may use.
 */
final class Mentions {
  private static final long LARGEST = 4 << 20;
  private static final Pattern NAME = Pattern.compile("[*%]?[\\w.+-]+");
  private static final Pattern IDENTIFIER = Pattern.compile("\\w+");
  private static final Pattern ABSOLUTE =
      Pattern.compile("(?:-[IL]\\s*|-isystem\\s*|(?<![\\w.)}/*%+-]))/[\\w./+-]+");
  private static final Pattern FORCED = Pattern.compile("-(?:include|imacros)[ =]*(\\S+)");
  private static final Pattern SCRIPT =
      Pattern.compile("[^.]+|.+\\.(sh|bash|py|pl|in|inc|conf|cfg|env)");

  private final Set<String> words = new HashSet<>();
  private final Set<String> absolutePaths = new TreeSet<>();
  private final Set<String> forcedHeaders = new HashSet<>();

  /** Reads those of some files beneath {@code root} that steer the command. */
  Mentions(String command, Path root, Collection<String> files) throws IOException {
    add(command);
    Set<String> unread = new HashSet<>(files);
    List<String> next = new ArrayList<>();
    do {
      next.clear();
      unread.stream().filter(this::steers).forEach(next::add);
      for (String file : next) {
        unread.remove(file);
        Path path = root.resolve(file);
        if (Files.isReadable(path) && Files.size(path) < LARGEST) {
          String text = Files.readString(path, ISO_8859_1);
          add(text.contains("\0") ? "" : text);
        }
      }
    } while (!next.isEmpty());
  }

  private boolean steers(String file) {
    String name = FileKind.nameOf(file);
    FileKind kind = FileKind.of(name);
    return kind == FileKind.RULES
        || (!kind.isForPeople() && has(name) && SCRIPT.matcher(name).matches());
  }

  private void add(String text) {
    NAME.matcher(text).results().forEach(word -> words.add(word.group()));
    IDENTIFIER.matcher(text).results().forEach(word -> words.add(word.group()));
    ABSOLUTE
        .matcher(text)
        .results()
        .forEach(path -> absolutePaths.add(path.group().replaceAll("\\s", "")));
    FORCED
        .matcher(text)
        .results()
        .forEach(
            flag -> forcedHeaders.add(FileKind.nameOf(flag.group(1).replaceAll("[\"')]", ""))));
  }

  boolean has(String word) {
    return words.contains(word);
  }

  /** Whether a file is named, itself or by a wildcard for its suffix. */
  boolean names(String file) {
    String name = FileKind.nameOf(file);
    String suffix = name.substring(Math.max(0, name.lastIndexOf('.')));
    return has(name) || has("*" + suffix) || has("%" + suffix);
  }

  /** Whether a compiler's flag puts a header into sources that do not ask for it. */
  boolean forces(String header) {
    return forcedHeaders.contains(FileKind.nameOf(header));
  }

  Set<String> words() {
    return words;
  }

  /** Those that a compiler is told to search keep their flag. */
  Set<String> absolutePaths() {
    return absolutePaths;
  }
}
