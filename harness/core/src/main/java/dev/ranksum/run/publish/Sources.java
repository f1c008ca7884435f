package dev.ranksum.run.publish;

import dev.ranksum.files.AtomicFile;
import dev.ranksum.model.Project;
import dev.ranksum.report.ResultsFile;
import dev.ranksum.text.Digest;
import dev.ranksum.vcs.WorkTree;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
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

  private record Stamp(String name, Path file, long size, long modified) {
    static Optional<Stamp> of(WorkTree tree, String name) {
      return tree.pathOf(name)
          .filter(Files::isRegularFile)
          .map(file -> new Stamp(name, file, file.toFile().length(), file.toFile().lastModified()));
    }

    /** Empty for a file that is large or cannot be read, which then goes by its date. */
    Optional<String> hash() {
      try {
        return size > LARGEST_HASHED ? Optional.empty() : Optional.of(Digest.of(file));
      } catch (IOException unreadable) {
        return Optional.empty();
      }
    }

    String text(boolean hashed) {
      return size + " " + modified + " " + (hashed ? hash().orElse("") : "");
    }

    boolean matches(String recorded) {
      return recorded.startsWith(text(false))
          || (recorded.startsWith(size + " ") && hash().filter(recorded::endsWith).isPresent());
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
    List<Stamp> newestFirst =
        listing.names().stream()
            .flatMap(name -> Stamp.of(tree, name).stream())
            .filter(stamp -> outputs.stream().noneMatch(stamp.file()::startsWith))
            .sorted(Comparator.comparingLong(Stamp::modified).reversed())
            .toList();
    for (int i = 0; i < newestFirst.size(); i++) {
      Stamp stamp = newestFirst.get(i);
      // The file that a shell sends the run's output to is still empty.
      stamps.setProperty(stamp.name(), stamp.size() == 0 ? UNWATCHED : stamp.text(i < MOST_HASHED));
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
    Set<String> changed = new TreeSet<>();
    for (String name : stamps.stringPropertyNames()) {
      String recorded = stamps.getProperty(name);
      if (!recorded.equals(UNWATCHED)
          && Stamp.of(tree, name).filter(now -> now.matches(recorded)).isEmpty()) {
        changed.add(name);
      }
    }
    long began = run.resolve(FILE).toFile().lastModified();
    long ended = run.resolve(ResultsFile.NAME).toFile().lastModified();
    tree.list().names().stream()
        .filter(name -> !stamps.containsKey(name) && isWatched(name, stamps))
        .flatMap(name -> Stamp.of(tree, name).stream())
        // What appeared during the run is its product, and what is empty the output of this
        // command.
        .filter(
            added -> added.size() > 0 && (added.modified() < began || added.modified() >= ended))
        .forEach(added -> changed.add(added.name()));
    return Optional.of(List.copyOf(changed));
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
