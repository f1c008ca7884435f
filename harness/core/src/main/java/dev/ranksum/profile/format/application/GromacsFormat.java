package dev.ranksum.profile.format.application;

import static dev.ranksum.profile.format.Scan.SECONDS;

import dev.ranksum.input.Fields;
import dev.ranksum.input.Printed;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.format.Column;
import dev.ranksum.profile.format.Measures;
import dev.ranksum.profile.format.Runs;
import dev.ranksum.profile.format.RunsFormat;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The log of GROMACS's {@code mdrun}. A log that was appended to holds several runs. */
public final class GromacsFormat extends RunsFormat {
  private static final Pattern TIMER =
      Pattern.compile("(.+?)[ *]+(?:\\d+ +\\d+ +(\\d+) +)?(\\S+) +\\S+ +\\S+");
  private static final Pattern BREAKDOWN =
      Pattern.compile("Breakdown of (.+) (?:computation|activities)$");
  private static final Pattern FAILURE =
      Pattern.compile("Fatal error:|Received the \\w+ signal|Assertion failed:");
  private static final Pattern BANNER =
      Pattern.compile(
          "Log file opened on|Restarting from checkpoint, app|:-\\) +GROMACS - .*mdrun");
  private static final Pattern CONSTRAINT_WARNING =
      Pattern.compile("LINCS WARNING|can ?not be settled");

  /** These follow the clock or the load, and not the number of steps. */
  private static final Pattern UNSTEADY = Pattern.compile("DD comm.*|Write traj.*");

  private static final int ENERGY_WIDTH = 15;

  public GromacsFormat() {
    super(
        "gromacs",
        ":-\\) +GROMACS - .*mdrun|(Started|Finished) mdrun on (rank|node) 0|R E A L   C Y C L E   A N D",
        "mdrun",
        "C Y C L E");
  }

  @Override
  public List<Glob> usualFiles() {
    return List.of(new Glob("md.log"));
  }

  /** A timer that never ran is not listed, and load decides whether some run. */
  @Override
  public boolean isComplete() {
    return true;
  }

  @Override
  public Reader configure(Settings settings) {
    return reading((scan, runs) -> new Log(scan, runs).read());
  }

  private static final class Log {
    private final Scan scan;
    private final Runs runs;
    private @Nullable Labels labels;
    private Map<String, Printed> first = Map.of();
    private Map<String, Printed> last = Map.of();

    /** Whether mdrun has printed its banner, and not yet a sign of its end. */
    private boolean opened;

    private boolean started;
    private boolean averages;
    private boolean timed;
    private boolean rated;
    private int warnings;

    Log(Scan scan, Runs runs) {
      this.scan = scan;
      this.runs = runs;
    }

    void read() throws IOException {
      while (scan.next()) {
        String line = scan.line();
        if (scan.match(FAILURE).isPresent()) {
          String cause = line.endsWith(":") && scan.next() ? line + " " + scan.line() : line;
          throw scan.error("GROMACS stopped: " + Words.quoted(cause));
        } else if (scan.match(BANNER).isPresent()) {
          opened = true;
        } else if (line.matches("Started .* on (rank|node) 0.*")) {
          start();
        } else if (line.matches("Potential Energy +=.*")) {
          // On standard error, that is how a minimisation ends.
          opened = false;
        } else if (line.startsWith("Finished mdrun")) {
          opened = false;
          finish();
        } else if (line.contains("A V E R A G E S")) {
          averages = true;
          scan.leaveOut("the averages");
        } else if (line.startsWith("Energies (kJ/mol)") && !averages) {
          last = energies();
          first = first.isEmpty() ? last : first;
        } else if (line.matches("(Computing|Activity):.*") && !line.contains("M-Number")) {
          timers();
        } else if (line.contains("M E G A - F L O P S")) {
          scan.leaveOut("the counts of flops");
        } else if (line.contains("(ns/day)") || line.equals("(steps/hour)")) {
          performance();
        } else if (line.contains("did not converge to Fmax")) {
          scan.sink.note("the minimisation did not reach its force tolerance.");
        } else if (CONSTRAINT_WARNING.matcher(line).find()) {
          warnings++;
        }
      }
      scan.requireWhole(!opened && !started, "the run has no line \"Finished mdrun\"");
      if (labels != null) {
        finish();
      }
    }

    private Scan.Row row(String region) {
      labels = labels == null ? runs.next(Labels.NONE) : labels;
      return scan.row(region, labels);
    }

    private void start() {
      if (labels != null) {
        finish();
      } else if (started) {
        scan.leaveOut("a run that did not finish, and was restarted");
        first = Map.of();
      }
      started = true;
      averages = false;
    }

