package dev.ranksum.profile.format.generic;

import dev.ranksum.input.Fields;
import dev.ranksum.input.Printed;
import dev.ranksum.model.metric.Unit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts the lines of a printed table into cells. */
final class Cells {
  private static final Pattern GAP = Pattern.compile("\\s{2,}|\\t");
  private static final Pattern BAR = Pattern.compile("[|\u2502]");
  private static final Pattern RULE = Pattern.compile("[-=_+|:#*~.\\s\u2500-\u257f]*");
  private static final Pattern NUMBER_AND_UNIT =
      Pattern.compile("([+-]?[\\d.,]*\\d(?:[eEdD][+-]?\\d+)?)\\s*(%|\\p{L}[\\p{L}/]*)");

  /** A number that cannot be read must fail its row, and not pass for a word. */
  private static final Pattern MEANT_AS_NUMBER = Pattern.compile("[+-]?\\d[\\d.,]*|\\*{3,}");

  private Cells() {}

  /** A cell's number, and the unit that follows it, which may be empty. */
  static Quantity quantity(String cell) {
    Matcher parts = NUMBER_AND_UNIT.matcher(cell);
    return parts.matches() && (parts.group(2).equals("%") || Unit.find(parts.group(2)).isPresent())
        ? new Quantity(parts.group(1), parts.group(2))
        : new Quantity(cell, "");
  }

  static boolean isNumeric(String cell) {
    String number = quantity(cell).number();
    return Fields.isNumber(number)
        || Printed.isNotFinite(number)
        || MEANT_AS_NUMBER.matcher(number).matches();
  }

  static boolean isRule(String line) {
    return RULE.matcher(line).matches();
  }

  /** The cells of a line that marks where they end, by the user's separator or by bars. */
  static Optional<List<String>> separated(String line, Optional<Pattern> separator) {
    Optional<Pattern> mark =
        separator.or(() -> Optional.of(BAR).filter(bar -> bar.matcher(line).find()));
    return mark.map(
        pattern -> {
          List<String> cells =
              Arrays.stream(pattern.split(line.strip(), -1)).map(String::strip).toList();
          int from = cells.get(0).isEmpty() ? 1 : 0;
          int to = cells.size() - (cells.get(cells.size() - 1).isEmpty() ? 1 : 0);
          return cells.subList(from, Math.max(from, to));
        });
  }

  /** The parts between tabs or runs of blanks. */
  static List<String> betweenGaps(String line) {
    return GAP.splitAsStream(line.strip())
        .map(String::strip)
        .filter(cell -> !cell.isEmpty() && !cell.equals(":"))
        .toList();
  }

  /** The words of a row, each number with its unit. */
  static List<String> words(String line) {
    List<String> words = new ArrayList<>();
    for (String word : Fields.of(line)) {
      int last = words.size() - 1;
      if (last >= 0 && !quantity(words.get(last) + " " + word).unit().isEmpty()) {
        words.set(last, words.get(last) + " " + word);
      } else if (!word.equals(":")) {
        words.add(word);
      }
    }
    return words;
  }

  /** The words of a header, each with the unit in brackets that follows it. */
  static List<String> titles(String line) {
    return List.of(line.strip().split("\\s+(?![\\s(\\[])", -1));
  }

  /**
   * The words of a row, with those of a name joined.
   *
   * @param name the column whose cells may have several words
   */
  static List<String> withName(List<String> words, int name) {
    if (name < 0 || name >= words.size()) {
      return words;
    }
    int end = name + 1;
    while (end < words.size() && !isNumeric(words.get(end))) {
      end++;
    }
    List<String> cells = new ArrayList<>(words.subList(0, name));
    cells.add(String.join(" ", words.subList(name, end)));
    cells.addAll(words.subList(end, words.size()));
    return cells;
  }
}
