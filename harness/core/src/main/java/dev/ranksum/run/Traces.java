package dev.ranksum.run;

import dev.ranksum.experiment.Experiment;
import dev.ranksum.experiment.ExperimentListener;
import dev.ranksum.experiment.Lab;
import dev.ranksum.experiment.Sampler;
import dev.ranksum.experiment.share.CoreLease;
import dev.ranksum.experiment.side.CaseLog;
import dev.ranksum.files.Owned;
import dev.ranksum.files.TempFolder;
import dev.ranksum.files.Trees;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Program;
import dev.ranksum.run.publish.RunFolder;
import dev.ranksum.trace.Trace;
import dev.ranksum.trace.TraceCheck;
import dev.ranksum.trace.TraceFiles;
import dev.ranksum.trace.TraceWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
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
    try (TempFolder scratch = new TempFolder()) {
      return check(
          TraceFiles.open(TraceFiles.among(paths, Path::toString), ranks, tickRate, scratch.path()),
          output);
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
    Lab lab =
        new Lab(
            project,
            folder.scratch(),
            new ExperimentListener() {
              @Override
              public void working(String caseId, String what) {
                progress.accept(what);
              }
            });
    Interruption interruption = new Interruption(lab::cancel);
    try (folder;
        interruption;
        lab;
        Experiment experiment =
            lab.open(
                wanted, new CaseLog(folder.path(), wanted.id().toString()), CoreLease.alone());
        Sampler sampler = experiment.allocate(experiment.build(), Optional.empty())) {
      return check(Trace.open(sampler.recordTrace(), program.ranks()), output);
    }
  }

  private static Checked check(Trace trace, @Nullable Path output) throws IOException {
    if (output != null) {
      requireEmpty(output);
      boolean existed = Files.exists(output);
      TraceWriter writer = new TraceWriter(trace, output);
      try (writer) {
        trace.forEach(writer::write);
        writer.index("");
      } catch (CaseFailure e) {
        for (Path file : writer.files()) {
          new Owned(output).delete(file, Owned.KNOWN);
        }
        if (!existed) {
          new Owned(output.resolve("..")).deleteIfEmpty(output);
        }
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
