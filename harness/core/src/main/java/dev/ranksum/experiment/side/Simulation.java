package dev.ranksum.experiment.side;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ranksum.input.Lines;
import dev.ranksum.input.Source;
import dev.ranksum.launch.Launch;
import dev.ranksum.launch.Machine;
import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.simgrid.SimGrid;
import dev.ranksum.launch.simgrid.Smpirun;
import dev.ranksum.launch.stage.Task;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.Project;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Program;
import dev.ranksum.profile.reduce.Sample;
import dev.ranksum.profile.simulated.SimulatedProfile;
import dev.ranksum.profile.simulated.SimulatorInput;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Words;
import dev.ranksum.trace.Trace;
import dev.ranksum.trace.TraceFiles;
import dev.ranksum.trace.TraceWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a case under SimGrid needs beyond a plain launch: its files, its command, and its profile.
 */
final class Simulation {
  private static final String TIMES = "ranksum-times.paje";
  private static final String SIZES = "ranksum-sizes";
  private static final List<Glob> RECORDED = List.of(new Glob(SIZES + "_files"));

  /** SimGrid lists a waiting rank as "Actor 2 (1@host)", and from 3.36 as " - pid 2 (1@host)". */
  private static final Pattern WAITING = Pattern.compile("(?:Actor| - pid) \\d+ \\((\\d+)@");

  private final CaseSteps steps;
  private final Case wanted;
  private final Path folder;
  private final int ranks;
  private final Program.Simulated program;
  private final String basis;
  private final @Nullable SimulatorInput replay;
  private final List<Source> sizes = new ArrayList<>();

  /** Checks and converts a trace, and writes the platform. */
  Simulation(CaseSteps steps, Program.Simulated program, Machine machine, Path scratch)
      throws IOException {
    this.steps = steps;
    wanted = steps.wanted();
    folder = scratch.resolve(SimGrid.FOLDER);
    if (program instanceof Program.Replay replayed) {
      Trace trace =
          TraceFiles.open(
              TraceFiles.among(
                  replayed.files(), new Project(wanted.preparation().sourceRoot())::show),
              requireNonNullElse(replayed.ranks(), 0),
              replayed.tickRate(),
              scratch);
      ranks = trace.ranks();
      replay = SimulatorInput.write(trace, folder);
    } else {
      ranks = ((Program.Simulate) program).ranks();
      replay = null;
    }
    this.program = program;
    SimGrid simGrid = new SimGrid(program.simulator(), ranks, folder);
    basis = requireNonNull(machine.launcher()).describe() + " on platform " + simGrid.fingerprint();
  }

  Case.Input input() {
    return new Case.Input(folder, SimGrid.FOLDER);
  }

  String command(String text) {
    return command(wanted, program, Integer.toString(ranks), text);
  }

  static String command(Case wanted, Program.Simulated program, String ranks, String text) {
    Smpirun smpirun = new Smpirun(program.simulator(), ranks);
    return program instanceof Program.Replay
        ? smpirun.replay(TraceWriter.INDEX, logsToFile(wanted))
        : smpirun.time(text, TIMES);
  }

  /** A scenario's checks may look for lines of the log on standard error. */
  private static boolean logsToFile(Case wanted) {
    return wanted.checks().isEmpty();
  }

  List<Glob> files() {
    return List.of(new Glob(replay == null ? TIMES : Smpirun.REPLAY_LOG));
  }

  /** The launch that writes a program's time-independent trace. A replay has its trace already. */
  Optional<Task> recording() {
    if (replay != null) {
      return Optional.empty();
    }
    String command =
        new Smpirun(program.simulator(), Integer.toString(ranks))
            .record(steps.render(wanted.program().text()), SIZES);
    return Optional.of(new Task(steps.launch(command, null), false, RECORDED, 1));
  }

  /** Launches the recording, unless that is done, and keeps the trace. */
  List<Source> record(Task.Launcher launcher, CaseLog log) throws IOException {
    if (replay == null && sizes.isEmpty()) {
      Launch launch = launcher.launch(recording().orElseThrow());
      try {
        new FailureCause(launch.outcome())
            .requireSuccess("the simulation", wanted.schedule().timeout());
        requireFinished(launch.outcome());
      } catch (CaseFailure e) {
        log.add("the simulation", launch.outcome());
        throw e;
      }
      for (Path file : launch.written().values()) {
        sizes.add(
            new Source(
                Files.copy(file, folder.resolveSibling("trace-" + sizes.size() + ".txt")),
                "the recorded trace"));
      }
    }
    return sizes;
  }

  Sample sample(Launch launch) throws IOException {
    if (replay != null) {
      Path log = launch.written().getOrDefault(Smpirun.REPLAY_LOG, launch.outcome().stderr());
      return replay.sample(new Source(log, "SimGrid's log"), basis);
    }
    Path times = launch.written().get(TIMES);
    if (times == null || sizes.isEmpty()) {
      throw new CaseFailure(
          "SimGrid wrote no trace. Was the program built with smpicc, and does it call MPI_Init? Leave the tracing options to Ranksum.");
    }
    return SimulatedProfile.ofProgram(
        new Source(times, TIMES), sizes, ranks, basis, wanted.program().repeatsExactly());
  }

  /** {@code smpirun} exits with 0 after a deadlock, and after {@code MPI_Abort}. */
  static void requireFinished(Outcome outcome) throws IOException {
    if (!CaseLog.end(outcome.stderr()).contains("Stalling SMPI instance")) {
      return;
    }
    SortedSet<Integer> waiting = new TreeSet<>();
    boolean aborted = false;
    try (Lines lines = new Lines(new Source(outcome.stderr(), "SimGrid's log"))) {
      for (String line = lines.next(); line != null; line = lines.next()) {
        Matcher actor = WAITING.matcher(line);
        if (actor.find()) {
          waiting.add(Integer.valueOf(actor.group(1)));
        }
        aborted |= line.contains("MPI_Abort was called");
      }
    }
    throw new CaseFailure(
        aborted
            ? "the simulated program called MPI_Abort" + new FailureCause(outcome).text()
            : waiting.isEmpty()
                ? "a simulated rank ended without MPI_Finalize."
                : "the simulation ended in a deadlock: "
                    + (waiting.size() == 1
                        ? "rank " + waiting.first() + " waits"
                        : "ranks " + Words.some(waiting, 16) + " wait")
                    + " for ever.");
  }
}
