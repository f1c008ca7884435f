package dev.ranksum.profile.format.generic;

import static java.util.Objects.requireNonNull;

import dev.ranksum.input.LineSearch;
import dev.ranksum.input.Lines;
import dev.ranksum.input.Source;
import dev.ranksum.input.table.Cell;
import dev.ranksum.input.table.DecimalMarks;
import dev.ranksum.input.table.PrintedRow;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Format;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.format.Runs;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.Table;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table that a program prints among other output, between a start and an end pattern. */
public final class TableFormat implements Format {
  /** In lower case, {@code total} is the region of the whole run. */
  private static final Pattern TOTAL = Pattern.compile("(?!total\\b)(?i:(?:sub|grand )?totals?):?");

  private static final int MOST_HEADINGS = 20;

  @Override
  public String name() {
    return "table";
  }

  @Override
  public List<String> keys() {
    return Stream.of(
            List.of("start", "end", "rows", "skip", "numbered", "totals", Context.KEY),
            Columns.KEYS,
            List.of("optional", "ungated"),
            Meaning.KEYS)
        .flatMap(List::stream)
        .toList();
  }

  /** A collector's settings. */
  private record Layout(
      Pattern start,
      Optional<Pattern> end,
      Optional<Pattern> rows,
      List<Pattern> skip,
      List<Pattern> context,
      boolean numbered,
      boolean totals,
      Columns.Wanted columns,
      Meaning meaning) {}

  @Override
  public Reader configure(Settings settings) {
    Pattern start = settings.pattern("start", settings.required("start", "'^Timer +Calls'"));
    if (settings.texts("columns").equals(List.of("-"))) {
      return new EndMarks(start, settings.pattern("end", settings.required("end", "'^finished'")));
    }
    List<Pattern> context = new ArrayList<>(Context.patterns(settings));
    context.add(start);
    Layout layout =
        new Layout(
            start,
            settings.text("end").map(text -> settings.pattern("end", text)),
            settings.text("rows").map(text -> settings.pattern("rows", text)),
            settings.patterns("skip").stream().map(text -> settings.pattern("skip", text)).toList(),
            context,
            settings.flag("numbered").orElse(false),
            settings.flag("totals").orElse(false),
            Columns.Wanted.of(settings),
            new Meaning(settings, true));
    boolean optional = settings.flag("optional").orElse(false);
    return (sources, sink) -> {
      Table table = new Table();
      Runs runs = new Runs();
      for (Source source : sources) {
        try (Lines lines = new Lines(source)) {
          if (!new Pass(layout, lines, runs, table, sink).read() && !optional) {
            throw source.error(
                "no line matches the table's start "
                    + Words.quoted(start.pattern())
                    + ". Standard error is not read, unless the command has 2>&1.");
          }
        }
      }
      table.sendTo(sink);
    };
  }

  /** The reading of one file. */
  private static final class Pass {
    private final Layout layout;
    private final Lines lines;
    private final Runs runs;
    private final Table table;
    private final Sink sink;
    private final Context context;
    private final DecimalMarks marks;
    private final Map<Pattern, LineSearch> searches = new HashMap<>();
    private final List<String> headings = new ArrayList<>();
    private @Nullable Columns columns;
    private Labels labels = Labels.NONE;
    private Meaning.Use use = Meaning.Use.VALUE;
    private boolean tagged;
    private boolean endedByBlank;

    /** Whether the first row of the open table starts as a comment does, as all its rows may. */
    private boolean marked;

    /** The line on which the open table starts; 0 between tables. */
    private long startedAt;

    Pass(Layout layout, Lines lines, Runs runs, Table table, Sink sink) {
      this.layout = layout;
      this.lines = lines;
      this.runs = runs;
      this.table = table;
      this.sink = sink;
      context = new Context(layout.context);
      marks = PrintedRow.marks(lines.source(), layout.columns.separator());
    }

