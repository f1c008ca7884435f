package dev.ranksum.instrument.work;

import static dev.ranksum.instrument.valgrind.StartedProgram.OR_IGNORE;

import dev.ranksum.input.Source;
import dev.ranksum.instrument.valgrind.ProgramRecord;
import dev.ranksum.instrument.valgrind.StartedProgram;
import dev.ranksum.instrument.valgrind.ValgrindLog;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.profile.code.Place;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The work of one program that a launch started. It is counted whole, or the case fails. */
final class CountedProgram {
  /**
   * What a shell may spend on starting others. That depends on the machine's environment, so only
   * the rest is counted. Bash needs about a tenth of it to start.
   */
  private static final long SHELL_ALLOWANCE = 10_000_000;

  /** Why the counter writes a part after which a process does no more. */
  private static final String EXIT = "Program termination";

  private static final String EXEC = "execve";

  /** The log of the process that a program was started in: its ID holds the same number. */
  private static final Pattern OWN_PROCESS = Pattern.compile("-(\\d+)-\\d+\\.\\1\\.log$");

  /** Counted work in one of these shows that the library did not get in front of MPI. */
  private static final Pattern STARTS_MPI = Pattern.compile("PMPI_(Init(_thread)?|Session_init)");

  private final StartedProgram program;
  private final ProgramRecord about;
  private final List<Source> logs;

  CountedProgram(StartedProgram program) {
    this.program = program;
    about = program.about();
    logs = program.logs();
  }

  /**
   * Adds its work to that of the launch, and returns the files that it was read from.
   *
   * @param isParallel whether the launch is known to have several ranks
   * @param startsOthers whether it has started a launcher, or a program that is counted
   */
  List<CallgrindFile.Summary> addTo(CostsByPlace costs, boolean isParallel, boolean startsOthers)
      throws IOException {
    return switch (about.kind()) {
      case LAUNCHER -> {
        program.requireFollowed();
        yield List.of();
      }
      case TOOL -> {
        costs.addRank(about.rank());
        program.requireFollowed();
        yield List.of();
      }
      case SHELL -> about.hasStartedMpi() ? addProgram(costs, isParallel) : addShell(costs);
      case PYTHON -> {
        CountedProgram own = withoutItsStarts();
        yield startsOthers && !about.hasStartedMpi()
            ? own.addShell(costs)
            : own.addProgram(costs, isParallel);
      }
      case PROGRAM -> addProgram(costs, isParallel);
    };
  }

  /** Python forks to start a program, and closes as many files there as the machine allows. */
  private CountedProgram withoutItsStarts() throws IOException {
    List<Source> kept = new ArrayList<>();
    for (Source log : logs) {
      if (OWN_PROCESS.matcher(log.name()).find() || !onlyStartsAnother(log)) {
        kept.add(log);
      }
    }
    return new CountedProgram(new StartedProgram(about, kept));
  }

  private boolean onlyStartsAnother(Source fork) throws IOException {
    CallgrindFile.Summary file =
        new CountedProgram(new StartedProgram(about, List.of(fork)))
            .readCounts(new CostsByPlace())
            .get(0);
    return file.lastTrigger().equals(EXEC) && file.counts().instructions() < 2 * SHELL_ALLOWANCE;
  }

  private List<CallgrindFile.Summary> addProgram(CostsByPlace costs, boolean isParallel)
      throws IOException {
    Optional<PythonProgram> python = PythonProgram.beside(logs);
    CostsByPlace machineCode = python.isPresent() ? new CostsByPlace() : costs;
    List<CallgrindFile.Summary> files = readCounts(machineCode);
    python.ifPresent(interpreter -> interpreter.addTo(costs, machineCode, about));
    requireUninterrupted();
    if (files.stream()
            .flatMap(file -> file.functions().stream())
            .anyMatch(STARTS_MPI.asMatchPredicate())
        || (about.seemsToHoldItsMpi() && (isParallel || about.ranks() > 1))) {
      throw program.error(
          "has MPI linked statically, or looks its functions up by itself. Its waiting in MPI cannot be told from its work. Link it with MPI's shared library.");
    }
    files.forEach(file -> costs.addProcess(about.rank(), file));
    return files;
  }

  private List<CallgrindFile.Summary> addShell(CostsByPlace costs) throws IOException {
    List<CallgrindFile.Summary> files = readCounts(new CostsByPlace());
    Counts all =
        files.stream()
            .map(file -> file.counts().plus(file.ofImports()))
            .reduce(Counts.NONE, Counts::plus);
    costs.addRank(about.rank());
    if (all.instructions() > SHELL_ALLOWANCE) {
      requireUninterrupted();
      Counts beyond = all.times(1 - (double) SHELL_ALLOWANCE / all.instructions());
      String name = "(the shell of " + about.name() + ")";
      costs.addWhole(
          about.rank(), new Place("", 0, name, name, "", 0), beyond, files.get(0).hasCache());
    }
    return files;
  }

  private List<CallgrindFile.Summary> readCounts(CostsByPlace costs) throws IOException {
    if (logs.isEmpty()) {
      throw unfinished();
    }
    List<CallgrindFile.Summary> files = new ArrayList<>();
    for (Source log : logs) {
      Optional<String> obstacle = ValgrindLog.read(log).obstacle();
      if (obstacle.isPresent()) {
        throw program.error(obstacle.get());
      }
      Source counts = StartedProgram.beside(log, "out");
      if (!Files.exists(counts.path()) || Files.size(counts.path()) == 0) {
        throw unfinished();
      }
      CallgrindFile.Summary file;
      try {
        file = CallgrindFile.read(counts, costs);
      } catch (CaseFailure e) {
        throw new CaseFailure(
            "the count of " + about.title() + " cannot be read. " + e.getMessage(), e);
      }
      if (!List.of(EXIT, EXEC).contains(file.lastTrigger())) {
        throw unfinished();
      }
      files.add(file);
    }
    if (about.lacksTheLibrary()) {
      throw program.error(
          "did not load the work counter's library, so its work was not counted. Does it lack a library of its own, or use another libc than the compiler \"cc\"?"
              + OR_IGNORE);
    }
    return files;
  }

  private void requireUninterrupted() throws IOException {
    for (Source log : logs) {
      Optional<String> signal = ValgrindLog.read(log).interruption();
      if (signal.isPresent()) {
        throw program.error(
            "was ended by "
                + signal.get()
                + " while it worked, so its count depends on the clock. Let it end by itself, and mind that Valgrind slows it down."
                + OR_IGNORE);
      }
    }
  }

  private CaseFailure unfinished() throws IOException {
    return program
        .failure()
        .map(CaseFailure::new)
        .orElseGet(
            () ->
                program.error(
                    "left no whole count: it, or a process that it forked, was killed or was still running when the launch ended. Wait for each process in the background."
                        + OR_IGNORE));
  }
}
