package dev.ranksum.instrument.memcheck;

import static dev.ranksum.instrument.valgrind.StartedProgram.OR_IGNORE;

import dev.ranksum.input.Source;
import dev.ranksum.instrument.valgrind.LaunchedJobs;
import dev.ranksum.instrument.valgrind.ProgramRecord;
import dev.ranksum.instrument.valgrind.StartedProgram;
import dev.ranksum.instrument.valgrind.ValgrindFormat;
import dev.ranksum.instrument.valgrind.ValgrindLog;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.code.DefectReport;
import dev.ranksum.profile.code.FoundDefects;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads Memcheck's errors, and proves that it followed each program to its end. */
final class MemcheckFormat extends ValgrindFormat {
  /** What Memcheck found in some programs, and the first of them that it did not finish. */
  private record Checked(List<DefectReport> defects, Optional<StartedProgram> unfinished) {}

  MemcheckFormat() {
    super("memcheck");
  }

  @Override
  protected void read(List<StartedProgram> programs, Sink sink) throws IOException {
    Checked checked = check(programs);
    try {
      requireWhole(programs, checked, sink.expectedRanks());
      sink.defects(checked.defects());
    } catch (CaseFailure e) {
      // An instrument cannot fail a suite's test, but what it has found is red.
      boolean isATest = programs.stream().anyMatch(one -> one.about().idInTest().isPresent());
      if (!isATest || checked.defects().isEmpty()) {
        throw new CaseFailure(e.getMessage() + firstOf(checked).map(" "::concat).orElse(""), e);
      }
      sink.defectsSoFar(checked.defects());
      sink.note("Memcheck did not check all of it: " + e.getMessage());
    }
  }

  @Override
  public Optional<String> whyFailed(List<Source> sources, boolean timedOut) throws IOException {
    Optional<String> ofValgrind = super.whyFailed(sources, timedOut);
    Optional<String> ofProgram = firstOf(check(programsAmong(sources)));
    return ofValgrind.map(why -> why + ofProgram.map(" "::concat).orElse("")).or(() -> ofProgram);
  }

  /** Later errors often only follow from the first. */
  private static Optional<String> firstOf(Checked checked) {
    return new FoundDefects(checked.defects(), Map.of())
        .sentences().stream().findFirst().map(first -> "Memcheck's first finding: " + first + ".");
  }

  private static Checked check(List<StartedProgram> programs) throws IOException {
    List<DefectReport> defects = new ArrayList<>();
    List<StartedProgram> unfinished = new ArrayList<>();
    boolean parallel =
        programs.stream().anyMatch(one -> one.about().ranks() > 0 || one.about().rank() > 0);
    for (StartedProgram program : watched(programs)) {
      boolean whole =
          !program.logs().isEmpty()
              && program.logs().stream()
                  .allMatch(log -> Files.exists(StartedProgram.beside(log, "xml").path()));
      for (Source xml : program.filesWith("xml")) {
        MemcheckFile file = MemcheckFile.read(xml);
        defects.addAll(
            ErrorOwner.among(file.errors(), parallel ? Set.of(program.about().rank()) : Set.of()));
        whole &= file.finished() || Files.exists(StartedProgram.beside(xml, "exec").path());
      }
      if (!whole) {
        unfinished.add(program);
      }
    }
    return new Checked(defects, unfinished.stream().findFirst());
  }

  /** The lowest rank first, since a defect is told as the first rank has it. */
  private static List<StartedProgram> watched(List<StartedProgram> programs) {
    return programs.stream()
        .filter(one -> isWatched(one.about().kind()))
        .sorted(Comparator.comparingInt(one -> one.about().rank()))
        .toList();
  }

  private static boolean isWatched(ProgramRecord.Kind kind) {
    return kind == ProgramRecord.Kind.PROGRAM || kind == ProgramRecord.Kind.PYTHON;
  }

  private static void requireWhole(List<StartedProgram> programs, Checked checked, int ranks)
      throws IOException {
    for (StartedProgram program : programs) {
      requireNoObstacle(program);
    }
    LaunchedJobs.requireWhole(programs.stream().map(StartedProgram::about).toList(), ranks);
    if (checked.unfinished().isPresent()) {
      StartedProgram program = checked.unfinished().get();
      throw program
          .failure()
          .map(CaseFailure::new)
          .orElse(
              program.error(
                  "was not checked to its end: it, or a process that it forked, was killed or was still running when the launch ended. Wait for each process in the background."
                      + OR_IGNORE));
    }
    if (watched(programs).isEmpty()) {
      throw new CaseFailure(
          "no program was checked: the launch ran only shells, the system's tools, and programs that \"ignore\" names.");
    }
  }

  private static void requireNoObstacle(StartedProgram program) throws IOException {
    program.requireFollowed();
    Optional<String> sanitizer = program.about().sanitizer();
    if (sanitizer.isPresent()) {
      throw program.error(
          "is built with "
              + sanitizer.get()
              + ", which cannot run under Valgrind. Build this case without -fsanitize, or take \"memcheck\" out of its \"collect\".");
    }
    if (program.about().isLinkedStatically()) {
      throw program.error(
          "is linked statically, so Memcheck cannot see its malloc. Link it without -static."
              + OR_IGNORE);
    }
    for (Source log : program.logs()) {
      Optional<String> obstacle = ValgrindLog.read(log).obstacle();
      if (obstacle.isPresent()) {
        throw program.error(obstacle.get());
      }
    }
  }
}