    /** Says whether the file has a table. */
    boolean read() throws IOException {
      boolean any = false;
      for (String padded = lines.nextPlain(); padded != null; padded = lines.nextPlain()) {
        // Fortran pads its lines, which nobody sees who writes a pattern.
        String line = padded.stripTrailing();
        String bare = Scan.withoutTag(line);
        // In a table whose start has no tag, "0: " is a cell.
        String row = tagged ? bare : line;
        if (startedAt > 0 && isEnd(row)) {
          close();
          endedByBlank = layout.end.isEmpty();
          if (layout.end.filter(end -> end.pattern().equals(layout.start.pattern())).isPresent()) {
            continue;
          }
        }
        if (endedByBlank && !PrintedRow.isRule(row)) {
          endedByBlank = false;
          if (requireNonNull(columns).fits(row)) {
            sink.note(
                "the table ends at a blank line, so "
                    + PrintedRow.shown(PrintedRow.words(row))
                    + " and what follows it are left out. To read on, set \"end\".");
          }
        }
        context.see(line, lines);
        if (!bare.equals(line)) {
          context.see(bare, lines);
        }
        boolean isRule = startedAt > 0 && PrintedRow.isRule(row);
        if (!isRule && (has(layout.start, line) || has(layout.start, bare))) {
          requireEnded("the next one starts");
          open(bare, !bare.equals(line));
          any = true;
        } else if (startedAt > 0 && !isRule) {
          take(row);
        }
      }
      requireEnded("the file ends");
      marks.requireClear().ifPresent(sink::note);
      return any;
    }

    private boolean has(Pattern pattern, String line) {
      return searches.computeIfAbsent(pattern, LineSearch::new).search(line, lines, match -> {});
    }

    /** The rule under a header often looks like the one that ends the table. */
    private boolean isEnd(String line) {
      return (columns != null || !PrintedRow.isRule(line))
          && layout.end.map(end -> has(end, line)).orElse(line.isBlank());
    }

    private void open(String line, boolean hasTag) {
      startedAt = lines.number();
      tagged = hasTag;
      columns = null;
      headings.clear();
      headings.add(line);
      labels = layout.numbered ? runs.next(context.labels()) : Labels.NONE;
      // Tables are numbered, which does not help where a row comes twice in the only one.
      use = layout.numbered || table.isEmpty() ? Meaning.Use.VALUE : Meaning.Use.NUMBERABLE;
    }

    private void close() {
      if (columns == null) {
        throw lines.source().error(startedAt, "the table that starts here has no row.");
      }
      startedAt = 0;
    }

    private void requireEnded(String event) {
      if (startedAt > 0 && layout.end.isPresent()) {
        throw lines.error(
            "the table of line "
                + startedAt
                + " has not reached its end "
                + Words.quoted(layout.end.get().pattern())
                + " when "
                + event
                + ". Did the program end normally?");
      }
      if (startedAt > 0) {
        close();
      }
    }

    private void take(String line) {
      if (layout.skip.stream().anyMatch(skip -> has(skip, line))) {
        return;
      }
      List<String> words = PrintedRow.cells(line, layout.columns.separator());
      boolean hasNumber = words.stream().anyMatch(PrintedRow::isNumeric);
      if (columns != null && !layout.totals && isTotal(words)) {
        sink.leftOut("the line " + PrintedRow.shown(words) + ", which totals: true would read");
      } else if (isComment(line)) {
        sink.leftOut("the comment " + PrintedRow.shown(words));
      } else if (layout.rows.map(rows -> has(rows, line)).orElse(hasNumber || columns != null)) {
        addRow(line);
      } else if (hasNumber && PrintedRow.isNumeric(words.get(words.size() - 1))) {
        sink.leftOut("the line " + PrintedRow.shown(words));
      } else if (columns == null && !hasNumber) {
        if (words.size() > 1 && Cell.isMissing(words.get(words.size() - 1))) {
          sink.leftOut("the line " + PrintedRow.shown(words));
        }
        headings.add(line);
        if (headings.size() > MOST_HEADINGS) {
          close();
        }
      }
    }

    private boolean isComment(String line) {
      return columns != null
          && !marked
          && layout.rows.isEmpty()
          && PrintedRow.isComment(line)
          && !columns.fits(line);
    }

    /** A sum would count the time of the other rows twice. */
    private static boolean isTotal(List<String> words) {
      return !words.isEmpty() && TOTAL.matcher(PrintedRow.withName(words, 0).get(0)).matches();
    }

    private void addRow(String line) {
      if (columns == null) {
        columns = Columns.of(layout.columns, headings, line, lines::error);
        marked = PrintedRow.isComment(line);
      }
      if (lines.isUnterminated() && columns.readsLastCell()) {
        throw lines.error(
            "the file ends within a row, so its last cell may be cut short. End the row with a line break.");
      }
      for (Meaning.Found found : columns.read(line, labels, lines::error)) {
        layout.meaning.add(
            table,
            context.around(found),
            use,
            number -> marks.withPoint(number, lines.number()),
            lines::error);
      }
    }
  }
}
