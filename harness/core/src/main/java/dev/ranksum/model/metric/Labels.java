package dev.ranksum.model.metric;

import static java.util.stream.Collectors.joining;

import dev.ranksum.text.NaturalOrder;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.TreeMap;

/** What tells measurements of one region apart, such as {@code size=1024;step=2}. */
public record Labels(Map<String, String> values) implements Comparable<Labels> {
  /** A rank that was sent to, or a range of them such as {@code 32-63}. */
  public static final String PEER = "peer";

  /** Splits the count of handles. */
  public static final String KIND = "kind";

  /** Splits a count by the names that a program gives its kernels, fences and arrays. */
  public static final String LABEL = "label";

  public static final String DURING = "during";

  /** The value of {@link #DURING} for the calls in sessions that precede MPI_Init. */
  public static final String BEFORE_INIT = "before_init";

  /** Numbers the MPI jobs of one launch, from the second on. */
  public static final String JOB = "job";

  public static final Labels NONE = new Labels(Map.of());

  public Labels {
    // Most metrics have one label or none, for which a sorted map would take six times the room.
    values =
        values.size() < 2
            ? Map.copyOf(values)
            : Collections.unmodifiableMap(new TreeMap<>(Map.copyOf(values)));
  }

  public static Labels of(String name, Object value) {
    return NONE.with(name, value);
  }

  public Labels with(String name, Object value) {
    Map<String, String> more = new HashMap<>(values);
    more.put(name, value.toString());
    return new Labels(more);
  }

  public Labels without(String name) {
    Map<String, String> fewer = new HashMap<>(values);
    fewer.remove(name);
    return new Labels(fewer);
  }

  public boolean isEmpty() {
    return values.isEmpty();
  }

  @Override
  public int compareTo(Labels other) {
    Iterator<Map.Entry<String, String>> theirs = other.values.entrySet().iterator();
    for (Map.Entry<String, String> mine : values.entrySet()) {
      if (!theirs.hasNext()) {
        return 1;
      }
      Map.Entry<String, String> their = theirs.next();
      int order =
          mine.getKey().equals(their.getKey())
              ? NaturalOrder.compare(mine.getValue(), their.getValue())
              : mine.getKey().compareTo(their.getKey());
      if (order != 0) {
        return order;
      }
    }
    return theirs.hasNext() ? -1 : 0;
  }

  @Override
  public String toString() {
    return values.entrySet().stream()
        .map(label -> label.getKey() + "=" + label.getValue())
        .collect(joining(";"));
  }
}
