package dev.ranksum.run.publish;

import dev.ranksum.files.AtomicFile;
import dev.ranksum.files.FileState;
import dev.ranksum.files.TreeState;
import dev.ranksum.model.Project;
import dev.ranksum.report.ResultsFile;
import dev.ranksum.vcs.WorkTree;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The project's files as a run found them, kept in its folder. Each has its size and date, and the
 * most recently edited also a hash, so that writing the same text again is no change.
 */
final class Sources {
  private static final String FILE = "sources.properties";
  private static final int MOST_HASHED = 500;
  private static final int LARGEST_HASHED = 256 << 10;

  /** In place of a stamp: what appears at or beneath this name is no source. */
  private static final String UNWATCHED = "-";

  private record Found(String name, Path file, FileState state) {
    /** Those of the names that are files. */
    static Stream<Found> among(Collection<String> names, WorkTree tree) {
      return names.stream()
          .flatMap(name -> tree.pathOf(name).flatMap(file -> at(name, file)).stream());
    }

    private static Optional<Found> at(String name, Path file) {
      try {
        return Optional.of(new Found(name, file, FileState.of(file)))
            .filter(found -> found.state.isFile());
      } catch (IOException gone) {
        return Optional.empty();
      }
    }

    long modified() {
      return state.modified().toMillis();
    }

    /** The stamp has no inode, so that a copy of the project keeps it. */
    TreeState.Entry entry(TreeState.@Nullable Entry earlier, boolean hashed) throws IOException {
      return TreeState.Entry.of(
          state.size() + " " + modified(),
          earlier,
          () -> hashed && state.size() <= LARGEST_HASHED ? TreeState.content(file, state) : "");
    }
  }

  private Sources() {}

  /** A resumed run keeps what its first process found. */
  static void record(Project project, Destination destination, Path run) throws IOException {
    if (Files.exists(run.resolve(FILE))) {
      return;
    }
    WorkTree tree = new WorkTree(project);
    WorkTree.Listing listing = tree.list();
    List<Path> outputs =
        Stream.of(destination.output(), destination.history())
            .filter(Objects::nonNull)
            .map(folder -> folder.toAbsolutePath().normalize())
            .filter(folder -> !project.root().startsWith(folder))
            .toList();
    Properties stamps = new Properties();
    outputs.forEach(folder -> stamps.setProperty(project.show(folder), UNWATCHED));
    if (!listing.whole()) {
      stamps.setProperty("", UNWATCHED);
    }
    List<Found> newestFirst =
        Found.among(listing.names(), tree)
            .filter(found -> outputs.stream().noneMatch(found.file()::startsWith))
            .sorted(Comparator.comparingLong(Found::modified).reversed())
            .toList();
    for (int i = 0; i < newestFirst.size(); i++) {
      Found found = newestFirst.get(i);
      TreeState.Entry entry = found.entry(null, i < MOST_HASHED);
      // The file that a shell sends the run's output to is still empty.
      stamps.setProperty(
          found.name(),
          found.state().size() == 0 ? UNWATCHED : entry.stamp() + " " + entry.content());
    }
    StringWriter text = new StringWriter();
    stamps.store(text, null);
    AtomicFile.write(run.resolve(FILE), text.toString());
  }

  /**
   * The files that were edited, added or removed since a finished run began; empty if it kept no
   * record.
   */
  static Optional<List<String>> changedSince(Project project, Path run) throws IOException {
    if (!Files.exists(run.resolve(FILE)) || !Files.exists(run.resolve(ResultsFile.NAME))) {
      return Optional.empty();
    }
    Properties stamps = new Properties();
    stamps.load(new StringReader(Files.readString(run.resolve(FILE))));
    WorkTree tree = new WorkTree(project);
    Map<String, TreeState.Entry> before = new HashMap<>();
    for (String name : stamps.stringPropertyNames()) {
      String text = stamps.getProperty(name);
      int gap = text.lastIndexOf(' ');
      if (gap > 0) {
        before.put(name, new TreeState.Entry(text.substring(gap + 1), text.substring(0, gap)));
      }
    }
    long began = run.resolve(FILE).toFile().lastModified();
    long ended = run.resolve(ResultsFile.NAME).toFile().lastModified();
    Stream<Found> added =
        Found.among(tree.list().names(), tree)
            .filter(found -> !stamps.containsKey(found.name()) && isWatched(found.name(), stamps))
            // What appeared during the run is its product, and what is empty the output of this
            // command.
            .filter(found -> found.state().size() > 0)
            .filter(found -> found.modified() < began || found.modified() >= ended);
    Map<String, TreeState.Entry> now = new HashMap<>();
    for (Found found : Stream.concat(Found.among(before.keySet(), tree), added).toList()) {
      TreeState.Entry old = before.get(found.name());
      now.put(found.name(), found.entry(old, old != null && !old.content().isEmpty()));
    }
    return Optional.of(
        TreeState.differing(before, now, TreeState.Entry::isSameAs).stream().sorted().toList());
  }

  /** A new hidden file is an editor's or a tool's. */
  private static boolean isWatched(String name, Properties stamps) {
    return !("/" + name).contains("/.")
        && Stream.iterate(name, Objects::nonNull, Sources::parentOf)
            .noneMatch(place -> UNWATCHED.equals(stamps.getProperty(place)));
  }

  private static @Nullable String parentOf(String name) {
    return name.isEmpty() ? null : name.substring(0, Math.max(0, name.lastIndexOf('/')));
  }
}
