package dev.ranksum.profile.format.application;

import dev.ranksum.input.Printed;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Series;
import dev.ranksum.profile.format.Measures;
import dev.ranksum.profile.format.Runs;
import dev.ranksum.profile.format.RunsFormat;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The output of Quantum ESPRESSO's programs: their clocks, and the answers of {@code pw.x}. */
public final class EspressoFormat extends RunsFormat {
  private static final Pattern START = Pattern.compile("Program \\S+ +v\\.\\S+.* starts");
  private static final Pattern CLOCK =
      Pattern.compile("(\\S.{0,20}?) *: +(\\S.*?) CPU +(\\S.*?) WALL(?: *\\( *(\\S+) calls\\))?$");
  private static final Pattern DURATION =
      Pattern.compile("(?:(\\d+)d *)?(?:(\\d+)h *)?(?:(\\d+)m *)?(?:(\\d+\\.\\d+)s)?");
  private static final List<Integer> SECONDS_OF_PART = List.of(86_400, 3_600, 60, 1);
  private static final Pattern ENERGY = Pattern.compile("!+ +total energy += *(\\S+) Ry");
  private static final Pattern FORCE = Pattern.compile("Total force = *(\\S+)");
  private static final Pattern PRESSURE = Pattern.compile("total +stress .* P= *(\\S+)");
  private static final Pattern CONVERGED =
      Pattern.compile("convergence (?:has been achieved in|NOT achieved after) +(\\S+) iterations");
  private static final Pattern UNCONVERGED =
      Pattern.compile(
          "convergence NOT achieved|No convergence has been achieved|The maximum number of steps has been reached|bfgs failed|neb: reached the maximum number of steps");
  private static final Pattern FAILURE =
      Pattern.compile(
          "Error in routine|from \\S+ +: error #|Maximum CPU time exceeded|Program stopped by user");

  public EspressoFormat() {
    super(
        "espresso",
        "part of the open-source Quantum.ESPRESSO|Program PWSCF +v\\.|PWSCF +:.* CPU .* WALL",
        "ESPRESSO",
        "PWSCF");
  }

  @Override
  public List<String> keys() {
    return List.of("converged");
  }

  @Override
  public Reader configure(Settings settings) {
    boolean mustConverge = settings.flag("converged").orElse(true);
    return readingRuns((scan, runs) -> new Run(scan, mustConverge).read(runs));
  }

  private record Duration(double seconds, double resolution) {}

  private record Clock(Duration cpu, Duration wall, Optional<Printed> calls) {}

  private static final class Run {
    private final Scan scan;
    private final boolean mustConverge;

    /** A clock is printed under each of its callers, and by some programs as it runs. */
    private final Map<String, Clock> clocks = new LinkedHashMap<>();

    private final Map<Series, Printed> answers = new LinkedHashMap<>();
    private double iterations;
    private boolean started;
    private boolean dynamics;

    Run(Scan scan, boolean mustConverge) {
      this.scan = scan;
      this.mustConverge = mustConverge;
    }

    /** Reads up to the end of a run, and says whether another may follow. */
    boolean read(Runs runs) throws IOException {
      while (scan.next()) {
        String line = scan.line();
        if (line.startsWith("JOB DONE")) {
          finish(runs);
          return true;
        } else if (scan.match(START).isPresent()) {
          // Every image, and a program that calls another, prints a banner before any work.
          scan.requireWhole(
              clocks.isEmpty() && answers.isEmpty(), "the run before this one has no end");
          started = true;
        } else if (scan.match(FAILURE).isPresent()) {
          String cause = line.endsWith(":") && scan.next() ? line + " " + scan.line() : line;
          throw scan.error("Quantum ESPRESSO stopped: " + Words.quoted(cause));
        } else if (line.contains(" CPU ") && line.contains(" WALL")) {
          clock();
        } else if (line.matches(".*s GPU +\\(.*calls\\)")) {
          scan.leaveOut("the GPU clocks");
        } else {
          progress(line);
        }
      }
      scan.requireWhole(
          !started && clocks.isEmpty() && answers.isEmpty(), "the run has no line \"JOB DONE\"");
      return false;
    }

    private void progress(String line) {
      // Dynamics always end by reaching their number of steps.
      dynamics |= line.contains("Molecular Dynamics") || line.startsWith("Entering Dynamics");
      scan.require(
          !mustConverge
              || scan.match(UNCONVERGED).isEmpty()
              || (dynamics && line.contains("number of steps")),
          Words.quoted(line)
              + ": the run has not converged. If it need not, set converged: false.");
      scan.match(CONVERGED)
          .ifPresent(loop -> iterations += scan.number(loop.group(1)).value(Scan.ONE));
      answer(ENERGY, "total energy", Measure.result("energy", "Ry"));
      answer(FORCE, "total force", Measure.result("force", "Ry/bohr").gated(Gate.WHEN_NAMED));
      answer(PRESSURE, "total stress", Measure.result("pressure", "kbar").gated(Gate.WHEN_NAMED));
    }

    private void answer(Pattern pattern, String region, Measure measure) {
      scan.match(pattern)
          .ifPresent(
              match ->
                  answers.put(
                      new Series(region, Labels.NONE, measure),
                      Printed.parse(match.group(1), "the " + region, scan::error)));
    }

    private void clock() {
      Optional<MatchResult> clock = scan.match(CLOCK);
      scan.requireWhole(clock.isPresent(), Words.quoted(scan.line()) + " is no whole clock");
      MatchResult cells = clock.orElseThrow();
      clocks.put(
          cells.group(1),
          new Clock(
              duration(cells.group(2)),
              duration(cells.group(3)),
              Optional.ofNullable(cells.group(4))
                  .filter(calls -> !calls.matches("\\*+"))
                  .map(scan::number)));
    }

    /** From {@code 0.71s} to {@code 2d 3h 5m}: a long time loses its seconds. */
    private Duration duration(String text) {
      Matcher parts = DURATION.matcher(text.strip());
      scan.require(
          parts.matches(), "the time " + Words.quoted(text) + " is not one that Ranksum can read.");
      BigDecimal seconds = BigDecimal.ZERO;
      double resolution = 0;
      for (int i = 0; i < SECONDS_OF_PART.size(); i++) {
        if (parts.group(i + 1) != null) {
          Printed part = scan.number(parts.group(i + 1));
          seconds = seconds.add(part.number().multiply(BigDecimal.valueOf(SECONDS_OF_PART.get(i))));
          resolution = part.resolution(Scan.ONE) * SECONDS_OF_PART.get(i);
        }
      }
      return new Duration(seconds.doubleValue(), resolution);
    }

    private void finish(Runs runs) {
      if (clocks.isEmpty() && answers.isEmpty()) {
        return;
      }
      Labels labels = runs.next(Labels.NONE);
      clocks.forEach(
          (name, clock) -> {
            Scan.Row row = scan.row(name, labels);
            row.add(Measure.TIME_INCLUSIVE, clock.wall.seconds, clock.wall.resolution);
            row.add(Measures.CPU_TIME, clock.cpu.seconds, clock.cpu.resolution);
            clock.calls.ifPresent(calls -> row.put(Measure.CALLS.perTestbed(), calls, Scan.ONE));
            scan.sink.runTime(clock.wall.seconds);
          });
      answers.forEach(
          (answer, value) ->
              scan.row(answer.region(), labels).put(answer.measure(), value, Scan.ONE));
      if (iterations > 0) {
        scan.row("SCF", labels)
            .add(Measure.count("iterations", "count").perTestbed(), iterations, 0);
      }
    }
  }
}
