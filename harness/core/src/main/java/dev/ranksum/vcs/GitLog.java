package dev.ranksum.vcs;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Asks git about a repository's history. */
public record GitLog(Git git) {
  /** What people know a commit by. */
  public record Commit(String hash, String author, String date, String subject) {}

  /** A submodule that one commit holds at another place than another does. */
  public record Bump(String path, String from, String to) {}

  public Commit describe(String commit) {
    String[] parts =
        git.ask("log", "--no-show-signature", "-1", "--format=%an%x00%as%x00%s", commit, "--")
            .orElse("")
            .strip()
            .split("\0", 3);
    return parts.length == 3
        ? new Commit(commit, parts[0], parts[1], parts[2])
        : new Commit(commit, "", "", "");
  }

  /** The newest commit that both have. */
  public Optional<String> fork(String one, String other) {
    return git.line("merge-base", one, other);
  }

  /**
   * The parents of each commit from an ancestor up to a commit, children first. It reaches back to
   * where the branches forked that were merged in between.
   */
  public Map<String, List<String>> parents(String ancestor, String commit) {
    Map<String, List<String>> range = parentsAbove(ancestor, commit);
    List<String> arguments = new ArrayList<>(List.of("merge-base", "--octopus", ancestor));
    range.keySet().stream()
        .filter(one -> requireNonNull(range.get(one)).isEmpty())
        .forEach(arguments::add);
    return git.line(arguments.toArray(String[]::new))
        .filter(floor -> !floor.equals(ancestor))
        .map(floor -> parentsAbove(floor, commit))
        .orElse(range);
  }

  /** The commits at the lower edge are listed too, without their parents. */
  private Map<String, List<String>> parentsAbove(String floor, String commit) {
    Map<String, List<String>> parents = new LinkedHashMap<>();
    for (String line :
        git.linesAbout(
            List.of(),
            "rev-list",
            "--topo-order",
            "--parents",
            "--boundary",
            commit,
            "^" + floor)) {
      List<String> hashes = List.of(line.replace("-", "").split(" ", -1));
      parents.put(
          hashes.get(0), line.startsWith("-") ? List.of() : hashes.subList(1, hashes.size()));
    }
    return parents;
  }

  /** The commits up to one that changed any of some files, newest first. */
  public List<String> changesOf(List<Path> files, String upTo) {
    return git.linesAbout(files, "rev-list", upTo);
  }

  /** A text file as a commit has it, by its path from the folder. */
  public Optional<String> textAt(String commit, Path file) {
    return git.ask("cat-file", "blob", commit + ":./" + file);
  }

  public List<Bump> bumps(String from, String to) {
    Map<String, String> before = git.submodulesAt(from);
    return git.submodulesAt(to).entrySet().stream()
        .map(
            now ->
                new Bump(
                    now.getKey(),
                    before.getOrDefault(now.getKey(), now.getValue()),
                    now.getValue()))
        .filter(bump -> !bump.from().equals(bump.to()))
        .toList();
  }

  /**
   * The files that differ from the checked-out commit or are in none, other than baselines and
   * reports.
   */
  public List<String> uncommitted() {
    return Stream.of(
            List.of("diff", "--name-only", "--relative", "-z", "HEAD"),
            List.of("ls-files", "-z", "--others", "--exclude-standard"))
        .map(
            start ->
                Stream.concat(start.stream(), Stream.of("--", ".", ":!baselines", ":!reports"))
                    .toArray(String[]::new))
        .flatMap(arguments -> git.names(arguments).orElse(List.of()).stream())
        .toList();
  }
}
