package dev.ranksum.input.table;

import dev.ranksum.input.Fields;
import dev.ranksum.input.Printed;
import dev.ranksum.input.Source;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Cuts the lines of a printed table into cells. */
public final class PrintedRow {
  private static final Pattern GAP = Pattern.compile("\\s{2,}|\\t");
  private static final Pattern BAR = Pattern.compile("\\|");
  private static final Pattern RULE = Pattern.compile("[*." + Line.FILLERS + "]*+");

  /** A number that cannot be read must fail its row, and not pass for a word. */
  private static final Pattern MEANT_AS_NUMBER = Pattern.compile("[+-]?\\d[\\d.,]*|\\*{3,}");

  private PrintedRow() {}

  /** Between blanks, a word such as "ops/ms" or "60fps" is rather a cell or a name of its own. */
  private static Optional<Quantity> withKnownUnit(String cell) {
    return Quantity.of(cell)
        .filter(found -> found.unit().equals("%") || Unit.find(found.unit()).isPresent());
  }

  public static boolean isNumeric(String cell) {
    String number = withKnownUnit(cell).map(Quantity::number).orElse(cell);
    return Fields.isNumber(number)
        || Printed.isNotFinite(number)
        || MEANT_AS_NUMBER.matcher(number).matches();
  }

  /** A printed table may also be ruled with stars and dots. */
  public static boolean isRule(String line) {
    return RULE.matcher(line).matches();
  }

  public static boolean isComment(String line) {
    return Line.isComment(line);
  }

  /** A row for a note: without its numbers, so that every launch gives the same one. */
  public static String shown(List<String> cells) {
    return Words.quoted(String.join(" ", cells).replaceFirst("(^|\\s+)[-+]?\\d.*", " ...").strip());
  }

  /** For the numbers of a table whose cells the user's separator parts, if there is one. */
  public static DecimalMarks marks(Source source, Optional<Pattern> separator) {
    return new DecimalMarks(
        source, separator.flatMap(Separator::matchedBy).orElse(Separator.BLANKS));
  }

  /** The cells of a line that marks where they end, by the user's separator or by bars. */
  public static Optional<List<String>> separated(String line, Optional<Pattern> separator) {
    String row = (separator.isPresent() ? line : line.replace('\u2502', '|')).strip();
    Optional<Pattern> mark = separator.or(() -> Optional.of(BAR).filter(bar -> row.contains("|")));
    return mark.map(
        pattern -> {
          List<String> cells =
              Separator.matchedBy(pattern)
                  .map(plain -> plain.split(row))
                  .filter(split -> !split.isEmpty())
                  .orElseGet(() -> Stream.of(pattern.split(row, -1)).map(String::strip).toList());
          int from = cells.get(0).isEmpty() ? 1 : 0;
          int to = cells.size() - (cells.get(cells.size() - 1).isEmpty() ? 1 : 0);
          return cells.subList(from, Math.max(from, to));
        });
  }

  /** The parts between tabs or runs of blanks. */
  public static List<String> betweenGaps(String line) {
    return GAP.splitAsStream(line.strip())
        .map(String::strip)
        .filter(cell -> !cell.isEmpty() && !cell.equals(":"))
        .toList();
  }

  /** The words of a row, each number with its unit. */
  public static List<String> words(String line) {
    List<String> words = new ArrayList<>();
    for (String word : Fields.of(line)) {
      int last = words.size() - 1;
      if (last >= 0 && withKnownUnit(words.get(last) + " " + word).isPresent()) {
        words.set(last, words.get(last) + " " + word);
      } else if (!word.equals(":")) {
        words.add(word);
      }
    }
    return words;
  }

  /** The cells of a line that marks where they end, or else its words. */
  public static List<String> cells(String line, Optional<Pattern> separator) {
    return separated(line, separator).orElseGet(() -> words(line));
  }

  /** The ways to read a header. Between single blanks, a unit in brackets stays with its word. */
  public static Stream<List<String>> titles(String header, Optional<Pattern> separator) {
    return separated(header, separator)
        .map(Stream::of)
        .orElseGet(
            () ->
                Stream.of(
                    betweenGaps(header), List.of(header.strip().split("\\s+(?![\\s(\\[])", -1))));
  }

  /**
   * The words of a row, with those of a name joined.
   *
   * @param name the column whose cells may have several words
   */
  public static List<String> withName(List<String> words, int name) {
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
