package dev.ranksum.profile.format.generic;

import dev.ranksum.input.Fields;
import dev.ranksum.input.Lines;
import dev.ranksum.input.Source;
import dev.ranksum.input.table.PrintedRow;
import dev.ranksum.input.table.Quantity;
import dev.ranksum.model.metric.Unit;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Proposes collectors for the numbers in a file of no known format. */
public final class Suggestions {
  private static final int MOST_TABLES = 3;
  private static final int MOST_VALUES = 8;
  private static final int LONGEST_LINE = 300;

  /** A program states its problem at the start of its output, and its summary at the end. */
  private static final int LINES_AT_EACH_END = 10_000;

  private static final Pattern NAMES_A_TIME =
      Pattern.compile("(?i)\\b(elapsed|wall\\w*|runtime|took)\\b|\\w time\\b");

  /** Lines with ever new words would otherwise fill the memory. */
  private static final int MOST_KINDS = 2_000;

  private static final Pattern NAMED_NUMBER =
      Pattern.compile(
          "(\\p{L}[\\p{L}_ /.-]{0,60}?)\\s*(?:[(\\[]([^()\\[\\]\\d]{1,12})[)\\]])?\\s*([=:]|\\s)\\s*([+-]?\\d\\S*?)[,;]?(?=\\s|$)(?: +(?=[(\\[]?([\\p{L}/%]+)[)\\]]?[,.;]?(?:\\s|$)))?");

  private final Map<String, Seen> tables = new LinkedHashMap<>();
  private final Map<String, Seen> values = new LinkedHashMap<>();
  private String heading = "";
  private List<String> firstRow = List.of();
  private int rows;

  /** What a number may be, the most telling first. Whole numbers mostly repeat the input. */
  private enum Guess {
    TIMING,
    ANSWER,
    PARAMETER
  }

  /** A collector's keys, and how often the file has what they describe. */
  private record Seen(String keys, Guess guess, int times) {
    Seen again(Seen other) {
      return new Seen(keys, guess, times + other.times);
    }
  }

  private Suggestions() {}

  /** Entries for {@code collect}, as YAML; none if the file has no numbers that could be named. */
  public static List<String> of(Source source) throws IOException {
    Suggestions found = new Suggestions();
    Deque<String> tail = new ArrayDeque<>();
    try (Lines lines = new Lines(source)) {
      for (String line = lines.next(); line != null; line = lines.next()) {
        if (line.indexOf('\0') >= 0) {
          return List.of();
        }
        String kept = line.length() > LONGEST_LINE ? "" : line;
        if (lines.number() <= LINES_AT_EACH_END) {
          found.see(kept);
        } else {
          tail.add(kept);
          if (tail.size() > LINES_AT_EACH_END) {
            tail.remove();
          }
        }
      }
    }
    tail.forEach(found::see);
    found.see("");
    Set<String> regions = new HashSet<>();
    return Stream.concat(
            found.tables.values().stream()
                .limit(MOST_TABLES)
                .map(table -> "- {" + table.keys + (table.times > 1 ? ", numbered: true}" : "}")),
            found.values.values().stream()
                .sorted(Comparator.comparing(Seen::guess))
                .filter(
                    value -> regions.add(value.keys.replaceFirst(".*, region: ('[^']*').*", "$1")))
                .limit(MOST_VALUES)
                .map(value -> "- {" + value.keys + (value.times > 1 ? ", matches: last}" : "}")))
        .toList();
  }

  private void see(String line) {
    if (!line.isBlank() && PrintedRow.isRule(line)) {
      return;
    }
    List<String> words = PrintedRow.cells(line, Optional.empty());
    boolean hasNumber = words.stream().anyMatch(PrintedRow::isNumeric);
    if (hasNumber && !heading.isEmpty()) {
      List<String> cells = PrintedRow.withName(words, 0);
      if (cells.size() > 1
          && cells.stream().skip(1).allMatch(PrintedRow::isNumeric)
          && !line.contains("=")
          && (rows == 0
              || (cells.size() == firstRow.size()
                  && PrintedRow.isNumeric(cells.get(0)) == PrintedRow.isNumeric(firstRow.get(0))))
          && titles(cells.size()).isPresent()) {
        firstRow = rows++ == 0 ? cells : firstRow;
        return;
      }
    }
    if (rows > 0) {
      addTable(line);
    }
    rows = 0;
    heading = hasNumber ? "" : line.strip();
    if (hasNumber) {
      NAMED_NUMBER.matcher(line).results().forEach(match -> addValue(line, match));
    }
  }

  private Optional<List<String>> titles(int count) {
    return PrintedRow.titles(heading.replaceFirst("^#+", ""), Optional.empty())
        .filter(titles -> titles.size() == count)
        .findFirst();
  }

  private void addTable(String next) {
    String first = titles(firstRow.size()).orElseThrow().get(0);
    String keys = "format: table, start: " + quoted("^\\s*" + literal(heading));
    if (!next.isBlank()) {
      keys += ", end: " + quoted("^\\s*" + literal(next.strip().replaceFirst("(?<=\\D)\\d.*", "")));
    }
    if (PrintedRow.isNumeric(firstRow.get(0)) && !first.equalsIgnoreCase("rank")) {
      keys += ", labels: [" + quoted(first) + "]";
    }
    if (tables.size() < MOST_KINDS) {
      tables.merge(heading, new Seen(keys, Guess.TIMING, 1), Seen::again);
    }
  }

  private void addValue(String line, MatchResult match) {
    String name = match.group(1).strip();
    Quantity number = Quantity.orPlain(match.group(4));
    Optional<String> unit =
        Stream.of(number.unit(), match.group(2), match.group(5))
            .filter(
                text -> text != null && (Unit.find(text).isPresent() || Unit.named(text).isRate()))
            .findFirst();
    boolean assigned = !match.group(3).isBlank();
    if (!Fields.isNumber(number.number()) || (!assigned && unit.isEmpty())) {
      return;
    }
    boolean isTiming =
        (NAMES_A_TIME.matcher(name).find()
                && !name.matches("(?i).*(simul|final|end|start|physical).*"))
            || unit.map(Unit::named)
                .filter(is -> is.base().equals(Unit.SECONDS) || is.isRate())
                .isPresent();
    String pattern =
        (line.substring(0, match.start()).isBlank() ? "^\\s*" : "\\b")
            + literal(line.substring(match.start(), match.start(4)).strip())
            + "\\s*(?<value>"
            + (number.unit().isEmpty() ? "[^\\s,;]+)" : "\\S+?)" + literal(number.unit()));
    String keys =
        "format: regex, pattern: "
            + quoted(pattern)
            + ", region: "
            + quoted(name)
            + unit.or(() -> Optional.ofNullable(match.group(2)).filter(unused -> isTiming))
                .map(text -> ", unit: " + quoted(text))
                .orElse("")
            + (isTiming ? "" : ", kind: result");
    if (values.size() < MOST_KINDS || values.containsKey(pattern)) {
      Guess result = number.number().matches("[+-]?\\d+") ? Guess.PARAMETER : Guess.ANSWER;
      values.merge(pattern, new Seen(keys, isTiming ? Guess.TIMING : result, 1), Seen::again);
    }
  }

  private static String literal(String text) {
    return text.strip()
        .replaceAll("[\\\\.\\[\\]{}()*+?^$|]", "\\\\$0")
        .replaceAll("\\s+", "\\\\s+");
  }

  private static String quoted(String text) {
    return "'" + text.replace("'", "''") + "'";
  }
}
