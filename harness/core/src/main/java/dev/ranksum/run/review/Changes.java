package dev.ranksum.run.review;

import dev.ranksum.model.Location;
import dev.ranksum.model.review.GateChange;
import dev.ranksum.model.spec.CaseId;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Collects what happened to the gates. The same thing in several cases, or to several metrics, is
 * told once.
 */
public final class Changes {

  private record What(
      GateChange.Group group, String happened, Optional<Location> place, GateChange.Size size) {}

  /** With the metrics by name, so that the shards of a run, joined, name the same ones first. */
  private record Whom(Set<String> cases, SortedSet<String> metrics) {}

  private final Map<What, Whom> all = new LinkedHashMap<>();

  /** Notes changes of one case. */
  final class OfCase {
    private final String id;

    private final String testbed;

    private OfCase(String id, String testbed) {
      this.id = id;
      this.testbed = testbed;
    }

    /** For changes on another testbed. It leaves out those that the run's own has too. */
    OfCase on(String other) {
      return new OfCase(id, other);
    }

    void add(GateChange.Group group, String text) {
      whom(new What(group, text, Optional.empty(), GateChange.Size.NONE));
    }

    void approved(String text, GateChange.Size size) {
      whom(new What(GateChange.Group.APPROVED, text, Optional.empty(), size));
    }

    void add(GateChange.Group group, String metric, String happened) {
      add(group, metric, happened, Optional.empty());
    }

    /** With the {@code place} as a scenario's rules have it. */
    void add(GateChange.Group group, String metric, String happened, Optional<String> place) {
      whom(new What(group, happened, place.flatMap(Location::leading), GateChange.Size.NONE))
          .metrics
          .add(metric);
    }

    private Whom whom(What what) {
      boolean plain =
          testbed.isEmpty() || (all.containsKey(what) && all.get(what).cases.contains(id));
      Whom whom =
          all.computeIfAbsent(
              plain
                  ? what
                  : new What(
                      what.group,
                      what.happened + ", on the testbed " + testbed,
                      what.place,
                      what.size),
              unused -> new Whom(new LinkedHashSet<>(), new TreeSet<>()));
      whom.cases.add(id);
      return whom;
    }
  }

  Changes() {}

  /** What several reviews found, as one review of all their cases in this order would tell it. */
  public static List<GateChange> joined(Stream<GateChange> found, Comparator<String> order) {
    Changes changes = new Changes();
    found
        .flatMap(change -> change.cases().stream().map(id -> Map.entry(id, change)))
        .sorted(Map.Entry.comparingByKey(order))
        .forEach(
            entry -> {
              GateChange change = entry.getValue();
              changes.new OfCase(entry.getKey(), "")
                  .whom(new What(change.group(), change.happened(), change.place(), change.size()))
                  .metrics
                  .addAll(change.metrics());
            });
    return changes.list();
  }

  OfCase of(CaseId id) {
    return new OfCase(id.toString(), "");
  }

  List<GateChange> list() {
    return all.entrySet().stream()
        .map(entry -> told(entry.getKey(), entry.getValue()))
        .sorted(
            Comparator.comparing(GateChange::group)
                .thenComparing(GateChange::size, GateChange.Size.LARGEST_FIRST))
        .toList();
  }

  private static GateChange told(What what, Whom whom) {
    return new GateChange(
        what.group,
        List.copyOf(whom.cases),
        List.copyOf(whom.metrics),
        what.happened,
        what.place,
        what.size);
  }
}
