package dev.ranksum.vcs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ranksum.files.Trees;
import dev.ranksum.model.InputException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Asks git about a project. Where there is no git or no repository, there is no answer. */
public record Git(Path folder) {
  private static final String DIRTY = "-dirty";

  /**
   * The checked-out commit, with {@code -dirty} if tracked files other than baselines differ from
   * it.
   */
  public Optional<String> describeCommit() {
    return ask("rev-parse", "HEAD")
        .map(String::strip)
        .map(
            commit ->
                ask("status", "--porcelain", "--untracked-files=no", "--", ".", ":!baselines")
                        .orElse("")
                        .isEmpty()
                    ? commit
                    : commit + DIRTY);
  }

  /**
   * Why git will not read the repository that the folder is in, with the way out; empty if it will,
   * or there is none.
   */
  public Optional<String> refusal() {
    // Git's advice is translated, but the command in it is not.
    Matcher advice =
        Pattern.compile("git config --global --add safe\\.directory .*")
            .matcher(
                run(Map.of(), true, "rev-parse", "--git-dir")
                    .filter(reply -> !reply.succeeded())
                    .map(Reply::text)
                    .orElse(""));
    return advice.find()
        ? Optional.of(
            "git refuses this repository, since another user owns it. If you trust that user, run: "
                + advice.group())
        : Optional.empty();
  }

  /** The commit in what {@link #describeCommit} says. */
  public static String withoutDirt(String description) {
    return description.replace(DIRTY, "");
  }

  public Optional<String> commitOf(String revision) {
    return revision.startsWith("-")
        ? Optional.empty()
        : line("rev-parse", "--verify", "--quiet", revision + "^{commit}");
  }

  public Optional<String> lastChangeOf(Path file) {
    return linesAbout(List.of(file), "log", "--no-show-signature", "-1", "--format=%H").stream()
        .findFirst();
  }

  /** The last commit that another shares with the one that is checked out. */
  public Optional<String> forkOf(String commit) {
    return line("merge-base", "HEAD", commit);
  }

  /**
   * The folder's path in the work tree, with a slash at its end; empty at the top, or outside git.
   */
  public String prefix() {
    return line("rev-parse", "--show-prefix").orElse("");
  }

  /** The commits after one that lead to the checked-out one and change some paths, oldest first. */
  public List<String> commitsSince(String commit, Path... paths) {
    return linesAbout(List.of(paths), "rev-list", "--reverse", "--topo-order", commit + "..HEAD");
  }

  /**
   * The tracked files beneath the folder that are not as in a commit, relative to the folder; empty
   * if git cannot tell.
   */
  public Optional<List<String>> changedSince(String revision) {
    return commitOf(revision)
        .flatMap(
            commit -> ask("diff", "--name-only", "--no-renames", "--relative", "-z", commit, "--"))
        .map(Git::split);
  }

  /** The patch from one folder to another, without context. Neither need be in a repository. */
  Optional<String> compare(String before, String now) {
    String command =
        "diff --no-index --no-color --no-ext-diff --no-textconv --text --find-renames -l0"
            + " --inter-hunk-context=0 --diff-algorithm=histogram -- ";
    // Git's exit code does not tell a difference from an error.
    return run(Map.of("GIT_DIFF_OPTS", "-u0"), false, (command + before + " " + now).split(" ", -1))
        .filter(reply -> reply.succeeded() || !reply.text().isEmpty())
        .map(Reply::text);
  }

  /** Whether Git LFS would take a file, which need not exist. */
  public boolean givesToLfs(Path file) {
    return line("check-attr", "filter", "--", file.toString())
        .filter(answer -> answer.endsWith(": lfs"))
        .isPresent();
  }

  /**
   * The first commit that put a text into one of some files; empty where the history does not reach
   * that far.
   */
  public Optional<String> firstWith(String text, List<Path> files) {
    return linesAbout(files, "log", "--no-show-signature", "--reverse", "--format=%H", "-S" + text)
        .stream()
        .findFirst()
        .filter(commit -> !isWhereHistoryEnds(commit));
  }

  /** A commit's files beneath the folder, relative to it. */
  List<String> filesAt(String commit) {
    return names("ls-tree", "-r", "-z", "--name-only", commit).orElse(List.of());
  }

  /** In a shallow clone, the oldest commit seems to have changed every file. */
  public boolean isWhereHistoryEnds(String commit) {
    return line("rev-parse", "--is-shallow-repository").equals(Optional.of("true"))
        && commitOf(commit + "^").isEmpty();
  }

  /**
   * Writes a commit's files, with those of its submodules, and returns the place that matches this
   * folder. The repository's own index stays as it is.
   */
  Path export(Revision revision, Path target) throws IOException {
    Git top = new Git(top());
    top.write(revision.commit(), target);
    if (revision.pin().isPresent()) {
      Revision.Pin pin = revision.pin().get();
      Trees.delete(target.resolve(pin.path()));
      submodule(pin.path()).orElseThrow().write(pin.commit(), target.resolve(pin.path()));
    }
    Links.repoint(target, top.folder());
    return target.resolve(prefix());
  }

