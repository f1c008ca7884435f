package dev.ranksum.trace;

import dev.ranksum.input.Fields;
import dev.ranksum.input.Lines;
import dev.ranksum.input.Printed;
import dev.ranksum.input.Ranks;
import dev.ranksum.input.Source;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads SWIFT's {@code mpiuse} logs row by row, and holds each to its running sum and its footer.
 */
public final class MpiuseLog {
  private static final List<String> HEADER =
      Fields.of(
          "# stic etic dtic step rank otherrank type itype subtype isubtype activation tag size sum");
  private static final Pattern FOOTER =
      Pattern.compile(
          "## (Number of requests|Maximum request size|Sum of all requests|Mean of all requests): *(\\S+)( \\(MB\\))?");
  private static final int FOOTER_LINES = 4;
  private static final double MEGABYTE = 1 << 20;

  /**
   * One row: a request was posted, or was seen complete.
   *
   * @param ticks since the step began
   * @param openTicks how long a completed request was open
   * @param inFlight the rank's bytes in flight after this row
   */
  public record Event(
      long ticks,
      long openTicks,
      int step,
      int rank,
      int peer,
      boolean send,
      String subtype,
      boolean posted,
      long tag,
      long bytes,
      long inFlight) {}

  private final Lines lines;
  private final Consumer<Event> consumer;
  private boolean inTable;
  private int footerLines = FOOTER_LINES;
  private long requests;
  private long bytes;
  private long largest;
  private long inFlight;

  private MpiuseLog(Lines lines, Consumer<Event> consumer) {
    this.lines = lines;
    this.consumer = consumer;
  }

  public static boolean isHeader(String line) {
    return line.contains("tic")
        && (Fields.of(line).equals(HEADER) || line.startsWith("# dtic acttic"));
  }

  /** Reads a file, which may be several logs one after the other. */
  public static void read(Source source, Consumer<Event> consumer) throws IOException {
    try (Lines lines = new Lines(source)) {
      new MpiuseLog(lines, consumer).read();
    }
  }

  private void read() throws IOException {
    boolean found = false;
    for (String line = lines.nextPlain(); line != null; line = lines.nextPlain()) {
      List<String> fields = Fields.of(line);
      if (fields.isEmpty()) {
        continue;
      }
      boolean shapedAsRow =
          fields.size() > 6 && (fields.get(6).equals("send") || fields.get(6).equals("recv"));
      if ((found && shapedAsRow)
          || (inTable
              && fields.size() > 1
              && Fields.isDigits(fields.get(0))
              && Fields.isDigits(fields.get(1)))) {
        take(fields);
      } else if (isHeader(line)) {
        found = true;
        start(fields);
      } else if (found && line.contains("##")) {
        checkFooter(line.substring(line.indexOf("##")).strip());
      }
    }
    if (!found) {
      throw lines.error("there is no mpiuse header, which reads: " + String.join(" ", HEADER));
    }
    requireFooter();
  }

  private void start(List<String> header) {
    if (!header.equals(HEADER)) {
      throw lines.error(
          "this log has the 13 columns of July 2019. Write it again with a later SWIFT.");
    }
    requireFooter();
    inTable = true;
    footerLines = 0;
    requests = 0;
    bytes = 0;
    largest = 0;
    inFlight = 0;
  }

  private void take(List<String> fields) {
    if (!inTable
        || fields.size() != HEADER.size() - 1
        || !(fields.get(6).equals("send") || fields.get(6).equals("recv"))) {
      throw lines.error(
          "the row does not have the header's 14 fields, or lies outside a table. The log is cut short or damaged.");
    }
    long size = number(fields.get(12));
    long activation = number(fields.get(10));
    inFlight += size;
    if (inFlight != number(fields.get(13))
        || (activation == 1 ? size < 0 : activation != 0 || size > 0)) {
      throw lines.error(
          "the sizes so far add up to "
              + inFlight
              + ", but the row says "
              + fields.get(13)
              + ". Rows are missing or damaged.");
    }
    if (activation == 1) {
      requests++;
      bytes += size;
      largest = Math.max(largest, size);
    }
    consumer.accept(
        new Event(
            number(fields.get(0)),
            number(fields.get(2)),
            index(fields.get(3), Integer.MAX_VALUE),
            index(fields.get(4), Ranks.MOST),
            index(fields.get(5), Ranks.MOST),
            fields.get(6).equals("send"),
            fields.get(8),
            activation == 1,
            number(fields.get(11)),
            Math.abs(size),
            inFlight));
  }

  private void checkFooter(String line) {
    Matcher footer = FOOTER.matcher(line);
    if (!footer.matches()) {
      return;
    }
    inTable = false;
    footerLines++;
    double expected =
        switch (footer.group(1)) {
          case "Number of requests" -> (double) requests;
          case "Maximum request size" -> largest / MEGABYTE;
          case "Sum of all requests" -> bytes / MEGABYTE;
          default -> bytes / MEGABYTE / Math.max(1, requests);
        };
    // SWIFT keeps these in single precision.
    double slack = footer.group(1).startsWith("Number") ? 0 : 1e-4 + 1e-6 * expected;
    if (Math.abs(
            Printed.parse(footer.group(2), "the footer's value", lines::error).value(Unit.named(""))
                - expected)
        > slack) {
      throw lines.error(
          "the footer says "
              + footer.group(2)
              + ", but the rows give "
              + Numbers.quantity(expected, "", 6)
              + ". Rows are missing or damaged.");
    }
  }

  private void requireFooter() {
    if (footerLines != FOOTER_LINES) {
      throw lines.error(
          "the log's footer is missing or not whole. It is cut short: did the program end normally?");
    }
  }

  private int index(String text, int limit) {
    long value = number(text);
    if (value < 0 || value >= limit) {
      throw lines.error(text + " cannot be a step or a rank. The log is damaged.");
    }
    return (int) value;
  }

  private long number(String text) {
    try {
      return Long.parseLong(text);
    } catch (NumberFormatException e) {
      throw lines.error(Words.quoted(text) + " is not a whole number. The log is damaged.");
    }
  }
}
