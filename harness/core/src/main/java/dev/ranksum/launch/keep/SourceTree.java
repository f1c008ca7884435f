package dev.ranksum.launch.keep;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.files.FileState;
import dev.ranksum.files.Trees;
import dev.ranksum.model.Project;
import dev.ranksum.vcs.Fingerprints;
import dev.ranksum.vcs.Git;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The files that a build may read: those of the project, and of the repository around it.
 *
 * @param top the repository's top, to which all paths are relative
 * @param underGit whether git can be asked what it ignores there
 */
record SourceTree(Path top, Project project, boolean underGit) {
  /**
   * The files at one moment, and what the build's rules among them say.
   *
   * @param leftOut the scenarios' inputs and what git ignores, as far as the rules do not name them
   */
  record Reading(Snapshot files, Mentions mentions, Set<String> leftOut) {}

  /** The tree of a project that lies where its user put it. */
  static SourceTree around(Path root) throws IOException {
    Git git = new Git(root);
    Path real = root.toRealPath();
    Path top = git.top().toRealPath();
    boolean underGit = git.files().isPresent() && real.startsWith(top);
    return new SourceTree(underGit ? top : real, new Project(real), underGit);
  }

  Reading read(String command, Snapshot earlier) throws IOException {
    Set<String> ignoredByGit = new HashSet<>(underGit ? new Git(top).ignored() : List.of());
    Walk walk = new Walk(ignoredByGit);
    walk.enter(top, false, Set.of(top.toRealPath()));
    Mentions mentions = new Mentions(command, top, walk.inPlainSight);
    String scenarios = top.relativize(project.scenarios()) + "/";
    Set<String> leftOut =
        walk.found.keySet().stream()
            .filter(
                file ->
                    !mentions.names(file)
                        && ((walk.ignored.contains(file) && !isForCompilers(file))
                            || (file.startsWith(scenarios) && !mentions.has("scenarios"))))
            .collect(toSet());
    walk.found.keySet().removeAll(leftOut);
    return new Reading(Snapshot.of(top, walk.found, earlier), mentions, leftOut);
  }

  private static boolean isForCompilers(String file) {
    FileKind kind = FileKind.of(file);
    return !kind.isForPeople() && kind != FileKind.OTHER;
  }

  /** Follows links, as a compiler does. */
  private final class Walk {
    private final Set<String> ignoredByGit;
    private final Map<String, FileState> found = new TreeMap<>();
    private final Set<String> ignored = new HashSet<>();

    /** The files that lie in no ignored folder. */
    private final Set<String> inPlainSight = new HashSet<>();

    Walk(Set<String> ignoredByGit) {
      this.ignoredByGit = ignoredByGit;
    }

    void enter(Path folder, boolean folderIgnored, Set<Path> ancestors) throws IOException {
      for (Path path : Files.isReadable(folder) ? Trees.children(folder) : List.<Path>of()) {
        if (project.isBookkeeping(path)
            || Fingerprints.isSetUp(project, path)
            || path.endsWith(".github")) {
          continue;
        }
        FileState state;
        try {
          state = FileState.of(path);
        } catch (FileSystemException danglingOrGone) {
          continue;
        }
        String name = top.relativize(path).toString();
        boolean isIgnored =
            folderIgnored || ignoredByGit.contains(name) || ignoredByGit.contains(name + "/");
        if (state.isFile()) {
          found.put(name, state);
          if (isIgnored) {
            ignored.add(name);
          }
          if (!folderIgnored) {
            inPlainSight.add(name);
          }
        } else if (state.isFolder() && !isOwnBuildOfTheUser(path)) {
          Set<Path> further = new HashSet<>(ancestors);
          if (further.add(path.toRealPath())) {
            enter(path, isIgnored, further);
          }
        }
      }
    }

    private boolean isOwnBuildOfTheUser(Path folder) {
      return Files.exists(folder.resolve("CMakeCache.txt"))
          && !Files.exists(folder.resolve("CMakeLists.txt"));
    }
  }
}
