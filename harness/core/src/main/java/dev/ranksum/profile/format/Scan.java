package dev.ranksum.profile.format;

import dev.ranksum.input.Fields;
import dev.ranksum.input.Lines;
import dev.ranksum.input.Printed;
import dev.ranksum.input.Source;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.profile.Rank;
import dev.ranksum.profile.Series;
import dev.ranksum.profile.Sink;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One pass over a tool's text output: its lines come in, and its values go out. */
public final class Scan {
  public static final Unit ONE = Unit.named("");
  public static final Unit SECONDS = Unit.named(Unit.SECONDS);

  /**
   * What {@code mpirun --tag-output}, {@code -prepend-rank}, {@code srun --label} and Blue Gene's
   * launcher put before each line.
   */
  public static final Pattern RANK_TAG =
      Pattern.compile(
          "\\[(?:[\\w.-]{1,80}+@)?\\d+,\\d+]<std(?:out|err)>: ?|std(?:out|err)\\[\\d+]:? ?|\\[\\d+] | {0,6}\\d+: ");

  public final Sink sink;

  /** Whether the user has said that some of the data is missing on purpose. */
  public final boolean partial;

  private final Lines lines;
  private final Table table;

  private String line = "";
  private boolean hasValues;

  Scan(Lines lines, Table table, Sink sink, boolean partial) {
    this.lines = lines;
    this.table = table;
    this.sink = sink;
    this.partial = partial;
  }

  /** Reads one file. */
  interface Pass {
    void read(Scan scan) throws IOException;
  }

  /** Scans each file of a launch, and sends on the values of all. A file must give some. */
  static void readEach(
      List<Source> sources, Sink sink, boolean partial, String withoutValues, Pass pass)
      throws IOException {
    Table table = new Table();
    for (Source source : sources) {
      try (Lines lines = new Lines(source)) {
        Scan scan = new Scan(lines, table, sink, partial);
        pass.read(scan);
        scan.require(scan.hasValues(), withoutValues);
      }
    }
    table.sendTo(sink);
  }

  /** A line without the rank that a launcher put before it. */
  public static String withoutTag(String line) {
    Matcher tag = RANK_TAG.matcher(line);
    return tag.lookingAt() ? line.substring(tag.end()) : line;
  }

  /** Moves to the next line, and says whether there is one. */
  public boolean next() throws IOException {
    String text = lines.next();
    line = text == null ? "" : withoutTag(text);
    line = Lines.withPlainBlanks(line).strip();
    return text != null;
  }

  /** The current line, without blanks at its ends. */
  public String line() {
    return line;
  }

  public List<String> fields() {
    return Fields.of(line);
  }

  /** The match of a pattern at the start of the current line. */
  public Optional<MatchResult> match(Pattern pattern) {
    Matcher matcher = pattern.matcher(line);
    return matcher.lookingAt() ? Optional.of(matcher) : Optional.empty();
  }

  /** Whether the file ended in the middle of the current line. */
  public boolean isUnterminated() {
    return lines.isUnterminated();
  }

  public Source source() {
    return lines.source();
  }

  public CaseFailure error(String message) {
    return lines.error(message);
  }

  public void require(boolean condition, String otherwise) {
    if (!condition) {
      throw error(otherwise);
    }
  }

  /** Fails because something that a whole file has is not there. */
  public void requireWhole(boolean condition, String missing) {
    if (!condition) {
      throw lines.cutShort(missing);
    }
  }

  /**
   * Fails because the text has a shape that the reader does not know. Only a line in which the file
   * ends is taken to be cut short.
   */
  public void requireKnown(boolean condition, String surprise) {
    if (!condition) {
      requireWhole(!isUnterminated(), surprise);
      throw error(
          surprise
              + ". This layout is unknown to Ranksum, unless other output broke into it. Read it with regex.");
    }
  }

  /** Names a part of the output that is recognised and not read. */
  public void leaveOut(String part) {
    sink.leftOut(part);
  }

  public void requireCellFor(List<String> header, List<String> cells) {
    requireKnown(
        cells.size() == header.size(),
        "the row has " + Words.count(cells.size(), "cell") + " and the header " + header.size());
  }

  public Printed number(String text) {
    return Printed.parse(text, "a value", this::error);
  }

  /** A count that goes into a label, where damage would give a new metric and no error. */
  public String countLabel(String text) {
    requireKnown(Fields.isDigits(text), Words.quoted(text) + " is not a whole number");
    return text;
  }

  public int rank(String text) {
    require(
        Fields.isDigits(text) && text.length() < 8,
        "the rank " + Words.quoted(text) + " is not a number below " + Rank.MOST + ".");
    return Integer.parseInt(text);
  }

  /** The values of one region. */
  public Row row(String region, Labels labels) {
    return new Row(region, labels, Rank.none(), Setup.NONE);
  }

  public Row row(String region) {
    return row(region, Labels.NONE);
  }

  public boolean hasValues() {
    return hasValues;
  }

  /** Whether this or an earlier file of the launch has put a value. */
  public boolean followsValues() {
    return !table.isEmpty();
  }

  /** Records that the file has values, for a reader that sends them straight to the sink. */
  public void markValues() {
    hasValues = true;
  }

  /** Takes the values of one region and rank. */
  public final class Row {
    private final String region;
    private final Labels labels;
    private final Rank rank;
    private final Setup setup;

    private Row(String region, Labels labels, Rank rank, Setup setup) {
      this.setup = setup;
      this.region = region;
      this.labels = labels;
      this.rank = rank;
    }

    public Row rank(Rank owner) {
      return new Row(region, labels, owner, setup);
    }

    /** For values that are repeats only of those with the same parameters. */
    public Row under(Setup parameters) {
      return new Row(region, labels, rank, parameters);
    }

    public Row rank(int number) {
      return rank(Rank.of(number));
    }

    /** For values that the source has reduced over ranks. */
    public Row reduced(Reduce reduce) {
      return rank(Rank.of(reduce));
    }

    public Row with(String label, Object value) {
      return new Row(region, labels.with(label, value), rank, setup);
    }

    /**
     * Puts a measurement. Another for the same measure and rank is a repetition, and the median
     * counts.
     */
    public void put(Measure measure, String text, Unit unit) {
      put(measure, number(text), unit);
    }

    public void put(Measure measure, Printed printed, Unit unit) {
      add(measure, printed.value(unit), resolution(measure, printed, unit), Table.Repeats.MEDIAN);
    }

    /** Adds a part. The parts of one measure and rank are summed. */
    public void add(Measure measure, String text, Unit unit) {
      Printed printed = number(text);
      add(measure, printed.value(unit), resolution(measure, printed, unit));
    }

    public void add(Measure measure, double value, double resolution) {
      add(measure, value, resolution, Table.Repeats.SUM);
    }

    /** A value that listings show, and that is never judged. */
    public void detail(String measure, String text, Unit unit) {
      if (sink.wantsDetail()) {
        put(Measure.cost(measure, unit.base()), text, unit);
      }
    }

    public void unknown(Measure measure) {
      add(measure, Double.NaN, 0);
    }

    private void add(Measure measure, double value, double resolution, Table.Repeats repeats) {
      hasValues = true;
      table.add(new Series(region, labels, measure), setup, rank, value, resolution, repeats);
    }

    /** A count that is printed in full is exact. */
    private double resolution(Measure measure, Printed printed, Unit unit) {
      return measure.kind() == Kind.EXACT && printed.number().scale() == 0
          ? 0
          : printed.resolution(unit);
    }
  }
}
