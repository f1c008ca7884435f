package dev.ranksum.launch.keep;

import dev.ranksum.files.Lock;
import dev.ranksum.files.Trees;
import dev.ranksum.launch.RunContext;
import dev.ranksum.model.Project;
import dev.ranksum.model.spec.Case;
import dev.ranksum.text.Digest;
import dev.ranksum.vcs.Git;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * Lends a runtime the kept folders of a project. It never waits: where another run or revision has
 * a folder, the next one is taken. Threads may share it.
 */
public final class KeptFolders implements AutoCloseable {
  /** A script that prints why no build can be observed, or nothing. */
  public static final String CHECK = HostScripts.COMMON + "ranksum_obstacle";

  /** Of one build, for either side. A further user builds in its run's own folder. */
  private static final int MOST_ALIKE = 4;

  /** Beyond these, the folders that have rested longest are removed. */
  private static final int MOST_KEPT = 16;

  private static final Pattern HOME = Pattern.compile("\\w+-(own|base)-[0-9a-f]{8}-\\d+");

  private final RunContext context;
  private final Path root;
  private final Map<String, KeptFolder> taken = new HashMap<>();

  public KeptFolders(RunContext context) {
    this.context = context;
    root = context.project().keptBuilds();
  }

  /**
   * The folder of one of a case's builds, which is the same for all hosts with one revision and the
   * same tools.
   *
   * @param jobsMayOutlive whether a scheduler's jobs use it, which go on if Ranksum is killed
   */
  public synchronized KeptFolder of(
      Case wanted, Case.SharedBuild build, String tools, boolean jobsMayOutlive)
      throws IOException {
    String key =
        Digest.of(
            String.join(
                "\0", tools, wanted.preparation().sourceRoot().toString(), build.variant()));
    KeptFolder folder = taken.get(key);
    if (folder == null) {
      releaseDiscarded();
      folder = take(wanted, build, key + "\n" + context.scratch(), jobsMayOutlive);
      taken.put(key, folder);
    }
    return folder;
  }

  /** A compiler's message, with the sources of a kept build named from their repository's top. */
  public static String withoutPaths(String message, Project project) {
    return message.replaceAll(
        Pattern.quote(project.keptBuilds() + "/") + HOME + "/" + KeptFolder.SOURCE + "/", "");
  }

  /** A bisection deletes the checkout of a commit that it has done with. */
  private void releaseDiscarded() throws IOException {
    for (Map.Entry<String, KeptFolder> entry : Map.copyOf(taken).entrySet()) {
      if (!Files.exists(entry.getValue().sourceRoot())) {
        taken.remove(entry.getKey());
        entry.getValue().release();
      }
    }
  }

  private KeptFolder take(Case wanted, Case.SharedBuild build, String claim, boolean jobsMayOutlive)
      throws IOException {
    Path sourceRoot = wanted.preparation().sourceRoot();
    String family =
        build.name() + (sourceRoot.equals(context.project().root()) ? "-own-" : "-base-");
    String stem = family + Digest.of(recipe(wanted, build)).substring(0, 8) + "-";
    Files.writeString(Files.createDirectories(root).resolve(".gitignore"), "*\n");
    List<Path> homes = new ArrayList<>();
    for (Path home : latestFirst()) {
      if (claimOn(home).equals(claim)) {
        homes.add(home);
      }
    }
    for (int number = 1; number <= MOST_ALIKE; number++) {
      homes.add(root.resolve(stem + number));
    }
    homes.add(context.scratch().resolve("builds").resolve(stem + Digest.of(claim).substring(0, 8)));
    for (Path home : homes) {
      Optional<Lock> lock = tryLock(home, claim);
      if (lock.isPresent()) {
        boolean resumed = claimOn(home).equals(claim);
        if (!resumed) {
          Files.deleteIfExists(Files.createDirectories(home).resolve(KeptFolder.MADE));
          Files.writeString(home.resolve(KeptFolder.CLAIM), jobsMayOutlive ? claim : "");
        }
        Optional<Mirror> mirror = mirror(sourceRoot, home);
        return new KeptFolder(
            home, lock.get(), sourceRoot, mirror, context.project(), resumed, UUID.randomUUID());
      }
    }
    throw new IOException(homes.get(homes.size() - 1) + ": another process is using it");
  }

  /** What tells apart the builds of one name that a project has at the same time. */
  private static String recipe(Case wanted, Case.SharedBuild build) {
    Case.Site site = wanted.site();
    Case.Image image = site.image();
    String imageText =
        image == null
            ? ""
            : image.name() + " " + image.containerfile() + " " + new TreeMap<>(image.buildArgs());
    return String.join(
        "\0",
        build.variant(),
        site.runtime(),
        site.setup(),
        imageText.replace(wanted.preparation().sourceRoot().toString(), ""));
  }

  /** Only a checkout in the run's own folder needs one. */
  private Optional<Mirror> mirror(Path sourceRoot, Path home) throws IOException {
    if (!sourceRoot.startsWith(context.scratch())) {
      return Optional.empty();
    }
    Path project = context.project().root();
    Path prefix = new Git(project).top().toRealPath().relativize(project.toRealPath());
    Path top = sourceRoot.resolve(prefix.relativize(Path.of(""))).normalize();
    return Optional.of(new Mirror(top, prefix, home.resolve(KeptFolder.SOURCE)));
  }

  /** Empty if a process has the folder, or the jobs of another run that can be resumed. */
  private static Optional<Lock> tryLock(Path home, String ownClaim) throws IOException {
    // The lock lies outside the folder, so that it holds while that is removed.
    Optional<Lock> lock = Lock.tryAcquire(home.resolveSibling(".locks").resolve(nameOf(home)));
    if (lock.isPresent()) {
      String claim = claimOn(home);
      if (!claim.isEmpty()
          && !claim.equals(ownClaim)
          && Files.exists(Path.of(claim.substring(claim.indexOf('\n') + 1)))) {
        lock.get().close();
        return Optional.empty();
      }
    }
    return lock;
  }

  private static String claimOn(Path home) throws IOException {
    try {
      return Files.readString(home.resolve(KeptFolder.CLAIM));
    } catch (NoSuchFileException unclaimed) {
      return "";
    }
  }

  private List<Path> latestFirst() throws IOException {
    Map<Path, Long> used = new HashMap<>();
    Trees.children(root).stream()
        .filter(home -> HOME.matcher(nameOf(home)).matches())
        .forEach(home -> used.put(home, home.toFile().lastModified()));
    return used.entrySet().stream()
        .sorted(Map.Entry.<Path, Long>comparingByValue().reversed())
        .map(Map.Entry::getKey)
        .toList();
  }

  private static String nameOf(Path home) {
    return String.valueOf(home.getFileName());
  }

  @Override
  public synchronized void close() {
    try {
      if (!taken.isEmpty()) {
        prune();
      }
    } catch (IOException notNow) {
      // Only disk space is lost.
    }
    for (KeptFolder folder : taken.values()) {
      try {
        folder.release();
      } catch (IOException notNow) {
        // The lock is given back even so, and a claim ends with its run's folder.
      }
    }
    taken.clear();
  }

  private void prune() throws IOException {
    for (Path home : latestFirst().stream().skip(MOST_KEPT).toList()) {
      Optional<Lock> idle = tryLock(home, "");
      if (idle.isPresent()) {
        Lock lock = idle.get();
        try (lock) {
          Proof.removeFrom(home);
          Trees.discard(home);
        }
      }
    }
  }
}
