package dev.ranksum.run.review;

import dev.ranksum.model.Location;
import dev.ranksum.model.review.GateChange;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.text.Words;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Collects what happened to the gates. The same thing in several cases, or to several metrics, is
 * told once.
 */
final class Changes {
  private static final int MOST_NAMED = 3;

  private record What(GateChange.Group group, String happened, Optional<Location> place) {}

  private static final class Whom {
    final Set<String> cases = new LinkedHashSet<>();
    final Set<String> metrics = new LinkedHashSet<>();
  }

  private final Map<What, Whom> all = new LinkedHashMap<>();

  /** Notes changes of one case. */
  final class OfCase {
    private final String id;

    private OfCase(String id) {
      this.id = id;
    }

    void add(GateChange.Group group, String text) {
      whom(new What(group, text, Optional.empty()));
    }

    /** With the {@code place} as a scenario's rules have it. */
    void add(GateChange.Group group, String metric, String happened, Optional<String> place) {
      whom(new What(group, happened, place.flatMap(Location::leading))).metrics.add(metric);
    }

    private Whom whom(What what) {
      Whom whom = all.computeIfAbsent(what, unused -> new Whom());
      whom.cases.add(id);
      return whom;
    }
  }

  OfCase of(CaseId id) {
    return new OfCase(id.toString());
  }

  List<GateChange> list() {
    return all.entrySet().stream()
        .map(entry -> told(entry.getKey(), entry.getValue()))
        .sorted(Comparator.comparing(GateChange::group))
        .toList();
  }

  private static GateChange told(What what, Whom whom) {
    return new GateChange(
        what.group,
        List.copyOf(whom.cases),
        (whom.metrics.isEmpty() ? "" : Words.some(whom.metrics, MOST_NAMED) + ": ") + what.happened,
        what.place);
  }
}
