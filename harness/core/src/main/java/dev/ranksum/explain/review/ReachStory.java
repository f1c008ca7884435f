package dev.ranksum.explain.review;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.ranksum.model.review.Reach;
import dev.ranksum.model.review.Reach.State;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The words for what the cases ran of a change. */
public record ReachStory(Reach reach) {
  private static final int MOST_RANGES = 10;
  private static final int MOST_NAMES = 3;

  /**
   * The lines of one file that are in one state.
   *
   * @param place the file with the numbers of the lines
   * @param texts those of the first lines, by number
   */
  public record Item(
      String word, boolean isMissed, String place, SortedMap<Integer, String> texts) {}

  public String headline() {
    long all = reach.linesOfCode();
    long unknown = reach.count(State.UNKNOWN);
    long ran = reach.count(State.RAN);
    String lines = Words.count(all, "changed line") + " of code";
    if (all == 0) {
      return reach.removed() > 0
          ? "The change only removes " + removed() + ", so it has none to run."
          : "The change has no line to run. It edits comments, declarations, or lines without machine code.";
    }
    if (reach.launched() == 0) {
      return "No case was launched, so none ran the " + lines + ".";
    }
    if (unknown == all) {
      return "It is unknown whether the cases ran the " + lines + ".";
    }
    if (ran == all) {
      return "The cases ran " + (all == 1 ? "the " : "all ") + lines + ".";
    }
    return String.format(Locale.ROOT, "The cases ran %,d of the %s.", ran, lines)
        + (unknown == 0 ? "" : String.format(Locale.ROOT, " For %,d, it is unknown.", unknown));
  }

  /** Whether every changed line of code has run. */
  public boolean isWhole() {
    return reach.count(State.RAN) == reach.linesOfCode();
  }

  /** The lines that are not known to have run, unless the headline says the same of them all. */
  public List<Item> items() {
    if (reach.launched() == 0 || reach.count(State.UNKNOWN) == reach.linesOfCode()) {
      return List.of();
    }
    return Stream.of(State.NOT_RUN, State.ABSENT, State.UNKNOWN)
        .flatMap(
            state ->
                reach.files().stream()
                    .filter(file -> file.lines().containsValue(state))
                    .map(file -> item(file, state)))
        .toList();
  }

  private static Item item(Reach.Source file, State state) {
    SortedMap<Integer, String> texts = new TreeMap<>(file.texts());
    texts.keySet().removeIf(line -> file.lines().get(line) != state);
    List<String> ranges = ranges(file.lines(), state);
    return new Item(
        switch (state) {
          case NOT_RUN -> "not run";
          case ABSENT -> file.name().endsWith(".py") ? "not loaded" : "not built";
          default -> "unknown";
        },
        state.isMissed(),
        file.name()
            + ":"
            + String.join(", ", ranges.subList(0, Math.min(ranges.size(), MOST_RANGES)))
            + (ranges.size() > MOST_RANGES
                ? " and others, " + Words.count(file.linesThatAre(state).size(), "line") + " in all"
                : ""),
        texts);
  }

  /** A range goes on over changed lines that have no code. */
  private static List<String> ranges(SortedMap<Integer, State> lines, State state) {
    List<String> ranges = new ArrayList<>();
    int first = 0;
    int previous = 0;
    for (Map.Entry<Integer, State> line : lines.entrySet()) {
      int number = line.getKey();
      if (number != previous + 1
          || (line.getValue() != state && line.getValue() != State.NO_CODE)) {
        first = 0;
      }
      previous = number;
      if (line.getValue() == state && first == 0) {
        first = number;
        ranges.add(Integer.toString(number));
      } else if (line.getValue() == state) {
        ranges.set(ranges.size() - 1, first + "-" + number);
      }
    }
    return ranges;
  }

  /** What a reader must know to believe the figures. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (!isWhole() && reach.launched() > 0) {
      if (items().stream().anyMatch(item -> item.word().equals("not built"))) {
        notes.add(
            "What is not built is in no program that ran, as behind an #if, in an unused template, or in a function that the compiler dropped.");
      }
      reach.uncounted().stream()
          .collect(
              groupingBy(
                  Reach.Uncounted::why, TreeMap::new, mapping(Reach.Uncounted::caseId, toList())))
          .forEach((why, cases) -> notes.add(doubt(why, cases)));
      if (reach.launched() < reach.cases()) {
        notes.add(
            String.format(
                Locale.ROOT,
                "Only %,d of the %s ran.",
                reach.launched(),
                Words.count(reach.cases(), "case")));
      }
    }
    if (reach.removed() > 0 && reach.linesOfCode() > 0) {
      notes.add("The change also removes " + removed() + ".");
    }
    if (!reach.otherFiles().isEmpty()) {
      notes.add(
          "The lines of other changed files are not followed: "
              + Words.some(reach.otherFiles(), MOST_NAMES)
              + ".");
    }
    return notes;
  }

  private String removed() {
    return Words.count(reach.removed(), "line") + " of code";
  }

  private static String doubt(Reach.Why why, List<String> cases) {
    return "Not all is known of what "
        + Words.some(cases, MOST_NAMES)
        + " ran: "
        + switch (why) {
          case NO_WORK -> "that needs \"format: work\".";
          case NO_COUNT -> "the count of work failed, or found nothing to count.";
          case NO_DEBUG_INFORMATION -> "that needs the project's code to be built with -g.";
          case EDITED_COPY -> "the build uses an edited copy of a changed file.";
          case MERGED ->
              "the compiler merged identical functions. GCC's -fno-ipa-icf keeps them apart.";
          case UNTRACED_PYTHON -> "the lines of Python could not be traced.";
          case OUTSIDE_THE_COUNT ->
              "no work is counted inside MPI, on a GPU, or in pytest's hooks.";
          case UNREADABLE -> "a program's line table could not be read with readelf.";
        };
  }
}
