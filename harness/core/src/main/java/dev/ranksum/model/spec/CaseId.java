package dev.ranksum.model.spec;

import static java.util.stream.Collectors.joining;

import dev.ranksum.text.Glob;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A scenario's name and one value for each of its axes: {@code heat[cells=64,ranks=4]}.
 *
 * @param test the name of a suite's test, which comes last: {@code suite[ranks=2,test=halo]}
 */
public record CaseId(String scenario, Map<String, String> axes, Optional<String> test) {
  public static final String TEST = "test";
  private static final Pattern TEST_NAME =
      Pattern.compile("[\\[,]" + TEST + "=(.*)]\\z", Pattern.DOTALL);
  public static final String RANKS = "ranks";

  public CaseId {
    axes = Collections.unmodifiableMap(new TreeMap<>(axes));
  }

  public CaseId(String scenario, Map<String, String> axes) {
    this(scenario, axes, Optional.empty());
  }

  /** That of the case that stands for its whole suite. */
  public CaseId withoutTest() {
    return new CaseId(scenario, axes);
  }

  public static String scenarioOf(String id) {
    int bracket = id.indexOf('[');
    return bracket < 0 ? id : id.substring(0, bracket);
  }

  public static Optional<String> testOf(String id) {
    Matcher test = TEST_NAME.matcher(id);
    return test.find() ? Optional.of(test.group(1)) : Optional.empty();
  }

  /**
   * Whether a glob on the command line selects the case: by its whole id, or by the name of its
   * scenario or its test.
   */
  public static boolean isSelected(String id, List<Glob> globs) {
    if (globs.isEmpty()) {
      return true;
    }
    String name = testOf(id).orElse(id);
    return globs.stream()
        .anyMatch(glob -> glob.matches(id) || glob.matches(scenarioOf(id)) || glob.matches(name));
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
    return new CaseId(scenario, others, test);
  }

  /** The axes on which another case of the scenario has another value. */
  public List<String> differencesFrom(CaseId other) {
    return axes.keySet().stream()
        .filter(axis -> !Objects.equals(axes.get(axis), other.axes.get(axis)))
        .toList();
  }

  @Override
  public String toString() {
    return axes.isEmpty() && test.isEmpty()
        ? scenario
        : Stream.concat(axes.entrySet().stream(), test.stream().map(name -> Map.entry(TEST, name)))
            .map(axis -> axis.getKey() + "=" + axis.getValue())
            .collect(joining(",", scenario + "[", "]"));
  }
}
