package dev.ranksum.suite.ctest;

import static java.util.stream.Collectors.toCollection;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.text.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which tests must run around a test, so that it can be launched alone, again, or on another
 * machine. A test is known by its place in the listing, in which {@code DEPENDS} already has the
 * order that fixtures ask for.
 */
final class Dependencies {
  /** As a {@link SuiteTest.Companion}. */
  record Other(int index, boolean comesFirst, boolean mustPass, boolean lasts) {}

  private final List<ListedTest> entries;
  private final Map<String, List<Integer>> named = new HashMap<>();
  private final Map<String, List<Integer>> setups = new HashMap<>();
  private final Map<String, List<Integer>> cleanups = new HashMap<>();
  private final List<Integer> order = new ArrayList<>();
  private final int[] positions;

  /** The tests whose effects a cleanup may undo. */
  private final BitSet undone = new BitSet();

  Dependencies(List<ListedTest> entries) {
    this.entries = entries;
    for (int i = 0; i < entries.size(); i++) {
      if (!entries.get(i).isDisabled()) {
        file(i, List.of(entries.get(i).name()), named);
        file(i, entries.get(i).texts("FIXTURES_SETUP"), setups);
        file(i, entries.get(i).texts("FIXTURES_CLEANUP"), cleanups);
      }
    }
    positions = new int[entries.size()];
    sort();
  }

  private static void file(int test, List<String> names, Map<String, List<Integer>> index) {
    names.forEach(name -> index.computeIfAbsent(name, unused -> new ArrayList<>()).add(test));
  }

  /** As CTest runs them one at a time: by {@code COST}, each after those that it depends on. */
  List<Integer> order() {
    return order;
  }

  /** Without recursion, since a chain of tests may be of any length. */
  private void sort() {
    BitSet begun = new BitSet();
    BitSet placed = new BitSet();
    Deque<Integer> open =
        IntStream.range(0, entries.size())
            .boxed()
            .sorted(
                Comparator.comparingDouble(test -> 0 - entries.get(test).get("COST").asDouble()))
            .collect(toCollection(ArrayDeque::new));
    while (!open.isEmpty()) {
      int test = open.pop();
      List<Integer> waiting =
          placed.get(test)
              ? List.of()
              : in(named, test, "DEPENDS").filter(other -> !placed.get(other)).toList();
      if (!waiting.isEmpty()) {
        if (begun.get(test)) {
          throw new CaseFailure(
              "the tests depend on each other in a circle, which "
                  + Words.quoted(entries.get(test).name())
                  + " is part of. Mend their DEPENDS or their fixtures.");
        }
        begun.set(test);
        open.push(test);
        for (int i = waiting.size() - 1; i >= 0; i--) {
          open.push(waiting.get(i));
        }
      } else if (!placed.get(test)) {
        placed.set(test);
        positions[test] = order.size();
        order.add(test);
        undone.set(
            test,
            isCleanup(test)
                || cleanupsOf(test).findAny().isPresent()
                || needed(test).anyMatch(undone::get));
      }
    }
  }

  /** In their order. */
  List<Other> around(int test) {
    Set<Integer> vital = reach(test, other -> in(setups, other, "FIXTURES_REQUIRED"));
    // The cleanup of another's fixture need not wait for all the tests that use that fixture.
    return reach(
            test,
            other ->
                Stream.concat(
                    other != test && isCleanup(other)
                        ? in(setups, other, "FIXTURES_REQUIRED")
                        : needed(other),
                    cleanupsOf(other)))
        .stream()
        .sorted(Comparator.comparingInt(other -> positions[other]))
        .map(
            other ->
                new Other(
                    other,
                    positions[other] < positions[test],
                    vital.contains(other),
                    !undone.get(other)))
        .toList();
  }

  private static Set<Integer> reach(int start, IntFunction<Stream<Integer>> next) {
    Set<Integer> found = new HashSet<>(Set.of(start));
    Deque<Integer> open = new ArrayDeque<>(found);
    while (!open.isEmpty()) {
      next.apply(open.pop()).filter(found::add).forEachOrdered(open::push);
    }
    found.remove(start);
    return found;
  }

  /** To depend on a cleanup only asks for an order. Every launch ends cleaned up anyway. */
  private Stream<Integer> needed(int test) {
    return Stream.concat(
        in(setups, test, "FIXTURES_REQUIRED"),
        in(named, test, "DEPENDS").filter(other -> !isCleanup(other)));
  }

  private Stream<Integer> cleanupsOf(int test) {
    return Stream.concat(
        in(cleanups, test, "FIXTURES_REQUIRED"), in(cleanups, test, "FIXTURES_SETUP"));
  }

  private boolean isCleanup(int test) {
    return !entries.get(test).texts("FIXTURES_CLEANUP").isEmpty();
  }

  private Stream<Integer> in(Map<String, List<Integer>> index, int test, String property) {
    return entries.get(test).texts(property).stream()
        .flatMap(name -> index.getOrDefault(name, List.of()).stream())
        .filter(other -> other != test);
  }
}
