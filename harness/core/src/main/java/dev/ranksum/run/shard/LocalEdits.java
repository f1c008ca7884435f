package dev.ranksum.run.shard;

import dev.ranksum.model.Project;
import dev.ranksum.model.result.Sharding;
import dev.ranksum.model.spec.Case;
import dev.ranksum.report.Reports;
import dev.ranksum.report.ResultsFile;
import dev.ranksum.run.plan.Plan;
import dev.ranksum.run.plan.RunOptions;
import dev.ranksum.text.Digest;
import dev.ranksum.vcs.Git;
import dev.ranksum.vcs.WorkTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Finds what a shard runs that its commit does not tell. */
public final class LocalEdits {
  private static final int HASH_LENGTH = 16;

  /** A larger file that no case names is known by its size. */
  private static final long LARGEST_OTHER = 1 << 20;

  private LocalEdits() {}

  public static Sharding.Edits of(Plan plan) throws IOException {
    Project project = plan.options().project();
    Git git = new Git(project.root());
    WorkTree tree = new WorkTree(project);
    boolean committed = git.commitOf("HEAD").isPresent();
    Set<String> tracked = Set.copyOf(committed ? git.trackedFiles().orElse(List.of()) : List.of());
    Set<Path> named = new HashSet<>(List.of(project.scenarios(), project.settingsFile()));
    for (Case wanted : plan.chosen()) {
      named.add(project.root().resolve(wanted.file()));
      wanted.preparation().inputs().forEach(input -> named.add(input.source()));
    }
    boolean readsAll = plan.chosen().stream().anyMatch(Case::needsSource);
    Set<String> ignored = Set.copyOf(git.ignored());

    Map<String, String> sources = new HashMap<>();
    Map<String, String> others = new HashMap<>();
    Optional<List<String>> edited = git.changedSince("HEAD");
    if (committed && edited.isEmpty()) {
      throw new IOException("git cannot tell which files of " + project.root() + " are edited");
    }
    for (String name : edited.orElse(List.of())) {
      Optional<Path> file = tree.pathOf(name).filter(path -> !path.startsWith(project.reports()));
      if (file.isPresent()) {
        sources.put(name, hash(file.get()));
      }
    }
    for (String name : tree.list().names()) {
      Path file = tree.pathOf(name).filter(Files::isRegularFile).orElse(null);
      if (file == null
          || tracked.contains(name)
          || isIgnored(name, ignored)
          || isOutput(file, plan.options())) {
        continue;
      }
      if (Stream.iterate(file, Objects::nonNull, Path::getParent).anyMatch(named::contains)) {
        sources.put(name, hash(file));
      } else if (readsAll && Files.size(file) > 0) {
        others.put(
            name, Files.size(file) > LARGEST_OTHER ? Files.size(file) + " bytes" : hash(file));
      }
    }
    return new Sharding.Edits(sources, others);
  }

  /** Each machine makes these for itself. Git names an ignored folder with a slash at its end. */
  private static boolean isIgnored(String name, Set<String> ignored) {
    return Stream.iterate(Path.of(name), Objects::nonNull, Path::getParent)
        .anyMatch(path -> ignored.contains(path.toString()) || ignored.contains(path + "/"));
  }

  /** Earlier shards on this machine have written their reports and their history. */
  private static boolean isOutput(Path file, RunOptions options) {
    Path history = options.destination().history();
    return (history != null && file.startsWith(history.toAbsolutePath().normalize()))
        || Stream.iterate(
                file.getParent(),
                folder -> folder != null && !folder.equals(options.project().root()),
                Path::getParent)
            .anyMatch(
                folder ->
                    Files.exists(folder.resolve(ResultsFile.NAME))
                        && Files.exists(folder.resolve(Reports.SUMMARY)));
  }

  /** A folder is a submodule, which is known by its commit and its own edits. */
  private static String hash(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return Files.exists(path) ? Digest.of(path).substring(0, HASH_LENGTH) : "deleted";
    }
    Git git = new Git(path);
    StringJoiner parts = new StringJoiner(" ").add(git.commitOf("HEAD").orElse(""));
    for (String name : git.changedSince("HEAD").orElse(List.of())) {
      parts.add(name).add(hash(path.resolve(name)));
    }
    return Digest.of(parts.toString()).substring(0, HASH_LENGTH);
  }
}
