package dev.ranksum.run.shard;

import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Shard;
import dev.ranksum.model.result.Sharding;
import dev.ranksum.text.Words;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/** Checks that some parts are of one run, and that each is given once. */
record OneRun(Project project) {
  private static final int MOST_NAMED = 3;

  /**
   * Checks all but whether a shard is missing.
   *
   * @throws InputException with the first fault
   */
  void check(List<ShardResults> parts) {
    Map<Shard, ShardResults> byShard = new HashMap<>();
    Map<String, ShardResults> byCase = new HashMap<>();
    Map<Sharding.Edits, ShardResults> byEdits = new LinkedHashMap<>();
    for (ShardResults part : parts) {
      requireAlike(parts.get(0), part);
      // Two shards may differ in a file that the first one lacks.
      byEdits.values().forEach(earlier -> requireSameFiles(earlier, part));
      byEdits.putIfAbsent(part.sharding().edits(), part);
      for (Shard shard : part.sharding().held()) {
        ShardResults other = byShard.put(shard, part);
        if (other != null) {
          throw new InputException(
              "shard "
                  + shard
                  + " is given twice: in "
                  + project.show(other.place())
                  + " and in "
                  + project.show(part.place())
                  + ". Give each shard once.");
        }
      }
      for (CaseResult result : part.run().cases()) {
        ShardResults other = byCase.put(result.id(), part);
        if (other != null) {
          throw differ(
              other,
              part,
              "both ran " + result.id() + ", so they split the cases in different ways");
        }
      }
    }
  }

  private void requireAlike(ShardResults one, ShardResults other) {
    if (one.sharding().count() != other.sharding().count()) {
      throw differ(one, other, "they differ in the number of shards");
    }
    if (!Objects.equals(one.run().commit(), other.run().commit())) {
      throw differ(one, other, "one is of " + commitOf(one) + ", the other of " + commitOf(other));
    }
    requireSame(one, other, Sharding::terms, "was run with ");
    requireSame(one, other, Sharding::cases, "knows of ");
  }

  private void requireSameFiles(ShardResults one, ShardResults other) {
    List<String> edited = one.sharding().edits().thatDifferIn(other.sharding().edits());
    if (!edited.isEmpty()) {
      throw differ(
          one,
          other,
          "they had different contents in "
              + Words.some(edited, MOST_NAMED)
              + ". If that is no source, have git ignore it");
    }
  }

  private void requireSame(
      ShardResults one, ShardResults other, Function<Sharding, List<String>> items, String verb) {
    for (ShardResults part : List.of(one, other)) {
      boolean first = part.place().equals(one.place());
      Set<String> only = new LinkedHashSet<>(items.apply(part.sharding()));
      items.apply((first ? other : one).sharding()).forEach(only::remove);
      if (!only.isEmpty()) {
        throw differ(
            one,
            other,
            "only the " + (first ? "first " : "second ") + verb + Words.some(only, MOST_NAMED));
      }
    }
  }

  private static String commitOf(ShardResults part) {
    String commit = part.run().commit();
    return commit == null ? "no commit" : "commit " + commit;
  }

  private InputException differ(ShardResults one, ShardResults other, String how) {
    return new InputException(
        one.name(project)
            + " and "
            + other.name(project)
            + " are not of one run: "
            + how
            + ". Run every shard at one commit, with the same files and options.");
  }
}
