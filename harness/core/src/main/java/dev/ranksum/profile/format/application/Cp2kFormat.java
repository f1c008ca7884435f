package dev.ranksum.profile.format.application;

import static dev.ranksum.profile.format.Scan.SECONDS;

import dev.ranksum.input.Printed;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.format.Measures;
import dev.ranksum.profile.format.Runs;
import dev.ranksum.profile.format.RunsFormat;
import dev.ranksum.profile.format.Scan;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The output of CP2K: its timers, its messages, and its last total energy. */
public final class Cp2kFormat extends RunsFormat {
  private static final Pattern ENERGY =
      Pattern.compile(
          "ENERGY\\| Total FORCE_EVAL \\( *(\\S+) *\\) energy [(\\[](?:a\\.u\\.|hartree)[)\\]]:? *(\\S+)$");
  private static final Pattern CONVERGED =
      Pattern.compile("\\*+ SCF run converged in +(\\S+) steps");
  private static final Pattern LEFT =
      Pattern.compile("Leaving inner SCF loop after reaching +(\\S+) steps");
  private static final Pattern POLLS = Pattern.compile("(?i)MP_(Wait|Test|I?Probe).*");
  private static final int TIMER_CELLS = 7;

  public Cp2kFormat() {
    super("cp2k", "CP2K\\| version string|SUBROUTINE +CALLS +ASD +SELF TIME", "CP2K|", " ASD ");
  }

  @Override
  public List<String> keys() {
    return List.of("converged");
  }

  /** Routines below a threshold are not listed, and noise moves some across it. */
  @Override
  public boolean isComplete() {
    return true;
  }

  @Override
  public boolean isMpi(String region) {
    return region.regionMatches(true, 0, "mp_", 0, 3);
  }

  @Override
  public Reader configure(Settings settings) {
    boolean mustConverge = settings.flag("converged").orElse(true);
    return readingRuns((scan, runs) -> new Run(scan, runs, mustConverge).read());
  }

  private static final class Run {
    private final Scan scan;
    private final Runs runs;
    private final boolean mustConverge;
    private final Map<String, String> energies = new LinkedHashMap<>();
    private final Map<String, Integer> listed = new HashMap<>();
    private @Nullable Labels labels;
    private double steps;
    private boolean started;
    private boolean timed;
    private boolean ofDbcsr;

    /** The energies that came from a loop that had not converged. */
    private int unsettled;

    /**
     * Of the latest loop. An earlier one is no failure: an outer loop may go on, and CP2K's own
     * benchmarks start their dynamics from one.
     */
    private @Nullable CaseFailure unconverged;

    Run(Scan scan, Runs runs, boolean mustConverge) {
      this.scan = scan;
      this.runs = runs;
      this.mustConverge = mustConverge;
    }

    /** Reads up to the end of a run, and says whether another may follow. */
    boolean read() throws IOException {
      while (scan.next()) {
        String line = scan.line();
        scan.require(
            !line.contains("[ABORT]"), "CP2K has aborted; its cause stands around this line.");
        if (line.contains("PROGRAM STARTED AT")) {
          scan.requireWhole(!started, "the run before this one has no end");
          started = true;
        } else if (line.contains("PROGRAM ENDED AT")) {
          finish();
          return true;
        } else if (line.contains("MESSAGE PASSING PERFORMANCE")) {
          ofDbcsr = line.contains("DBCSR");
        } else if (line.matches("ROUTINE +CALLS .*VOLUME.*")) {
          messages();
        } else if (line.matches("SUBROUTINE +CALLS .*")) {
          timers();
        } else if (line.matches("- +(DBCSR|DBM|GRID) STATISTICS +-")) {
          scan.leaveOut("the statistics of matrices and grids");
        } else {
          progress(line);
        }
      }
      scan.requireWhole(!started, "the run has no line \"PROGRAM ENDED AT\"");
      if (timed) {
        finish();
      }
      return false;
    }

    private Scan.Row row(String region) {
      labels = labels == null ? runs.next(Labels.NONE) : labels;
      return scan.row(region, labels);
    }

    private void progress(String line) {
      Optional<MatchResult> converged = scan.match(CONVERGED);
      converged
          .or(() -> scan.match(LEFT))
          .ifPresent(loop -> steps += scan.number(loop.group(1)).value(Scan.ONE));
      if (converged.isPresent() || line.startsWith("outer SCF loop converged")) {
        unconverged = null;
      } else if (line.contains("SCF run NOT converged")
          || line.startsWith("outer SCF loop FAILED")) {
        unconverged =
            scan.error("the last SCF run has not converged. If it need not, set converged: false.");
      } else if (line.startsWith("ENERGY| Total")) {
        unsettled += unconverged == null ? 0 : 1;
        Optional<MatchResult> energy = scan.match(ENERGY);
        if (energy.isPresent()) {
          Printed.parse(energy.get().group(2), "the total energy", scan::error);
          energies.put(energy.get().group(1), energy.get().group(2));
        } else {
          scan.leaveOut("a total energy that is not in hartree");
        }
      }
    }

