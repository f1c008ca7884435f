package dev.ranksum.input.table;

import dev.ranksum.input.Fields;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the names of the columns in the lines above the first row. */
final class Header {
  private static final Pattern UNIT = Pattern.compile("\\(.*\\)|\\[.*]|-|");
  private static final Pattern WIDE_GAP = Pattern.compile("\\s{2,}+|\t");

  private Header() {}

  /**
   * The names, or none. A header stands right above the rows, though units and comments may lie
   * between.
   *
   * @param above the nearest first
   */
  static List<String> find(List<Line> above, Separator separator, int width) {
    List<String> inComment = List.of();
    for (Line line : above) {
      List<String> names = namesIn(line, separator, width);
      if (line.isComment()) {
        inComment = inComment.isEmpty() && !areUnits(names) ? names : inComment;
      } else if (names.isEmpty()) {
        break;
      } else if (!areUnits(names)) {
        return names;
      }
    }
    return inComment;
  }

  /** Empty unless the line has a word for each of this many columns, and no number. */
  static List<String> namesIn(Line line, Separator separator, int width) {
    return readings(line, separator)
        .filter(names -> names.size() == width && !isTitle(names))
        .filter(names -> names.stream().allMatch(Header::mayBeName))
        .findFirst()
        .orElse(List.of());
  }

  private static Stream<List<String>> readings(Line line, Separator separator) {
    String text = line.content();
    List<String> cells = separator.split(text);
    if (separator != Separator.BLANKS) {
      return Stream.of(cells, Fields.of(separator == Separator.TAB ? text : ""));
    }
    return Stream.of(withUnits(cells), List.of(WIDE_GAP.split(text.strip(), -1)), cells);
  }

  private static List<String> withUnits(List<String> words) {
    List<String> names = new ArrayList<>();
    for (String word : words) {
      boolean follows = !names.isEmpty() && word.length() > 1 && UNIT.matcher(word).matches();
      names.add(follows ? names.remove(names.size() - 1) + " " + word : word);
    }
    return names;
  }

  /** A spreadsheet pads a title with empty cells. */
  private static boolean isTitle(List<String> cells) {
    return cells.size() > 1 && cells.stream().skip(1).allMatch(String::isEmpty);
  }

  private static boolean areUnits(List<String> names) {
    return names.stream().allMatch(UNIT.asMatchPredicate());
  }

  static boolean mayBeName(String cell) {
    return !Cell.isNumber(cell) || cell.chars().allMatch(Character::isLetter);
  }
}
