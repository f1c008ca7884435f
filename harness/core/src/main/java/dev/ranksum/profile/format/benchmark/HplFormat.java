package dev.ranksum.profile.format.benchmark;

import static dev.ranksum.profile.format.Scan.SECONDS;

import dev.ranksum.input.Fields;
import dev.ranksum.input.Printed;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.profile.format.Column;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.Setup;
import dev.ranksum.profile.format.TextFormat;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** High-Performance Linpack. */
public final class HplFormat extends TextFormat {
  private static final Pattern RESULT = Pattern.compile("W[RC]\\w{0,10} +\\d+ +\\d+");
  private static final Pattern HEADER = Pattern.compile("T/V +N +NB ");
  private static final Pattern BRACKET = Pattern.compile("\\([^()]*\\)$");
  private static final Pattern SETTING = Pattern.compile("(SWAP|L1|U|EQUIL|ALIGN) *: *(\\S.*)");

  /** The lists of parameters that a variant's code spells out, but NVIDIA's short one does not. */
  private static final Pattern CODED =
      Pattern.compile("(PFACT|NBMIN|NDIV|RFACT|BCAST) *: *(\\S.*)");

  private static final int LONGEST_SHORT_CODE = 4;
  private static final List<String> COLUMNS = List.of("T/V", "N", "NB", "P", "Q", "Time", "Gflops");
  private static final Unit GFLOPS = Unit.named("Gflop/s");

  public HplFormat() {
    super("hpl", "", "HPLinpack \\d|^\\W*T/V +N +NB +P +Q ");
  }

  @Override
  protected void read(Scan scan) throws IOException {
    Run run = new Run(scan);
    boolean running = false;
    while (scan.next()) {
      String line = scan.line();
      if (line.startsWith("HPLinpack")) {
        scan.requireWhole(!running, "the run before this one did not end");
        run.passOverCheck();
        run = new Run(scan);
        run.setup = Setup.NONE.and(line);
        running = true;
      } else if (line.startsWith("End of Tests")) {
        run.passOverCheck();
        running = false;
      } else {
        run.take(line);
      }
    }
    scan.requireWhole(!run.unchecked, "the last result has no residual check");
    if (running) {
      scan.sink.note(
          "HPL's last line, \"End of Tests\", is missing, so there may have been more results.");
    }
  }

  /** One start of HPL, which has a result for each combination of its parameters. */
  private static final class Run {
    private final Scan scan;
    private final Map<String, List<String>> coded = new TreeMap<>();
    private List<String> header = COLUMNS;
    private Setup setup = Setup.NONE;
    private int results;
    private boolean expectsResult;
    private boolean unchecked;

    Run(Scan scan) {
      this.scan = scan;
    }

    void take(String line) {
      if (scan.match(HEADER).isPresent()) {
        List<String> names = withoutBracket(line);
        // However the usual columns are spelt, the check of the rate confirms their units.
        header = names.size() == COLUMNS.size() ? COLUMNS : names;
        scan.requireKnown(
            header.containsAll(COLUMNS), "the header lacks one of " + String.join(" ", COLUMNS));
        expectsResult = true;
      } else if (scan.match(RESULT).isPresent()) {
        passOverCheck();
        put(withoutBracket(line));
        expectsResult = false;
        unchecked = true;
      } else if (line.matches(".*\\.{3} *(PASSED|FAILED)")) {
        scan.require(line.endsWith("PASSED"), "HPL's residual check FAILED.");
        scan.requireKnown(!expectsResult, "no result was found above this residual check");
        unchecked = false;
      }
      scan.match(SETTING)
          .ifPresent(
              one -> setup = setup.with(one.group(1).toLowerCase(Locale.ROOT), one.group(2)));
      scan.match(CODED).ifPresent(list -> coded.put(list.group(1), Fields.of(list.group(2))));
      scan.require(
          !line.matches("[1-9]\\d* tests (completed and failed|skipped because).*"),
          "HPL says: " + line);
    }

    /** With a threshold of 0 or less, HPL checks nothing. */
    void passOverCheck() {
      if (unchecked) {
        scan.sink.note("HPL did not check the residual of every result.");
      }
      unchecked = false;
    }

    private List<String> withoutBracket(String line) {
      Matcher bracket = BRACKET.matcher(line);
      if (!bracket.find()) {
        return Fields.of(line);
      }
      scan.leaveOut("the rate for each GPU");
      return Fields.of(line.substring(0, bracket.start()));
    }

    private void put(List<String> cells) {
      scan.requireCellFor(header, cells);
      header.stream()
          .filter(name -> !COLUMNS.contains(name))
          .forEach(name -> scan.leaveOut("the column " + Words.quoted(name)));
      UnaryOperator<String> cell = name -> cells.get(header.indexOf(name));
      double order = scan.number(cell.apply("N")).value(Scan.ONE);
      Printed time = scan.number(cell.apply("Time"));
      Printed rate = scan.number(cell.apply("Gflops"));
      double implied = (2.0 / 3 * order + 1.5) * order * order / rate.value(GFLOPS);
      scan.requireKnown(
          Math.abs(implied - time.value(SECONDS))
              <= time.resolution(SECONDS)
                  + implied * (0.001 + rate.resolution(GFLOPS) / rate.value(GFLOPS)),
          "the rate does not fit the time and the matrix");
      Scan.Row row =
          scan.row("HPL")
              .under(setupOf(cells.get(0)))
              .with("variant", cells.get(0))
              .with("n", cell.apply("N"))
              .with("nb", scan.countLabel(cell.apply("NB")))
              .with("p", scan.countLabel(cell.apply("P")))
              .with("q", scan.countLabel(cell.apply("Q")));
      row.put(Column.FLOP_RATE, rate, GFLOPS);
      // The time is only gated on request: the rate measures the same, with more digits.
      row.put(Column.TIME.gated(Gate.WHEN_NAMED), time, SECONDS);
    }

    /** Where a short code leaves open which of several values a result had, its place tells. */
    private Setup setupOf(String variant) {
      results++;
      if (variant.length() > LONGEST_SHORT_CODE) {
        return setup;
      }
      boolean sweeps = coded.values().stream().anyMatch(values -> values.size() > 1);
      return setup.and(coded + (sweeps ? " " + results : ""));
    }
  }
}
