package dev.ranksum.model.result;

import dev.ranksum.text.Words;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which shards of a run some results hold, and what it takes to join them with the others.
 *
 * @param count how many shards the run has
 * @param runs by the index of each shard that is held, the id of its own run
 * @param cases those of all shards, in the order of an unsharded run
 * @param terms the options that all shards must agree on, as {@code --name=value}
 * @param edits the files that are not as the commit has them
 * @param idle the rules that matched nothing here, which count if every shard has them
 * @param doubts what the warnings about {@code same_across} are made of
 */
public record Sharding(
    int count,
    Map<Integer, String> runs,
    List<String> cases,
    List<String> terms,
    Edits edits,
    List<Problem> idle,
    List<UncheckedAgreement> doubts) {
  /**
   * Hashes of files, by their paths in the project.
   *
   * @param sources tracked files that are edited or deleted, and new files among the scenarios and
   *     their inputs
   * @param others the other new files, if a case can read them. One machine may have logs that
   *     another lacks
   */
  public record Edits(Map<String, String> sources, Map<String, String> others) {
    public static final Edits NONE = new Edits(Map.of(), Map.of());

    public Edits {
      sources = Collections.unmodifiableMap(new TreeMap<>(sources));
      others = Collections.unmodifiableMap(new TreeMap<>(others));
    }

    public List<String> thatDifferIn(Edits other) {
      return Stream.concat(
              Stream.concat(sources.keySet().stream(), other.sources.keySet().stream())
                  .filter(name -> !Objects.equals(sources.get(name), other.sources.get(name))),
              others.keySet().stream()
                  .filter(
                      name ->
                          other.others.containsKey(name)
                              && !Objects.equals(others.get(name), other.others.get(name))))
          .distinct()
          .toList();
    }
  }

  public Sharding {
    runs = Collections.unmodifiableMap(new TreeMap<>(runs));
    cases = List.copyOf(cases);
    terms = List.copyOf(terms);
    idle = List.copyOf(idle);
    doubts = List.copyOf(doubts);
  }

  public List<Shard> held() {
    return runs.keySet().stream().map(index -> new Shard(index, count)).toList();
  }

  public List<Shard> missing() {
    return IntStream.rangeClosed(1, count)
        .filter(index -> !runs.containsKey(index))
        .mapToObj(index -> new Shard(index, count))
        .toList();
  }

  public boolean isWhole() {
    return runs.size() == count;
  }

  /** "shard 1/3", or "shards 1/3, 2/3". */
  public static String name(List<Shard> shards) {
    return (shards.size() == 1 ? "shard " : "shards ") + Words.some(shards, 8);
  }
}
