package dev.ranksum.bisect.search;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A stretch of history. */
public final class CommitGraph {
  private final Map<String, List<String>> parents;

  /** From each commit's parents, in an order that has every commit before its parents. */
  public CommitGraph(Map<String, List<String>> parents) {
    this.parents = new LinkedHashMap<>(parents);
  }

  public List<String> parentsOf(String commit) {
    return parents.getOrDefault(commit, List.of());
  }

  /** The commits that {@code to} has and {@code from} lacks, oldest first. */
  public List<String> between(String from, String to) {
    Set<String> added = ancestry(to);
    added.removeAll(ancestry(from));
    return oldestFirst().stream().filter(added::contains).toList();
  }

  /** The newest commit that both have. */
  Optional<String> fork(String one, String other) {
    Set<String> common = ancestry(one);
    common.retainAll(ancestry(other));
    return parents.keySet().stream().filter(common::contains).findFirst();
  }

  /**
   * The way from an ancestor to a commit, with both ends, by first parents wherever they lead
   * there.
   */
  List<String> line(String from, String to) {
    Set<String> descendants = new HashSet<>(Set.of(from));
    for (String commit : oldestFirst()) {
      if (parentsOf(commit).stream().anyMatch(descendants::contains)) {
        descendants.add(commit);
      }
    }
    Deque<String> line = new ArrayDeque<>(List.of(to));
    while (!line.getFirst().equals(from)) {
      line.addFirst(
          parentsOf(line.getFirst()).stream()
              .filter(descendants::contains)
              .findFirst()
              .orElseThrow());
    }
    return List.copyOf(line);
  }

  private List<String> oldestFirst() {
    List<String> commits = new ArrayList<>(parents.keySet());
    Collections.reverse(commits);
    return commits;
  }

  private Set<String> ancestry(String commit) {
    Set<String> seen = new HashSet<>(Set.of(commit));
    Deque<String> open = new ArrayDeque<>(seen);
    while (!open.isEmpty()) {
      for (String parent : parentsOf(open.remove())) {
        if (seen.add(parent)) {
          open.add(parent);
        }
      }
    }
    return seen;
  }
}