    private void finish() {
      if (unconverged != null && mustConverge) {
        throw unconverged;
      }
      if (unsettled > 0) {
        scan.sink.note("not every SCF run of CP2K has converged.");
      }
      energies.forEach(
          (method, value) ->
              row("total energy")
                  .with("method", method)
                  .put(Measure.result("energy", "Ha"), value, Scan.ONE));
      if (steps > 0 || unsettled > 0) {
        row("SCF").add(Measure.count("iterations", "count").perTestbed(), steps, 0);
        row("SCF").add(Measure.count("unconverged", "count").perTestbed(), unsettled, 0);
      }
      if (!timed) {
        // Without this, timers that are switched off would count as zero.
        scan.sink.incomplete();
        scan.sink.note("CP2K has printed no timers.");
      }
    }

    /** Older versions have a time and a rate too, and leave cells blank, so only calls are sure. */
    private void messages() throws IOException {
      boolean plain = scan.line().matches("ROUTINE +CALLS +AVE VOLUME \\[Bytes]");
      if (!plain) {
        scan.leaveOut("the times and volumes of messages");
      }
      while (scan.next() && !scan.line().startsWith("---")) {
        if (scan.line().isEmpty()) {
          continue;
        }
        List<String> cells = scan.fields();
        scan.requireWhole(
            cells.size() > 1 && (!plain || cells.size() < 4), "the row is none of the messages");
        Scan.Row row = row(cells.get(0)).with("library", ofDbcsr ? "DBCSR" : "CP2K");
        row.add(
            POLLS.matcher(cells.get(0)).matches()
                ? Measures.UNSTEADY_CALLS
                : Measure.CALLS.perTestbed(),
            cells.get(1),
            Scan.ONE);
        if (plain && cells.size() == 3) {
          row.put(Measure.count("mean_size", Unit.BYTES).perTestbed(), cells.get(2), Scan.ONE);
        }
      }
      scan.requireWhole(scan.line().startsWith("---"), "the table of messages has no end");
    }

    private void timers() throws IOException {
      scan.require(
          scan.line().matches(".*ASD +SELF TIME +TOTAL TIME"),
          "Ranksum does not know this layout of CP2K's timers.");
      scan.requireWhole(
          scan.next() && scan.line().matches("(MAXIMUM +)?AVERAGE +MAXIMUM +AVERAGE +MAXIMUM"),
          "the timers' header lacks its second line");
      timed = true;
      while (scan.next() && !scan.line().startsWith("---")) {
        List<String> cells = scan.fields();
        scan.requireWhole(cells.size() >= TIMER_CELLS, "the row is none of the timers");
        int from = cells.size() - TIMER_CELLS + 1;
        String name = String.join(" ", cells.subList(0, from));
        // Names are cut to 30 characters.
        int occurrence = listed.merge(name, 1, Integer::sum);
        timer(
            occurrence == 1 ? row(name) : row(name).with("occurrence", occurrence),
            cells.subList(from, cells.size()));
      }
      scan.requireWhole(scan.line().startsWith("---"), "the table of timers has no end");
    }

    private void timer(Scan.Row row, List<String> cells) {
      // A routine that falls below the threshold would seem to have lost its calls.
      Measure calls = Measures.UNSTEADY_CALLS.reducedBy(Reduce.MAX);
      if (cells.get(0).matches("\\*+")) {
        scan.leaveOut("calls that are too wide for their column");
      } else {
        row.reduced(Reduce.MAX).put(calls, scan.countLabel(cells.get(0)), Scan.ONE);
      }
      row.reduced(Reduce.MEAN).put(Measure.TIME, cells.get(2), SECONDS);
      row.reduced(Reduce.MAX).put(Measure.TIME, cells.get(3), SECONDS);
      row.reduced(Reduce.MEAN).put(Measure.TIME_INCLUSIVE, cells.get(4), SECONDS);
      row.reduced(Reduce.MAX).put(Measure.TIME_INCLUSIVE, cells.get(5), SECONDS);
      scan.sink.runTime(scan.number(cells.get(5)).value(SECONDS));
    }
  }
}
