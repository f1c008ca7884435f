package dev.ranksum.launch.local;

import static java.util.Objects.requireNonNull;

import dev.ranksum.files.FileState;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.spec.Case;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/** Copies inputs into a work folder, and knows which of them can be copied from there again. */
final class CopiedInputs {
  private static final int OWNER_WRITES = 0200;

  /** A second copy of so few costs nothing, and lets their origins be edited during a run. */
  private static final int FEW_FILES = 100;

  private static final long FEW_BYTES = 10 << 20;
  private static final Duration LONGEST_TICK = Duration.ofSeconds(3);

  private record Origin(Path path, FileState state, FileState copy) {}

  private final Map<Path, Origin> origins = new HashMap<>();
  private final Path clock;
  private long bytes;

  /** The file {@code clock} is written to read the time of the work folder's file system. */
  CopiedInputs(Path clock) {
    this.clock = clock;
  }

  /** Copies files and merges trees. Links are followed, and the copies can be written to. */
  void copy(Collection<Case.Input> inputs, Path work) throws IOException {
    Set<Path> folders = new HashSet<>();
    for (Case.Input input : inputs) {
      Path target = work.resolve(input.target());
      Path folder = requireNonNull(target.getParent());
      if (folders.add(folder)) {
        Files.createDirectories(folder);
      }
      copy(input.source(), target, new HashSet<>());
    }
    if (!areFew()) {
      awaitTickAfter(origins.values().stream().map(Origin::copy).toList());
    }
  }

  private void copy(Path source, Path target, Set<Path> ancestors) throws IOException {
    FileState state;
    try {
      state = FileState.of(source);
    } catch (FileSystemException e) {
      if (Files.isSymbolicLink(source)) {
        return;
      }
      throw e;
    }
    if (state.isFolder()) {
      Path real = source.toRealPath();
      if (!ancestors.add(real)) {
        throw new FileSystemLoopException(source.toString());
      }
      Files.createDirectories(target);
      try (DirectoryStream<Path> children = Files.newDirectoryStream(source)) {
        for (Path child : children) {
          copy(child, target.resolve(child.getFileName()), ancestors);
        }
      }
      ancestors.remove(real);
    } else if (state.isFile()) {
      boolean settled = state.isSettled();
      copyWithItsTime(source, target);
      if ((state.mode() & OWNER_WRITES) == 0) {
        target.toFile().setWritable(true);
      }
      bytes += state.size();
      origins.remove(target);
      if (settled) {
        origins.put(target, new Origin(source, state, FileState.of(target)));
      }
    }
  }

  /** Without their times, make would take an old binary among the inputs for up to date. */
  private static void copyWithItsTime(Path source, Path target) throws IOException {
    Files.copy(source, target, StandardCopyOption.REPLACE_EXISTING);
    Files.setLastModifiedTime(target, Files.getLastModifiedTime(source));
  }

  private boolean areFew() {
    return origins.size() <= FEW_FILES && bytes <= FEW_BYTES;
  }

  /** Whether a file is an input that the build has left alone, and needs no second copy. */
  boolean canRenew(Path file, FileState state) {
    Origin origin = origins.get(file);
    return origin != null && origin.copy().equals(state) && !areFew();
  }

  /**
   * Copies an input again.
   *
   * @throws CaseFailure if its origin is no longer what the first launch got
   */
  void renew(Path file) throws IOException {
    Origin origin = origins.get(file);
    if (origin == null) {
      throw new NoSuchFileException(file.toString());
    }
    if (Files.exists(origin.path())) {
      copyWithItsTime(origin.path(), file);
      if (FileState.of(origin.path()).equals(origin.state())) {
        return;
      }
    }
    throw new CaseFailure(
        "a launch changed its copy of the input "
            + origin.path()
            + ", which has itself changed since the case began, so the next launch cannot start as the first did."
            + " Leave the inputs alone during a run, and run again.");
  }

  /** Waits until any change of these files would show in their states. */
  void awaitTickAfter(Collection<FileState> states) throws IOException {
    Optional<FileState> latest =
        states.stream()
            .filter(state -> !state.isFolder())
            .max(Comparator.comparing(FileState::changed));
    if (latest.isEmpty()) {
      return;
    }
    long deadline = System.nanoTime() + LONGEST_TICK.toNanos();
    while (FileState.of(Files.writeString(clock, "\n")).changed().compareTo(latest.get().changed())
            <= 0
        && System.nanoTime() < deadline) {
      LockSupport.parkNanos(500_000);
    }
  }
}
