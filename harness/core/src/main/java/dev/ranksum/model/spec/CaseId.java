package dev.ranksum.model.spec;

import static java.util.stream.Collectors.joining;

import dev.ranksum.text.Glob;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** A scenario's name and one value for each of its axes: {@code heat[cells=64,ranks=4]}. */
public record CaseId(String scenario, Map<String, String> axes) {
  public static final String RANKS = "ranks";

  public CaseId {
    axes = Collections.unmodifiableMap(new TreeMap<>(axes));
  }

  public static String scenarioOf(String id) {
    int bracket = id.indexOf('[');
    return bracket < 0 ? id : id.substring(0, bracket);
  }

  /**
   * Whether a glob on the command line selects the case: by its whole id, or by its scenario's
   * name.
   */
  public static boolean isSelected(String id, List<Glob> globs) {
    return globs.isEmpty()
        || globs.stream().anyMatch(glob -> glob.matches(id) || glob.matches(scenarioOf(id)));
  }

  /** The same for all cases that differ only in how many ranks they have. */
  public CaseId overRanks() {
    return over(Set.of(RANKS));
  }

  /**
   * The same for all cases that differ only on some axes. The ranks stand for their placement too.
   */
  public CaseId over(Set<String> free) {
    Map<String, String> others = new HashMap<>(axes);
    others.keySet().removeAll(free);
    if (free.contains(RANKS)) {
      others.keySet().removeAll(Set.of("nodes", "ranks_per_node"));
    }
    return new CaseId(scenario, others);
  }

  /** The axes on which another case of the scenario has another value. */
  public List<String> differencesFrom(CaseId other) {
    return axes.keySet().stream()
        .filter(axis -> !Objects.equals(axes.get(axis), other.axes.get(axis)))
        .toList();
  }

  @Override
  public String toString() {
    return axes.isEmpty()
        ? scenario
        : axes.entrySet().stream()
            .map(axis -> axis.getKey() + "=" + axis.getValue())
            .collect(joining(",", scenario + "[", "]"));
  }
}
