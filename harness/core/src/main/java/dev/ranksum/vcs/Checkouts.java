package dev.ranksum.vcs;

import static java.util.Objects.requireNonNull;

import dev.ranksum.files.AtomicFile;
import dev.ranksum.files.Trees;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Other revisions of the project, each checked out once into the run's own folder. The user's work
 * tree is not touched.
 */
public final class Checkouts {
  /**
   * A revision's files.
   *
   * @param commit null for a folder that the user named
   */
  public record Checkout(String name, @Nullable String commit, Path root) {}

  /** The code that a baseline was approved with cannot be had. */
  public static final class Unavailable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Unavailable(String reason) {
      super(reason);
    }
  }

  private final Project project;
  private final Git git;
  private final Path folder;
  private final Map<Revision, Checkout> byRevision = new HashMap<>();

  public Checkouts(Project project, Path folder) {
    this.project = project;
    this.folder = folder;
    git = new Git(project.root());
  }

  /**
   * Checks that {@code --against} names a folder or a revision.
   *
   * @throws InputException if it is neither, could be both, or is not this project
   */
  public static void check(Project project, String name) {
    boolean isFolder = Files.isDirectory(project.root().resolve(name));
    Optional<String> commit = new Git(project.root()).commitOf(name);
    boolean isRevision = commit.isPresent();
    if (isFolder && isRevision) {
      throw new InputException(
          "--against "
              + name
              + " is both a folder and a git revision. Write ./"
              + name
              + " for the one, or refs/heads/"
              + name
              + " for the other.");
    }
    if (!isFolder && !isRevision) {
      throw new InputException(
          "--against "
              + Words.quoted(name)
              + new Git(project.root())
                  .refusal()
                  .map(why -> ": " + why)
                  .orElse(
                      " is neither a folder nor a git revision here. In a shallow clone, fetch it first: git fetch origin BRANCH, then --against FETCH_HEAD."));
    }
    try {
      if (!(isRevision
          ? Kinship.ofCommit(project, commit.get())
          : Kinship.ofFolder(project, project.root().resolve(name)))) {
        throw new InputException(
            "--against "
                + Words.quoted(name)
                + " is not this project: it has none of its scenarios and sources. Name a revision of it, or the root of another copy, where its scenarios/ lies.");
      }
    } catch (IOException | UncheckedIOException e) {
      IOException cause =
          e instanceof IOException own ? own : (IOException) requireNonNull(e.getCause());
      throw new InputException(
          "--against " + Words.quoted(name) + ": cannot read " + Words.cause(cause), e);
    }
  }

  public Checkout named(String name) throws IOException {
    // A branch may move before the run is resumed.
    Path pinned = folder.resolve("against");
    Optional<String> commit = git.commitOf(Files.exists(pinned) ? Files.readString(pinned) : name);
    if (commit.isPresent()) {
      AtomicFile.write(pinned, commit.get());
    }
    return commit.isPresent()
        ? of(Revision.of(commit.get()))
        : new Checkout(name, null, project.root().resolve(name).normalize());
  }

  /**
   * The commit that last changed a baseline file, by its path beneath the folder of the baselines.
   *
   * @throws Unavailable with the reason, if there is none to be had
   */
  public Checkout thatApproved(String baseline) throws IOException {
    String commit =
        git.lastChangeOf(project.baselines().resolve(baseline))
            .orElseThrow(
                () -> new Unavailable(git.refusal().orElse("its baseline is in no git commit")));
    if (git.isWhereHistoryEnds(commit)) {
      throw new Unavailable(
          "this clone is shallow, and lacks the commit that approved its baseline");
    }
    return of(Revision.of(commit));
  }

  /**
   * A revision's files.
   *
   * @throws InputException if git lacks some of them
   */
  public synchronized Checkout of(Revision revision) throws IOException {
    Checkout known = byRevision.get(revision);
    if (known == null) {
      String name = revision.name();
      // The jobs of a run that is being resumed may be reading the files.
      Path exported = folder.resolve(name + ".root");
      if (!Files.exists(exported)) {
        AtomicFile.write(exported, git.export(revision, folder.resolve(name)).toString());
      }
      known = new Checkout(name, revision.commit(), Path.of(Files.readString(exported)));
      byRevision.put(revision, known);
    }
    return known;
  }

  /** Deletes a revision's files, which are written again if they are asked for. */
  public synchronized void discard(Revision revision) {
    byRevision.remove(revision);
    Trees.discard(folder.resolve(revision.name() + ".root"));
    Trees.discard(folder.resolve(revision.name()));
  }
}
