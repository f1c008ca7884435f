package dev.ranksum.model;

import java.nio.file.Path;

/** The folders of a project. */
public record Project(Path root) {
  public Project {
    root = root.toAbsolutePath().normalize();
  }

  public Path scenarios() {
    return root.resolve("scenarios");
  }

  public Path baselines() {
    return root.resolve("baselines");
  }

  /** The files that the baselines of fields refer to, unless the project keeps them elsewhere. */
  public Path references() {
    return baselines().resolve("references");
  }

  public Path reports() {
    return root.resolve("reports");
  }

  /** Where each run has a folder of its own. */
  public Path runs() {
    return reports().resolve("runs");
  }

  /** Where shared builds keep their folders between runs. */
  public Path keptBuilds() {
    return reports().resolve("builds");
  }

  public Path settingsFile() {
    return root.resolve("ranksum.yaml");
  }

  /** Whether a path is Ranksum's or git's own, and so no input of a case. */
  public boolean isBookkeeping(Path path) {
    return path.endsWith(".git") || path.equals(reports()) || path.equals(baselines());
  }

  /** A path as messages show it: relative to the root, if it lies beneath. */
  public String show(Path path) {
    Path absolute = path.toAbsolutePath().normalize();
    return (absolute.startsWith(root) && !absolute.equals(root)
            ? root.relativize(absolute)
            : absolute)
        .toString();
  }
}
