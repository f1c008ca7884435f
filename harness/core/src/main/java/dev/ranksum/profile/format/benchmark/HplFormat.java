package dev.ranksum.profile.format.benchmark;

import dev.ranksum.input.Printed;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.profile.format.Column;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.TextFormat;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** High-Performance Linpack. */
public final class HplFormat extends TextFormat {
  private static final Pattern RESULT = Pattern.compile("W[RC]\\w{4,8} +\\d+ +\\d+");
  private static final Unit GFLOPS = Unit.named("Gflop/s");
  private static final Unit SECONDS = Unit.named(Unit.SECONDS);

  public HplFormat() {
    super("hpl", "", "HPLinpack \\d|^\\W*T/V +N +NB +P +Q ");
  }

  @Override
  protected void read(Scan scan) throws IOException {
    boolean running = false;
    boolean unchecked = false;
    while (scan.next()) {
      String line = scan.line();
      if (scan.match(RESULT).isPresent()) {
        unchecked = true;
        put(scan, scan.fields());
      } else if (line.matches(".*\\.{3} *(PASSED|FAILED)")) {
        scan.require(line.endsWith("PASSED"), "HPL's residual check FAILED.");
        unchecked = false;
      } else if (line.startsWith("HPLinpack") || line.startsWith("End of Tests")) {
        scan.requireWhole(
            !running || line.startsWith("End"), "the run before this one did not end");
        running = line.startsWith("HPLinpack");
        unchecked = false;
      }
      scan.require(
          !line.matches("[1-9]\\d* tests (completed and failed|skipped because).*"),
          "HPL says: " + line);
    }
    scan.requireWhole(!unchecked, "the last result has no residual check");
    if (running) {
      scan.sink.note(
          "HPL's last line, \"End of Tests\", is missing, so there may have been more results.");
    }
  }

  private static void put(Scan scan, List<String> cells) {
    scan.requireWhole(cells.size() == 7, "the result does not have 7 cells");

    double order = scan.number(cells.get(1)).value(Scan.ONE);
    Printed time = scan.number(cells.get(5));
    Printed rate = scan.number(cells.get(6));
    double implied = (2.0 / 3 * order + 1.5) * order * order / rate.value(GFLOPS);
    scan.requireWhole(
        Math.abs(implied - time.value(SECONDS))
            <= time.resolution(SECONDS)
                + implied * (0.001 + rate.resolution(GFLOPS) / rate.value(GFLOPS)),
        "the rate does not fit the time and the matrix");
    Scan.Row row =
        scan.row("HPL")
            .with("variant", cells.get(0))
            .with("n", cells.get(1))
            .with("nb", scan.countLabel(cells.get(2)))
            .with("p", scan.countLabel(cells.get(3)))
            .with("q", scan.countLabel(cells.get(4)));
    row.put(Column.FLOP_RATE, rate, GFLOPS);
    // The time is only gated on request: the rate measures the same, with more digits.
    row.put(Column.TIME.gated(Gate.WHEN_NAMED), time, SECONDS);
  }
}
