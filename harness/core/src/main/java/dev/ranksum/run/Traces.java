package dev.ranksum.run;

import dev.ranksum.experiment.side.CaseLog;
import dev.ranksum.experiment.side.Occupation;
import dev.ranksum.experiment.side.Side;
import dev.ranksum.experiment.side.SideFactory;
import dev.ranksum.files.Trees;
import dev.ranksum.launch.RunContext;
import dev.ranksum.launch.runtimes.Runtimes;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Program;
import dev.ranksum.run.publish.RunFolder;
import dev.ranksum.trace.Replay;
import dev.ranksum.trace.Trace;
import dev.ranksum.trace.TraceCheck;
import dev.ranksum.trace.TraceFiles;
import dev.ranksum.trace.TraceWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The work of {@code ranksum trace}. */
public final class Traces {
  private Traces() {}

  /** What a check found. */
  public record Checked(Trace trace, TraceCheck check) {}

  /**
   * Checks a trace.
   *
   * @param output a folder to write it to in today's dialect; null for none
   */
  public static Checked check(
      List<Path> paths, int ranks, OptionalDouble tickRate, @Nullable Path output)
      throws IOException {
    Path scratch = Files.createTempDirectory("ranksum");
    try {
      return check(
          Replay.open(TraceFiles.among(paths, Path::toString), ranks, tickRate, scratch), output);
    } finally {
      Trees.discard(scratch);
    }
  }

  /** Builds and launches a simulated case, and writes its trace to a folder. */
  public static Checked record(Project project, Case wanted, Path output, Consumer<String> progress)
      throws IOException {
    if (!(wanted.program() instanceof Program.Simulate program)) {
      throw new InputException(
          wanted.id() + " has no \"simulate\" key, so it has no trace to record.");
    }
    requireEmpty(output);
    RunFolder folder = new RunFolder(project, RunFolder.newId());
    Path scratch = folder.scratch().resolve("case");
    Runtimes runtimes = new Runtimes(new RunContext(project, folder.scratch(), progress));
    CaseLog log = new CaseLog(folder.path(), wanted.id().toString());
    Interruption interruption = new Interruption(runtimes::cancel);
    try (folder;
        interruption;
        runtimes;
        Side side = new SideFactory(runtimes).open(wanted, scratch, log);
        Occupation occupation = Occupation.of(side.survey().build(progress))) {
      return check(Trace.open(occupation.own().recordTrace(), program.ranks()), output);
    }
  }

  private static Checked check(Trace trace, @Nullable Path output) throws IOException {
    if (output != null) {
      requireEmpty(output);
      try (TraceWriter writer = new TraceWriter(trace, output)) {
        trace.forEach(writer::write);
        writer.index("");
      } catch (CaseFailure e) {
        Trees.delete(output);
        throw e;
      }
    }
    return new Checked(trace, TraceCheck.of(trace, action -> {}));
  }

  private static void requireEmpty(Path output) throws IOException {
    if (!Trees.children(output).isEmpty() || Files.isRegularFile(output)) {
      throw new InputException(
          output + " is not empty, and nothing is overwritten. Give --output a new folder.");
    }
  }
}
