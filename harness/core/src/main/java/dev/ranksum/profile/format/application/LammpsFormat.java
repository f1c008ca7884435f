package dev.ranksum.profile.format.application;

import dev.ranksum.input.Fields;
import dev.ranksum.input.Printed;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.TextFormat;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A LAMMPS log: for each run its loop time, its timing breakdown, and the last line of its
 * thermodynamic output.
 */
public final class LammpsFormat extends TextFormat {
  private static final Pattern LOOP =
      Pattern.compile(
          "Loop time of (\\S+) on (\\d+) procs.* for (\\d+) steps with \\d+ (atoms|particles)");
  private static final Pattern OLD_SECTION =
      Pattern.compile("(\\w+) +time \\(%\\) = (\\S+) \\(\\S+\\)$");
  private static final Pattern NEW_SECTION = Pattern.compile("([A-Z]\\w+) *\\|[-+\\d.e |]*$");
  private static final Pattern STEPS_A_SECOND =
      Pattern.compile("Performance:.*?(\\S+) timesteps/s");
  private static final Pattern RECENT_VERSION =
      Pattern.compile("LAMMPS \\(\\d+ \\w+ 20(1[6-9]|[2-9]\\d)");
  private static final Pattern CLOCK_COLUMN = Pattern.compile("Step|.*CPU.*|Elaps?ed|Elaplong");
  private static final Map<String, String> OLD_NAMES = Map.of("Kspce", "Kspace", "Outpt", "Output");
  private static final Unit SECONDS = Unit.named(Unit.SECONDS);
  private static final int TIME_DIGITS = 5;
  private static final int THERMO_DIGITS = 8;

  public LammpsFormat() {
    super("lammps", "L", "^\\W*LAMMPS \\(\\d+ \\w+ \\d{4}|Loop time of \\S+ on \\d+ procs");
  }

  @Override
  protected void read(Scan scan) throws IOException {
    Log log = new Log(scan);
    boolean running = false;
    while (scan.next()) {
      scan.require(
          !scan.line().startsWith("ERROR"), "LAMMPS reports: " + Words.quoted(scan.line()));
      running =
          (running || scan.match(RECENT_VERSION).isPresent())
              && !scan.line().startsWith("Total wall time:");
      log.take();
    }
    log.closeRun();
    scan.requireWhole(!running, "the line \"Total wall time\" is missing");
  }

  private static final class Log {
    private final Scan scan;
    private List<String> thermoHeader = List.of();
    private List<String> thermoRow = List.of();
    private Labels labels = Labels.NONE;
    private int runs;
    private double loopTime;
    private double sectionTime;
    private boolean inBreakdown;

    Log(Scan scan) {
      this.scan = scan;
    }

    void take() {
      List<String> fields = scan.fields();
      Optional<MatchResult> loop = scan.match(LOOP);
      if (loop.isPresent()) {
        startRun(loop.get());
      } else if (!fields.isEmpty() && fields.get(0).equals("Step") && !scan.line().contains("=")) {
        thermoHeader = fields;
        thermoRow = List.of();
      } else if (fields.size() == thermoHeader.size()
          && !fields.isEmpty()
          && (Fields.isDigits(fields.get(0))
              || (fields.size() > 2 && fields.stream().skip(1).allMatch(Fields::isNumber)))) {
        scan.requireWhole(Fields.isDigits(fields.get(0)), "the row's step is not a number");
        thermoRow = fields;
      } else if (runs > 0) {
        inBreakdown |= scan.line().startsWith("MPI task timing breakdown");
        scan.match(STEPS_A_SECOND)
            .ifPresent(
                rate ->
                    scan.row("loop", labels)
                        .put(
                            Measure.rate("rate", "steps/s").gated(Gate.WHEN_NAMED),
                            rate.group(1),
                            Scan.ONE));
        scan.match(OLD_SECTION)
            .ifPresent(
                section ->
                    addSection(
                        OLD_NAMES.getOrDefault(section.group(1), section.group(1)),
                        List.of("", section.group(2), "")));
        if (inBreakdown && scan.match(NEW_SECTION).isPresent()) {
          List<String> cells = Fields.betweenBars(scan.line());
          scan.requireWhole(cells.size() >= 6, "the row lacks cells");
          addSection(cells.get(0), cells.subList(1, 4));
        }
      }
    }

    private void startRun(MatchResult loop) {
      closeRun();
      labels = Labels.of("run", ++runs).with("processes", loop.group(2));
      Printed time = time(loop.group(1));
      loopTime = time.value(SECONDS);
      sectionTime = 0;
      scan.sink.runTime(loopTime);
      scan.row("loop", labels).put(Measure.TIME.as(Role.LOOP_TIME), time, SECONDS);
      for (int i = 0; i < thermoRow.size(); i++) {
        if (!CLOCK_COLUMN.matcher(thermoHeader.get(i)).matches()) {
          // A trajectory is chaotic, so only its user knows which of these repeat, and how closely.
          scan.row("thermo", labels.without("processes"))
              .put(
                  Measure.result(thermoHeader.get(i), "").gated(Gate.WHEN_NAMED),
                  scan.number(thermoRow.get(i)).withDigits(THERMO_DIGITS),
                  Scan.ONE);
        }
      }
      thermoHeader = List.of();
      thermoRow = List.of();
    }

    /**
     * The cells are the minimum, the mean and the maximum over ranks. {@code Other}, and all of an
     * old log, has only the mean.
     */
    private void addSection(String name, List<String> cells) {
      List<Reduce> columns = List.of(Reduce.MIN, Reduce.MEAN, Reduce.MAX);
      for (int i = 0; i < columns.size(); i++) {
        if (!cells.get(i).isEmpty()) {
          scan.row(name, labels)
              .reduced(columns.get(i))
              .put(Measure.TIME, time(cells.get(i)), SECONDS);
        }
      }
      sectionTime += time(cells.get(1)).value(SECONDS);
      inBreakdown = !name.equals("Other");
      scan.requireWhole(
          inBreakdown || Math.abs(sectionTime - loopTime) <= 0.002 * loopTime + 1e-6,
          "the sections do not add up to the loop time");
    }

    void closeRun() {
      scan.requireWhole(!inBreakdown, "the timing breakdown does not end");
    }

    private Printed time(String text) {
      return scan.number(text.equals("0") ? "0.000000" : text).withDigits(TIME_DIGITS);
    }
  }
}
