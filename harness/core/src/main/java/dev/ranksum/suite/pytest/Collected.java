package dev.ranksum.suite.pytest;

import static java.util.stream.Collectors.toSet;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the plugin lists in one process.
 *
 * @param arguments those of the scenario, as the shell has expanded them
 * @param installed the project's packages that Python finds outside its root
 * @param path what the whole collection added to {@code sys.path}
 */
record Collected(
    List<String> arguments,
    List<Entry> tests,
    List<Fault> errors,
    List<String> installed,
    List<String> path) {

  /**
   * A test, or a module that could not be looked into.
   *
   * @param key selects it in a launch
   * @param function its name without parameters
   * @param digest a short form of its key
   * @param prefixes for a module, what the names of its tests begin with
   * @param path what had been added to {@code sys.path} when its file was collected
   */
  record Entry(
      String name,
      String key,
      String function,
      String functionKey,
      String digest,
      List<String> marks,
      List<String> prefixes,
      List<String> path) {}

  record Fault(String name, String reason) {}

  /**
   * What one case asks of the plugin.
   *
   * @param lists the files that the plugin reads, each with its lines
   */
  record Request(
      String name,
      String key,
      List<String> marks,
      List<String> prefixes,
      Map<String, List<String>> lists) {}

  /**
   * The cases for all that any rank has collected. A function whose tests differ among the ranks is
   * one case, since {@code test[0]} on one rank may wait for {@code test[1]} on another.
   */
  static List<Request> merge(List<Collected> ranks) {
    Map<String, Integer> holders = new HashMap<>();
    for (Collected rank : ranks) {
      rank.tests.stream()
          .map(Entry::key)
          .distinct()
          .forEach(key -> holders.merge(key, 1, Integer::sum));
    }
    List<Entry> all = ranks.stream().flatMap(rank -> rank.tests.stream()).toList();
    Set<String> uneven =
        all.stream()
            .filter(entry -> holders.getOrDefault(entry.key, 0) < ranks.size())
            .map(Entry::functionKey)
            .collect(toSet());
    Map<String, Request> requests = new LinkedHashMap<>();
    // The ranks come in any order.
    for (Collected rank :
        ranks.stream().sorted(Comparator.comparing(one -> one.tests.toString())).toList()) {
      for (Entry entry : rank.tests) {
        boolean differs = uneven.contains(entry.functionKey);
        if (!(differs && all.stream().anyMatch(other -> holds(entry, other)))) {
          Request request = rank.requestFor(entry, differs);
          requests.putIfAbsent(request.key, request);
        }
      }
    }
    return List.copyOf(requests.values());
  }

  private static boolean holds(Entry module, Entry test) {
    return test.prefixes.isEmpty() && module.prefixes.stream().anyMatch(test.name::startsWith);
  }

  private Request requestFor(Entry entry, boolean differs) {
    String key =
        differs
            ? "function:" + entry.functionKey
            : (entry.prefixes.isEmpty() ? "test:" : "module:") + entry.key;
    return new Request(
        differs ? entry.function : entry.name,
        key,
        entry.marks,
        entry.prefixes,
        Map.of("collecting", entry.path, "running", path));
  }

  /** The case for the tests that this process lacks, and that the ranks of a launch collect. */
  Request unlisted(int ranks) {
    return new Request(
        "all that only a launch on " + ranks + " ranks can list",
        "unlisted",
        List.of(),
        List.of(),
        Map.of("listed", tests.stream().map(Entry::digest).toList()));
  }
}