  /** The top of the work tree; the folder itself if it is in none. */
  public Path top() {
    return line("rev-parse", "--show-toplevel").map(Path::of).orElse(folder);
  }

  /** This must be the top of its repository. */
  private void write(String commit, Path target) throws IOException {
    Path index = Files.createDirectories(target).resolveSibling(target.getFileName() + ".index");
    Map<String, String> environment = Map.of("GIT_INDEX_FILE", index.toString());
    if (ask(environment, "read-tree", commit).isEmpty()
        || ask(environment, "checkout-index", "--all", "--force", "--prefix=" + target + "/")
            .isEmpty()) {
      throw new InputException(
          "git cannot check out " + commit + " from " + folder + ". Fetch it first.");
    }
    Files.delete(index);
    for (Map.Entry<String, String> submodule : submodulesAt(commit).entrySet()) {
      Optional<Git> own = submodule(submodule.getKey());
      if (own.isPresent()) {
        own.get().write(submodule.getValue(), target.resolve(submodule.getKey()));
      }
    }
  }

  /** For each submodule's path from the top of the repository, the commit that it is held at. */
  Map<String, String> submodulesAt(String commit) {
    Map<String, String> submodules = new TreeMap<>();
    for (String entry : names("ls-tree", "-r", "-z", "--full-tree", commit).orElse(List.of())) {
      String[] parts = entry.split("[ \t]", 4);
      if (parts.length == 4 && parts[1].equals("commit")) {
        submodules.put(parts[3], parts[2]);
      }
    }
    return submodules;
  }

  /**
   * The repository of a submodule, by its path from the top; empty if it was never initialised. Git
   * keeps that of a submodule which the work tree no longer has.
   */
  public Optional<Git> submodule(String path) {
    Path checkedOut = top().resolve(path);
    if (Files.exists(checkedOut.resolve(".git"))) {
      return Optional.of(new Git(checkedOut));
    }
    return line("rev-parse", "--git-path", "modules/" + path)
        .map(folder::resolve)
        .filter(kept -> Files.exists(kept.resolve("HEAD")))
        .map(Git::new);
  }

  /** The files that git tracks, relative to the folder; empty if it tracks none there. */
  public Optional<List<String>> trackedFiles() {
    return names("ls-files", "-z", "--cached");
  }

  /** The files that git tracks or would track, relative to the folder. A submodule is one entry. */
  public Optional<List<String>> files() {
    return names("ls-files", "-z", "--cached", "--others", "--exclude-standard");
  }

  /** The files and folders that git ignores, relative to the folder. */
  public List<String> ignored() {
    return names("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
        .orElse(List.of());
  }

  /** The lines that a command prints of some paths, in which no sign is special. */
  List<String> linesAbout(List<Path> paths, String... command) {
    List<String> arguments = new ArrayList<>(List.of("--literal-pathspecs"));
    arguments.addAll(List.of(command));
    arguments.add("--");
    paths.forEach(path -> arguments.add(path.toString()));
    return ask(arguments.toArray(String[]::new)).orElse("").lines().toList();
  }

  Optional<String> line(String... arguments) {
    return ask(arguments).map(String::strip).filter(answer -> !answer.isEmpty());
  }

  Optional<List<String>> names(String... arguments) {
    return ask(arguments).filter(names -> !names.isEmpty()).map(Git::split);
  }

  private static List<String> split(String names) {
    return Arrays.stream(names.split("\0")).filter(name -> !name.isEmpty()).distinct().toList();
  }

  Optional<String> ask(String... arguments) {
    return ask(Map.of(), arguments);
  }

  private Optional<String> ask(Map<String, String> environment, String... arguments) {
    return run(environment, false, arguments).filter(Reply::succeeded).map(Reply::text);
  }

  private record Reply(boolean succeeded, String text) {}

  private Optional<Reply> run(
      Map<String, String> environment, boolean withComplaints, String... arguments) {
    List<String> command =
        new ArrayList<>(List.of("git", "--no-optional-locks", "-C", folder.toString()));
    if (Files.isDirectory(folder.resolve("objects"))
        && Files.isRegularFile(folder.resolve("HEAD"))) {
      // The repository of a removed submodule still names the work tree that it had.
      command.addAll(List.of("--git-dir=.", "--work-tree=."));
    }
    command.addAll(List.of(arguments));
    try {
      ProcessBuilder builder = new ProcessBuilder(command);
      builder.environment().putAll(environment);
      Process git =
          builder
              .redirectInput(new File("/dev/null"))
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .redirectErrorStream(withComplaints)
              .start();
      String answer = new String(git.getInputStream().readAllBytes(), UTF_8);
      return Optional.of(new Reply(git.waitFor() == 0, answer));
    } catch (IOException e) {
      return Optional.empty();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    }
  }
}
