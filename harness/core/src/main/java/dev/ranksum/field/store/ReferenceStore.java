package dev.ranksum.field.store;

import static java.util.Objects.requireNonNull;

import dev.ranksum.field.array.LfsPointer;
import dev.ranksum.files.AtomicFile;
import dev.ranksum.files.Trees;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.field.StoredFile;
import dev.ranksum.text.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/**
 * The approved files, each under its hash. They have no extension, since many projects have git
 * ignore {@code *.nc}.
 */
public final class ReferenceStore {
  /** Git must not change the line ends of a text table. */
  private static final String ATTRIBUTES = "* -text -diff\n";

  private final Project project;
  private final Optional<Path> chosen;
  private final BooleanSupplier inLfs;
  private final Map<Path, Boolean> verified = new ConcurrentHashMap<>();

  /**
   * Opens a project's references.
   *
   * @param chosen the folder that the project names for new ones
   * @param inLfs whether Git LFS takes the files of the usual folder
   */
  public ReferenceStore(Project project, Optional<Path> chosen, BooleanSupplier inLfs) {
    this.project = project;
    this.chosen = chosen;
    this.inLfs = inLfs;
  }

  /** Where new references go. */
  public Path folder() {
    return chosen.orElse(project.references());
  }

  /** Whether the project has said what becomes of large files. */
  public boolean takesAnySize() {
    return chosen.isPresent() || inLfs.getAsBoolean();
  }

  public Path pathOf(StoredFile file) {
    Path usual = project.references().resolve(file.hash());
    return Files.exists(usual) ? usual : folder().resolve(file.hash());
  }

  /**
   * Why a reference cannot be used, with the way out. Only if {@code thoroughly} is all of it read.
   */
  public Optional<String> fault(StoredFile file, boolean thoroughly) throws IOException {
    Path path = pathOf(file);
    String subject = "the reference of " + file.name() + ", " + project.show(path) + ", ";
    if (!Files.isRegularFile(path)) {
      return Optional.of(
          subject
              + "is missing. "
              + (chosen.isPresent()
                  ? "Mount or fetch that folder"
                  : "Commit it where it was approved")
              + ", or take today's file with approve --prune");
    }
    if (isPointer(file)) {
      return Optional.of(subject + "is a pointer of Git LFS. Run: git lfs pull");
    }
    long bytes = Files.size(path);
    if (bytes == file.bytes() && thoroughly && !verified.containsKey(path)) {
      verified.put(path, Digest.of(path).equals(file.hash()));
    }
    return bytes == file.bytes() && verified.getOrDefault(path, true)
        ? Optional.empty()
        : Optional.of(
            subject
                + "is not the file that was approved. Restore it, or take today's file with approve --prune");
  }

  /** Whether Git LFS has yet to fetch a reference. */
  public boolean isPointer(StoredFile file) throws IOException {
    return isPointer(pathOf(file));
  }

  private static boolean isPointer(Path path) throws IOException {
    return Files.isRegularFile(path)
        && Files.size(path) < LfsPointer.LONGEST
        && LfsPointer.is(Files.readAllBytes(path));
  }

  /**
   * Stores a file, whole or not at all.
   *
   * @throws InputException if {@code source} is not that file
   */
  public void add(StoredFile file, Path source) throws IOException {
    Path target = pathOf(file);
    try (HashedCopy copy = new HashedCopy(source, requireNonNull(target.getParent()))) {
      if (!copy.hash().equals(file.hash())) {
        throw new InputException(
            project.show(source)
                + " is not the "
                + file.name()
                + " that the run wrote. Fetch the report again, or run again.");
      }
      copy.sync();
      copy.moveTo(file.hash());
      verified.remove(target);
    }
    Path attributes = target.resolveSibling(".gitattributes");
    if (target.startsWith(project.root()) && !Files.exists(attributes)) {
      AtomicFile.write(attributes, ATTRIBUTES);
    }
  }

  /** Whether a file is what its name says, or stands in for that under Git LFS. */
  public static boolean isReference(Path file) throws IOException {
    return isPointer(file) || file.endsWith(Digest.of(file));
  }

  /** The references of the usual folder and of the chosen one. */
  public List<Path> all() throws IOException {
    Set<Path> files = new LinkedHashSet<>(Trees.children(project.references()));
    files.addAll(Trees.children(folder()));
    return files.stream()
        .filter(file -> StoredFile.HASH.matcher(String.valueOf(file.getFileName())).matches())
        .toList();
  }
}
