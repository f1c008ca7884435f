package dev.ranksum.instrument.work;

import dev.ranksum.instrument.path.LaunchPath;
import dev.ranksum.instrument.path.PathLog;
import dev.ranksum.instrument.team.LaunchTeams;
import dev.ranksum.instrument.valgrind.LaunchedJobs;
import dev.ranksum.instrument.valgrind.ProgramRecord;
import dev.ranksum.instrument.valgrind.StartedProgram;
import dev.ranksum.instrument.valgrind.ValgrindFormat;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.code.Executed;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * What the work counter leaves of each program that a launch starts: a record, and for each of its
 * processes Valgrind's log and the counts, in Callgrind's format.
 */
final class WorkFormat extends ValgrindFormat {
  /** A turn of a loop that polls takes about this many instructions outside MPI. */
  private static final int AROUND_A_POLL = 20;

  WorkFormat() {
    super("work");
  }

  @Override
  public List<String> keys() {
    return List.of(Work.CACHE, Work.THREADS, PathLog.COMPILER, IGNORE);
  }

  @Override
  public boolean embeds(String otherFormat) {
    return otherFormat.equals("callgrind");
  }

  @Override
  public Reader configure(Settings settings) {
    // Only the launch uses these keys. Reading them here shows a mistake before anything runs.
    settings.flag(Work.CACHE);
    Work.threads(settings);
    return super.configure(settings);
  }

  @Override
  protected void read(List<StartedProgram> programs, Sink sink) throws IOException {
    Set<String> tools = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    List<ProgramRecord> records = programs.stream().map(StartedProgram::about).toList();
    LaunchedJobs.requireWhole(records, sink.expectedRanks());
    TestTree tree = new TestTree(records);
    if (tree.isOfATest()) {
      requireNoPythonThreads(records, tree);
    }
    CostsByPlace costs = new CostsByPlace(tree.isOfATest());
    Executed executed = new Executed();
    LaunchTeams teams = new LaunchTeams();
    LaunchPath path = new LaunchPath(teams);
    for (StartedProgram program : programs) {
      long before = costs.instructions();
      long imported = costs.imports().instructions();
      for (CallgrindFile.Summary file :
          new CountedProgram(program)
              .addTo(costs, sink.expectedRanks() > 1, tree.startsOthers(program.about()))) {
        tools.add(file.creator());
        executed.addInstructionsOf(file.executed());
      }
      PythonProgram.beside(program.logs()).ifPresent(python -> python.addLinesTo(executed));
      path.add(
          program,
          costs.instructions() - before,
          costs.imports().instructions() - imported,
          tree.startsOthers(program.about()));
      for (long[] turns : program.about().turns()) {
        costs.leaveOut(program.about().rank(), Counts.of(turns[0], turns[1], turns[2], turns[3]));
      }
      program.about().tools().forEach(tools::add);
    }
    if (costs.instructions() == 0) {
      throw new CaseFailure(
          tree.isOfATest()
              ? "no work was counted: the test ran only shells, tools such as cmake and diff, scripts that do little themselves, and programs that \"ignore\" names."
              : "no work was counted: the launch ran only shells, the system's small tools, and programs that \"ignore\" names.");
    }
    long polls = records.stream().mapToLong(ProgramRecord::polls).sum();
    double band = CostsByPlace.INSTRUCTIONS.counting().usualBand();
    if (polls * AROUND_A_POLL > band / 4 * costs.instructions()) {
      sink.note(
          "its count of work may not repeat: the program polled MPI "
              + Words.count(polls, "time")
              + ", and how often depends on timing. Have it wait instead, or widen the band.");
    }
    sink.executed(executed);
    path.nameSerialWork(costs.serialLines());
    path.sendTo(sink, CostsByPlace.REGION, String.join(", ", tools));
    teams.warning().ifPresent(sink::note);
    costs.evenOut(path.workers());
    costs.sendTo(sink, String.join(", ", tools));
  }

  /**
   * Nobody has chosen a suite's tests for counting, so one whose count follows the clock must not
   * become a gate.
   */
  private static void requireNoPythonThreads(List<ProgramRecord> records, TestTree tree) {
    boolean drivesPrograms =
        records.stream()
            .anyMatch(one -> one.kind() == ProgramRecord.Kind.PROGRAM || one.hasStartedMpi());
    if (records.stream()
        .anyMatch(one -> one.hasPythonThreads() && !(drivesPrograms && tree.startsOthers(one)))) {
      throw new CaseFailure(
          "it starts Python threads, as a Pool does. They take turns by the clock, so its count would not repeat.");
    }
  }
}
