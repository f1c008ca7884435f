package dev.ranksum.field.store;

import dev.ranksum.field.array.Member;
import dev.ranksum.files.Trees;
import dev.ranksum.model.field.StoredFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Saves the files of launches from the next launch, each once. Threads may share it. */
public record Archive(Optional<Path> folder) {
  /** For files that stay where their names say. */
  public static final Archive IN_PLACE = new Archive(Optional.empty());

  /** The folder need not exist yet. */
  public static Archive in(Path folder) {
    return new Archive(Optional.of(folder));
  }

  public StoredFile keep(Member file) throws IOException {
    long bytes = Files.size(file.path());
    if (folder.isEmpty()) {
      return new StoredFile(file.name(), "", bytes);
    }
    try (HashedCopy copy = new HashedCopy(file.path(), folder.get())) {
      StoredFile stored = new StoredFile(file.name(), copy.hash(), bytes);
      copy.moveTo(stored.keptName());
      return stored;
    }
  }

  public Optional<Path> find(StoredFile file) {
    return folder
        .map(path -> path.resolve(file.keptName()))
        .or(() -> Optional.of(Path.of(file.name())))
        .filter(Files::isRegularFile);
  }

  /** Puts those of some files that it has into a report. */
  public void export(List<StoredFile> files, Path report) throws IOException {
    for (StoredFile file : files) {
      Optional<Path> found = find(file);
      if (found.isPresent()) {
        Trees.share(found.get(), report.resolve(StoredFile.FOLDER).resolve(file.keptName()));
      }
    }
  }
}
