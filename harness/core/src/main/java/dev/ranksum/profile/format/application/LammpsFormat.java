package dev.ranksum.profile.format.application;

import static dev.ranksum.profile.format.Scan.SECONDS;

import dev.ranksum.input.Fields;
import dev.ranksum.input.Printed;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Role;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.Setup;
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
          "Loop time of (\\S+) on (\\d+) procs.* for (\\d+) steps with (\\d+) (?:atoms|particles)");
  private static final Pattern OLD_SECTION =
      Pattern.compile("(\\w+) +time \\(%\\) = (\\S+) \\(\\S+\\)$");
  private static final Pattern NEW_SECTION =
      Pattern.compile("([A-Z]\\w+) *\\|(?:[-+\\d.e |]|nan|inf)*+$");
  private static final Pattern REPLICA_TABLE = Pattern.compile("(PRD|TAD|Hyper) stats:");
  private static final Pattern PARTITION = Pattern.compile("Processor partition = (\\d+)");
  private static final Pattern THREADS = Pattern.compile("using (\\d+) OpenMP thread");

  /** The commands, as a log repeats them, that decide what a step costs. */
  private static final Pattern COMMAND =
      Pattern.compile(
          "LAMMPS \\(|(\\w+_style|pair_\\w+|kspace_modify|units|fix|package|suffix|newton|neighbor|neigh_modify|timestep|processors|timer)\\s");

  private static final Pattern STEPS_A_SECOND =
      Pattern.compile("Performance:.*?(\\S+) timesteps/s");
  private static final Pattern RECENT_VERSION =
      Pattern.compile("LAMMPS \\(\\d+ \\w+ 20(1[6-9]|[2-9]\\d)");
  private static final Map<String, String> OLD_NAMES = Map.of("Kspce", "Kspace", "Outpt", "Output");
  private static final String PARTITION_LABEL = "partition";
  private static final int TIME_DIGITS = 5;

  public LammpsFormat() {
    super("lammps", "L", "^\\W*LAMMPS \\(\\d+ \\w+ \\d{4}|Loop time of \\S+ on \\d+ procs");
  }

  @Override
  protected void read(Scan scan) throws IOException {
    Log log = new Log(scan);
    boolean running = false;
    boolean ofPartitions = false;
    boolean handedOn = false;
    while (scan.next()) {
      String line = scan.line();
      scan.require(!line.startsWith("ERROR"), "LAMMPS reports: " + Words.quoted(line));
      running =
          (running || scan.match(RECENT_VERSION).isPresent())
              && !line.startsWith("Total wall time:");
      ofPartitions |= line.matches("Running on \\d+ partitions of processors");
      handedOn = line.isEmpty() ? handedOn : line.matches("log\\s+\\S.*");
      log.take(line);
    }
    log.closeRun();
    // The last line goes to each partition's own log, and to the file that a "log" command opens.
    scan.requireWhole(
        !running
            || ((ofPartitions || handedOn) && !log.thermo.isOpen() && !log.endsInLine)
            || (ofPartitions && !scan.hasValues()),
        "the line \"Total wall time\" is missing");
    scan.require(
        scan.hasValues(),
        ofPartitions
            ? "this log of several partitions has no loop time. Read the partitions' own logs."
            : "there is no line \"Loop time of ... steps with ... atoms\". Did a run end, and is LAMMPS's timer on?");
  }

  private static final class Log {
    private final Scan scan;
    private final LammpsThermo thermo;
    private Setup ofInput = Setup.NONE;
    private int commands;
    private Setup setup = Setup.NONE;
    private Labels labels = Labels.NONE;
    private int runs;
    private double loopTime;
    private double sectionTime;
    private double syncTime;
    private boolean inRun;
    private boolean inBreakdown;
    private boolean endsInLine;

    /** The method with replicas whose own table follows the loop time; else empty. */
    private String method = "";

    Log(Scan scan) {
      this.scan = scan;
      thermo = new LammpsThermo(scan);
    }

    void take(String line) {
      endsInLine = scan.isUnterminated();
      Optional<MatchResult> loop = scan.match(LOOP);
      if (loop.isPresent()) {
        startRun(loop.get());
      } else if (line.startsWith("Loop time of")) {
        scan.requireWhole(!endsInLine, "the last line does not end");
        scan.leaveOut("the loops of another program");
        inRun = false;
      } else if (!thermo.take()) {
        takeParameter(line);
        if (inRun) {
          takeTiming(line);
        }
      }
    }

    private void takeParameter(String line) {
      scan.match(PARTITION).ifPresent(one -> ofInput = ofInput.with(PARTITION_LABEL, one.group(1)));
      scan.match(THREADS).ifPresent(count -> ofInput = ofInput.with("threads", count.group(1)));
      if (scan.match(COMMAND).isPresent()) {
        commands = 31 * commands + line.hashCode();
      }
    }

    private void takeTiming(String line) {
      if (line.startsWith("MPI task timing breakdown")) {
        inBreakdown = true;
      } else if (line.startsWith("Thread timing breakdown")) {
        scan.leaveOut("the timing of rank 0's threads");
      } else if (line.startsWith("FFT time")) {
        scan.leaveOut("the FFT time (a part of Kspace)");
      }
      scan.match(REPLICA_TABLE).ifPresent(table -> method = table.group(1));
      scan.match(STEPS_A_SECOND)
          .ifPresent(
              rate ->
                  scan.row("loop", labels)
                      .under(setup)
                      .put(
                          Measure.rate("rate", "steps/s").gated(Gate.WHEN_NAMED),
                          rate.group(1),
                          Scan.ONE));
      scan.match(OLD_SECTION)
          .ifPresent(
              section ->
                  addSection(
                      OLD_NAMES.getOrDefault(section.group(1), section.group(1)),
                      method.isEmpty() ? "tasks" : method,
                      List.of("", section.group(2), "")));
      if (inBreakdown && scan.match(NEW_SECTION).isPresent()) {
        List<String> cells = Fields.betweenBars(line);
        scan.requireKnown(cells.size() >= 6, "the row lacks cells");
        addSection(cells.get(0), "tasks", cells.subList(1, 4));
      }
    }

    private void startRun(MatchResult loop) {
      closeRun();
      labels = Labels.of("run", ++runs).with("processes", loop.group(2));
      // The steps and atoms of a replica depend on its trajectory, and its number is enough.
      setup =
          ofInput.named().values().containsKey(PARTITION_LABEL)
              ? ofInput
              : ofInput
                  .with("steps", loop.group(3))
                  .with("atoms", loop.group(4))
                  .and(Integer.toString(commands));
      Printed time = time(loop.group(1));
      loopTime = time.value(SECONDS);
      sectionTime = 0;
      syncTime = 0;
      method = "";
      inRun = true;
      scan.sink.runTime(loopTime);
      scan.row("loop", labels).under(setup).put(Measure.TIME.as(Role.LOOP_TIME), time, SECONDS);
      thermo.finish(
          scan.row("thermo", labels.without("processes")), setup.with("processes", loop.group(2)));
    }

    /**
     * The cells are the minimum, the mean and the maximum over ranks. {@code Other}, and all of an
     * old log, has only the mean.
     */
    private void addSection(String name, String table, List<String> cells) {
      List<Reduce> columns = List.of(Reduce.MIN, Reduce.MEAN, Reduce.MAX);
      for (int i = 0; i < columns.size(); i++) {
        if (!cells.get(i).isEmpty()) {
          scan.row(name, labels)
              .under(setup.with("table", table))
              .reduced(columns.get(i))
              .put(Measure.TIME, time(cells.get(i)), SECONDS);
        }
      }
      double mean = time(cells.get(1)).value(SECONDS);
      sectionTime += mean;
      syncTime += name.equals("Sync") ? mean : 0;
      inBreakdown = !name.equals("Other");
      // Other holds Sync once more. The tables of a method with replicas cover only parts of it.
      scan.requireKnown(
          inBreakdown
              || !method.isEmpty()
              || isLoopTime(sectionTime - syncTime)
              || isLoopTime(sectionTime),
          "the sections do not add up to the loop time");
    }

    private boolean isLoopTime(double seconds) {
      return Math.abs(seconds - loopTime) <= 0.002 * loopTime + 1e-6;
    }

    void closeRun() {
      scan.requireWhole(!inBreakdown, "the timing breakdown does not end");
    }

    private Printed time(String text) {
      return scan.number(text.equals("0") ? "0.000000" : text).withDigits(TIME_DIGITS);
    }
  }
}
