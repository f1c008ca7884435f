package dev.ranksum.input.table;

import dev.ranksum.input.CsvLine;
import dev.ranksum.input.Fields;
import dev.ranksum.input.Printed;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What stands between the cells of a row. Of two that fit a row, the earlier is the likelier. */
enum Separator {
  SEMICOLON(';'),
  BAR('|'),
  TAB('\t'),
  COMMA(','),
  BLANKS(' ');

  private static final Pattern WORD = Pattern.compile("\"([^\"]*+)\"|\\S++");

  private final char mark;

  Separator(char mark) {
    this.mark = mark;
  }

  /** Those that make a row with a number of this line. */
  static List<Separator> fitting(String line) {
    return Arrays.stream(values()).filter(separator -> separator.fits(line)).toList();
  }

  /** The one that a pattern stands for, if it is no more than that mark. */
  static Optional<Separator> matchedBy(Pattern pattern) {
    String text = pattern.pattern().replace("\\t", "\t").replace("\\|", "|");
    return Arrays.stream(values())
        .filter(one -> one != BLANKS && text.equals(String.valueOf(one.mark)))
        .findFirst();
  }

  boolean occursIn(String line) {
    return line.indexOf(mark) >= 0;
  }

  /** The cells without padding and quotes; none if a quote is left open. */
  List<String> split(String line) {
    if (line.indexOf('"') >= 0) {
      return this == BLANKS
          ? words(line)
          : CsvLine.cells(line, mark).map(Separator::stripped).orElse(List.of());
    }
    return this == BLANKS ? Fields.of(line) : stripped(List.of(line.split("\\" + mark, -1)));
  }

  private boolean fits(String line) {
    if (this != BLANKS && !occursIn(line)) {
      return false;
    }
    List<String> cells = split(line);
    // Tabs also pad other separators, and commas also mark decimals.
    if ((this == TAB || this == COMMA) && cells.stream().anyMatch(Separator::holdsSeveral)) {
      return false;
    }
    // Among words, "inf" is rather the name of a norm.
    Stream<String> numbers = cells.stream().filter(Cell::isNumber);
    return cells.stream().anyMatch(Cell::isWord)
        ? numbers.anyMatch(cell -> !Printed.isNotFinite(cell))
        : numbers.findAny().isPresent();
  }

  private static boolean holdsSeveral(String cell) {
    return Cell.isWord(cell)
        && Fields.of(cell.replaceFirst(",$", "")).stream().allMatch(Cell::isNumber);
  }

  private static List<String> stripped(List<String> cells) {
    return cells.stream().map(String::strip).toList();
  }

  private static List<String> words(String line) {
    return WORD.matcher(line).results().map(Separator::unquoted).toList();
  }

  private static String unquoted(MatchResult word) {
    return word.group(1) == null ? word.group() : word.group(1).strip();
  }
}
