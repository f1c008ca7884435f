package dev.ranksum.vcs;

import dev.ranksum.files.Trees;
import dev.ranksum.model.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** The files of a project as they lie on disk, in git or not. */
public record WorkTree(Project project) {
  /** Outside git, the root can be a whole home folder on a slow file system. */
  private static final int MOST_WALKED = 20_000;

  /**
   * Files that people edit.
   *
   * @param names relative to the root; git also names a file that was deleted
   * @param whole false if there were too many to list
   */
  public record Listing(Set<String> names, boolean whole) {}

  /**
   * Without what git ignores, the baselines and the reports; outside git, without hidden folders.
   */
  public Listing list() throws IOException {
    Set<String> names = new TreeSet<>();
    boolean whole = true;
    // Scenarios run whether or not git ignores them.
    List<String> entries =
        new ArrayList<>(
            List.of(project.show(project.scenarios()), project.show(project.settingsFile())));
    entries.addAll(new Git(project.root()).files().orElse(List.of("")));
    for (String entry : entries) {
      Path path = pathOf(entry).orElse(null);
      if (path == null
          || path.startsWith(project.baselines())
          || path.startsWith(project.reports())) {
        continue;
      }
      if (Files.isDirectory(path)) {
        List<Path> files =
            walk(
                path,
                folder ->
                    project.isBookkeeping(folder)
                        || String.valueOf(folder.getFileName()).startsWith("."),
                MOST_WALKED);
        whole &= files.size() < MOST_WALKED;
        files.forEach(file -> names.add(project.show(file)));
      } else {
        names.add(entry);
      }
    }
    return new Listing(names, whole);
  }

  /** Empty for a name that the locale cannot spell. */
  public Optional<Path> pathOf(String name) {
    try {
      return Optional.of(project.root().resolve(name));
    } catch (InvalidPathException unspellable) {
      return Optional.empty();
    }
  }

  /**
   * Some files beneath a folder, the shallowest first. Links to other folders are not followed, and
   * a folder that may not be read is passed over.
   */
  public static List<Path> walk(Path top, Predicate<Path> leftOutFolder, int most)
      throws IOException {
    List<Path> files = new ArrayList<>();
    Deque<Path> folders = new ArrayDeque<>(List.of(top));
    while (!folders.isEmpty() && files.size() < most) {
      Path folder = folders.remove();
      for (Path child : Files.isReadable(folder) ? Trees.children(folder) : List.<Path>of()) {
        if (Files.isRegularFile(child)) {
          files.add(child);
        } else if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)
            && !leftOutFolder.test(child)) {
          folders.add(child);
        }
      }
    }
    return files;
  }
}
