package dev.ranksum.explain.review;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.text.FileName;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the sentences about different cases that are the same but for each case's own name. */
public final class SameWords {

  private static final Pattern NUMBER =
      Pattern.compile(
          "(?<![\\p{L}\\p{N}_.])[-+]?\\d[\\d.,]*+(?:e[-+]?\\d++)?(?: (?:[num]?s|[kKMGT]?i?B)\\b| metrics?\\b)?");

  /** The cases that share a build which failed point to the one that has its log. */
  private static final Pattern LOG_ELSEWHERE =
      Pattern.compile(" \\(its log is with .*\\)\\z", Pattern.DOTALL);

  private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\p{N}_]+");
  private static final char BLANK = '\0';
  private static final int MOST_DOUBTFUL_NAMES = 5;
  private static final int MOST_TOLD_APART = 2;
  private static final int MOST_NAMED = 3;

  private record Line(String id, String sentence) {}

  private SameWords() {}

  /**
   * Tells once each sentence that many cases have in the form "ID: sentence". Figures only tell
   * sentences apart in cases that failed. Other lines stay as they are.
   */
  public static List<String> once(List<String> lines, RunResult run) {
    Set<String> ids = run.cases().stream().map(CaseResult::id).collect(toSet());
    Set<String> crashed =
        run.cases().stream()
            .filter(result -> result.verdict() == Verdict.FAILED && result.metrics().isEmpty())
            .map(CaseResult::id)
            .collect(toSet());
    List<String> told = new ArrayList<>();
    for (List<Line> group :
        groups(
            lines.stream().map(line -> split(line, ids)).toList(),
            Line::id,
            line ->
                line.id.isEmpty() || crashed.contains(line.id)
                    ? withoutPointer(line.sentence)
                    : withoutFigures(line.sentence))) {
      List<String> cases = group.stream().map(Line::id).distinct().toList();
      if (cases.size() > MOST_TOLD_APART) {
        String first = whole(group.get(0));
        told.add(
            first
                + (first.matches("(?s).*[.?!]") ? " L" : "; l")
                + "ikewise in "
                + moreCases(cases.subList(1, cases.size()), ""));
      } else {
        group.forEach(line -> told.add(whole(line)));
      }
    }
    return told;
  }

  /** Such as "197 more cases: a, b, c and 194 more". */
  static String moreCases(List<String> ids, String figures) {
    return Words.count(ids.size(), "more case") + figures + ": " + Words.some(ids, MOST_NAMED);
  }

  /** The name of a test may hold a colon. */
  private static Line split(String line, Set<String> ids) {
    for (int at = line.indexOf(": "); at >= 0; at = line.indexOf(": ", at + 1)) {
      if (ids.contains(line.substring(0, at))) {
        return new Line(line.substring(0, at), line.substring(at + 2));
      }
    }
    return new Line("", line);
  }

  private static String whole(Line line) {
    return line.id.isEmpty() ? line.sentence : line.id + ": " + line.sentence;
  }

  static String withoutFigures(String text) {
    return NUMBER.matcher(text).replaceAll("#");
  }

  static String withoutPointer(String message) {
    return LOG_ELSEWHERE.matcher(message).replaceFirst("");
  }

  /**
   * A word of a case's name may be in its text by chance, as the 1 of "exit code 1". So each text
   * is read with and without each such word, and takes the reading that most others have too.
   */
  static <T> Collection<List<T>> groups(
      List<T> items, Function<T, String> id, Function<T, String> text) {
    List<Set<String>> readings =
        items.stream().map(item -> readings(text.apply(item), id.apply(item))).toList();
    Map<String, Long> votes =
        readings.stream()
            .flatMap(Set::stream)
            .collect(groupingBy(one -> one, Collectors.counting()));
    Map<String, List<T>> groups = new LinkedHashMap<>();
    for (int i = 0; i < items.size(); i++) {
      String reading =
          Collections.max(
              readings.get(i),
              Comparator.comparing((String one) -> votes.getOrDefault(one, 0L))
                  .thenComparing(Comparator.naturalOrder()));
      groups.computeIfAbsent(reading, unused -> new ArrayList<>()).add(items.get(i));
    }
    return groups.values();
  }

  private static Set<String> readings(String text, String id) {
    List<String> names = namesIn(id);
    List<String> readings = List.of("");
    int doubts = 0;
    int copied = 0;
    for (int at = 0; at < text.length(); at++) {
      int length = nameAt(text, at, names);
      if (length > 0) {
        String before = text.substring(copied, at);
        List<String> choices =
            doubts++ < MOST_DOUBTFUL_NAMES
                ? List.of(before + BLANK, text.substring(copied, at + length))
                : List.of(before + BLANK);
        readings = readings.stream().flatMap(start -> choices.stream().map(start::concat)).toList();
        copied = at + length;
        at = copied - 1;
      }
    }
    String rest = text.substring(copied);
    return Stream.concat(Stream.of(text), readings.stream().map(start -> start + rest))
        .collect(toSet());
  }

  /** The id, its file's name, its test's name, and the words of its values; the longest first. */
  private static List<String> namesIn(String id) {
    if (id.isEmpty()) {
      return List.of();
    }

    return Stream.of(
            Stream.of(id, FileName.of(id), CaseId.testOf(id).orElse(id)),
            Stream.of(id.split("[\\[,]\\w+=|]\\z", -1)),
            SEPARATORS.splitAsStream(id.replaceAll("([\\[,])\\w+=", "$1")))
        .flatMap(names -> names)
        .filter(name -> !name.isEmpty())
        .distinct()
        .sorted(Comparator.comparingInt(name -> -name.length()))
        .toList();
  }

  /** The length of the name that stands there as a word of its own; 0 if none does. */
  private static int nameAt(String text, int at, List<String> names) {
    if (isLetter(text, at - 1)) {
      return 0;
    }
    for (String name : names) {
      if (text.startsWith(name, at) && !isLetter(text, at + name.length())) {
        return name.length();
      }
    }
    return 0;
  }

  private static boolean isLetter(String text, int at) {
    return at >= 0 && at < text.length() && Character.isLetterOrDigit(text.charAt(at));
  }
}