    private void finish() {
      Map.of("first step", first, "last step", last).entrySet().stream()
          .sorted(Map.Entry.comparingByKey())
          .forEach(
              step ->
                  step.getValue()
                      .forEach(
                          (term, value) ->
                              row(step.getKey())
                                  .put(
                                      Measure.result(term, unitOf(term)).gated(Gate.WHEN_NAMED),
                                      value,
                                      Scan.ONE)));
      if (started) {
        row("constraints").add(Measure.count("warnings", "count"), warnings, 0);
      }
      if (!rated) {
        scan.sink.note("GROMACS gives no performance for this run.");
      }
      if (!timed) {
        scan.sink.incomplete();
        scan.sink.note("there is no table of cycles and times: only the log file has one.");
      }
      labels = null;
      first = Map.of();
      last = Map.of();
      started = false;
      averages = false;
      timed = false;
      rated = false;
      warnings = 0;
    }

    private static String unitOf(String term) {
      if (term.endsWith("(bar)")) {
        return "bar";
      }
      return term.equals("Temperature")
          ? "K"
          : term.matches(".*(rmsd|RMSD|dV|dH|dE|viol).*") ? "" : "kJ/mol";
    }

    /** Names hold blanks, so only their fixed width tells them apart. */
    private Map<String, Printed> energies() throws IOException {
      Map<String, Printed> terms = new LinkedHashMap<>();
      // Older versions report the load of their domains without a blank line before it.
      while (scan.next() && !scan.line().matches("|D+ +step .*")) {
        List<String> names = new ArrayList<>();
        for (int end = scan.line().length(); end > 0; end -= ENERGY_WIDTH) {
          names.add(0, scan.line().substring(Math.max(0, end - ENERGY_WIDTH), end).strip());
        }
        scan.requireWhole(scan.next() && !scan.isUnterminated(), "the energies have no values");
        List<String> values = scan.fields();
        scan.requireCellFor(names, values);
        for (int i = 0; i < names.size(); i++) {
          terms.put(names.get(i), Printed.parse(values.get(i), names.get(i), scan::error));
        }
      }
      return terms;
    }

    private void timers() throws IOException {
      scan.requireWhole(!scan.isUnterminated(), "the timers have no rows");
      scan.require(
          scan.line().matches(".*Wall t.*Cycles.*"),
          "Ranksum does not know this layout of the timers. It reads those of GROMACS 4.6 and later.");
      if (timed) {
        finish();
      }
      timed = true;
      boolean summed = false;
      Optional<String> partOf = Optional.empty();
      while (scan.next() && !(summed && scan.line().isEmpty())) {
        Optional<MatchResult> breakdown = scan.match(BREAKDOWN);
        if (breakdown.isPresent()) {
          partOf = Optional.of(breakdown.get().group(1));
        } else if (scan.line().startsWith("(*)")) {
          while (scan.next() && !scan.line().startsWith("---")) {
            scan.requireWhole(!scan.line().isEmpty(), "the footnote of the timers has no end");
          }
        } else if (!scan.line().matches("-*|(Ranks|Nodes) +Threads.*")) {
          summed |= timer(partOf);
        }
      }
      scan.requireWhole(summed, "the timers have no total");
    }

    /** Says whether the row is the total. */
    private boolean timer(Optional<String> partOf) {
      Matcher cells = TIMER.matcher(scan.line());
      scan.requireWhole(
          cells.matches()
              && !scan.isUnterminated()
              && (cells.group(2) != null || cells.group(1).matches("Rest|Total|PME wait for PP")),
          Words.quoted(scan.line()) + " is no row of the timers");
      String name = cells.group(1);
      Scan.Row row = row(name);
      if (name.equals("Total")) {
        row.put(Column.TIME.as(Role.LOOP_TIME), cells.group(3), SECONDS);
        scan.sink.runTime(scan.number(cells.group(3)).value(SECONDS));
        return true;
      }
      // A breakdown repeats time that the main table has.
      row = partOf.isPresent() ? row.with("part_of", partOf.get()) : row;
      row.add(
          partOf.isPresent() ? Measure.TIME.as(Role.OTHER).gated(Gate.WHEN_NAMED) : Measure.TIME,
          cells.group(3),
          SECONDS);
      if (cells.group(2) != null) {
        row.add(
            UNSTEADY.matcher(name).matches() ? Measures.UNSTEADY_CALLS : Measure.CALLS.perTestbed(),
            cells.group(2),
            Scan.ONE);
      }
      return false;
    }

    private void performance() throws IOException {
      List<String> units = scan.fields();
      if (!scan.line().startsWith("(")) {
        return;
      }
      scan.requireWhole(
          scan.next() && scan.line().startsWith("Performance:") && !scan.isUnterminated(),
          "the line \"Performance:\" is not whole");
      List<String> values = Fields.of(scan.line().substring("Performance:".length()));
      scan.requireCellFor(units, values);
      // A minimisation has no simulated time.
      String unit = units.contains("(steps/hour)") ? "steps/hour" : "ns/day";
      int column = units.indexOf("(" + unit + ")");
      scan.requireKnown(column >= 0, "the units of the performance run together");
      if (rated) {
        finish();
      }
      rated = true;
      opened = false;
      row("Performance").put(Measure.rate("rate", unit), values.get(column), Scan.ONE);
    }
  }
}
