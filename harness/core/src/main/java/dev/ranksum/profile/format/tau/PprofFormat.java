package dev.ranksum.profile.format.tau;

import dev.ranksum.model.metric.Reduce;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.TextFormat;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text that TAU's {@code pprof} prints: a table for each thread, then summaries. */
public final class PprofFormat extends TextFormat {
  private static final String HEADINGS =
      "NODE (\\d{1,7});CONTEXT (\\d{1,3});THREAD (\\d{1,6}):|USER EVENTS Profile :NODE (\\d{1,7}), CONTEXT (\\d{1,3}), THREAD (\\d{1,6})|FUNCTION SUMMARY \\((total|mean|min|max)\\):";
  private static final Pattern HEADING = Pattern.compile(HEADINGS);

  /** Where lines began, in a copy that has lost its line breaks. */
  private static final Pattern LOST_BREAK =
      Pattern.compile(" (?=" + HEADINGS + "|-{20}|%Time|NumSamples)|(?<=-{20}) ");

  private static final Pattern LOST_TIMER_ROW =
      Pattern.compile("(?<=\\S) +(?=\\d{1,3}\\.\\d(?: +\\d[\\d,:.E+-]*+){5} )");
  private static final Pattern LOST_EVENT_ROW =
      Pattern.compile(
          "(?<=[^\\s\\d]) +(?=(?:\\d+ )?+\\d[\\d.E+]*+(?: +-?\\d[\\d.E+-]*+){3,4} +[^\\d\\s])");

  public PprofFormat() {
    super(
        "pprof",
        "",
        "^default\\.dep|(^| )(NODE \\d+;CONTEXT \\d+;THREAD \\d+:|FUNCTION SUMMARY \\(\\w+\\):)");
  }

  @Override
  public List<String> keys() {
    return List.of("partial");
  }

  @Override
  public boolean isComplete() {
    return true;
  }

  @Override
  protected void read(Scan scan) throws IOException {
    PprofTables tables = new PprofTables(scan);
    while (scan.next()) {
      String line = scan.line();
      scan.require(
          !line.equals("default.dep"),
          "this is the output of pprof -d. Run pprof without -d, or give Ranksum the profile.* files.");
      boolean flattened = line.contains(" -----------") && HEADING.matcher(line).find();
      for (String piece : flattened ? LOST_BREAK.split(line, -1) : new String[] {line}) {
        Pattern rows = tables.inEvents() ? LOST_EVENT_ROW : LOST_TIMER_ROW;
        for (String part :
            flattened && !HEADING.matcher(piece).lookingAt()
                ? rows.split(piece, -1)
                : new String[] {piece}) {
          take(part.strip(), tables);
        }
      }
    }
    tables.finish();
  }

  private static void take(String line, PprofTables tables) {
    Matcher heading = HEADING.matcher(line);
    if (!heading.lookingAt()) {
      tables.take(line);
    } else if (heading.group(7) != null) {
      tables.startSummary(
          heading.group(7).equals("total")
              ? Reduce.SUM
              : Reduce.valueOf(heading.group(7).toUpperCase(Locale.ROOT)));
    } else {
      int first = heading.group(1) != null ? 1 : 4;
      tables.startThread(
          Integer.parseInt(heading.group(first)),
          TauNames.thread(
              Integer.parseInt(heading.group(first + 1)),
              Integer.parseInt(heading.group(first + 2))),
          first == 4);
    }
  }
}
