package dev.ranksum.model.review;

import static java.util.stream.Collectors.toMap;

import dev.ranksum.text.Words;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Which of a change's lines the cases ran.
 *
 * @param files the source files that have changed lines, by name
 * @param removed how many lines of code are gone with none in their place
 * @param otherFiles changed files whose lines are not followed
 * @param cases how many the scenarios have
 * @param launched how many of them ran or failed
 * @param uncounted those that may have run more lines than is known
 */
public record Reach(
    List<Source> files,
    int removed,
    List<String> otherFiles,
    int cases,
    int launched,
    List<Uncounted> uncounted) {
  /** What is known of a changed line. Among several cases, the last of these holds. */
  public enum State {
    /** It is in no program that ran. */
    ABSENT,
    UNKNOWN,
    /** It is a comment or a declaration, or the optimiser has left it no machine code. */
    NO_CODE,
    NOT_RUN,
    RAN;

    public State or(State other) {
      return compareTo(other) >= 0 ? this : other;
    }

    public boolean isMissed() {
      return this == ABSENT || this == NOT_RUN;
    }
  }

  /** With the {@code texts} of the first lines that were missed. */
  public record Source(
      String name, SortedMap<Integer, State> lines, SortedMap<Integer, String> texts) {
    public Source {
      SortedMap<Integer, String> missed = new TreeMap<>(texts);
      Map<Integer, State> states = lines;
      missed.keySet().removeIf(line -> !states.getOrDefault(line, State.RAN).isMissed());
      lines = Collections.unmodifiableSortedMap(new TreeMap<>(lines));
      texts = Collections.unmodifiableSortedMap(missed);
    }

    public List<Integer> linesThatAre(State state) {
      return lines.keySet().stream().filter(line -> lines.get(line) == state).toList();
    }

    private Source and(Source other) {
      SortedMap<Integer, State> both = new TreeMap<>(lines);
      other.lines.forEach((line, state) -> both.merge(line, state, State::or));
      SortedMap<Integer, String> all = new TreeMap<>(texts);
      all.putAll(other.texts);
      return new Source(name, both, all);
    }
  }

  /** Why a case cannot tell whether it ran some lines. */
  public enum Why {
    NO_WORK,
    NO_COUNT,
    NO_DEBUG_INFORMATION,
    EDITED_COPY,
    MERGED,
    UNTRACED_PYTHON,
    OUTSIDE_THE_COUNT,
    UNREADABLE;

    @Override
    public String toString() {
      return Words.of(this);
    }
  }

  public record Uncounted(String caseId, Why why) {}

  public Reach {
    files = files.stream().sorted(Comparator.comparing(Source::name)).toList();
    otherFiles = otherFiles.stream().distinct().sorted().toList();
    uncounted =
        uncounted.stream()
            .sorted(Comparator.comparing(Uncounted::why).thenComparing(Uncounted::caseId))
            .toList();
  }

  public long count(State state) {
    return files.stream()
        .flatMap(file -> file.lines().values().stream())
        .filter(state::equals)
        .count();
  }

  public long linesOfCode() {
    return files.stream().mapToLong(file -> file.lines().size()).sum() - count(State.NO_CODE);
  }

  /** With what other cases ran of the same change. */
  public Reach and(Reach other) {
    return new Reach(
        List.copyOf(
            Stream.concat(files.stream(), other.files.stream())
                .collect(toMap(Source::name, file -> file, Source::and))
                .values()),
        Math.max(removed, other.removed),
        Stream.concat(otherFiles.stream(), other.otherFiles.stream()).toList(),
        Math.max(cases, other.cases),
        launched + other.launched,
        Stream.concat(uncounted.stream(), other.uncounted.stream()).toList());
  }
}
