package dev.ranksum.run;

import dev.ranksum.experiment.side.CaseBuilder;
import dev.ranksum.experiment.side.CaseLog;
import dev.ranksum.experiment.side.Simulation;
import dev.ranksum.files.Trees;
import dev.ranksum.launch.Machine;
import dev.ranksum.launch.Workplace;
import dev.ranksum.launch.runtimes.Runtimes;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Program;
import dev.ranksum.profile.input.Source;
import dev.ranksum.run.publish.RunFolder;
import dev.ranksum.trace.Replay;
import dev.ranksum.trace.Trace;
import dev.ranksum.trace.TraceCheck;
import dev.ranksum.trace.TraceWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The work of {@code ranksum trace}. */
public final class Traces {
  private static final Pattern NO_TRACE =
      Pattern.compile("(?is)\\..*|.*\\.(xml|md|ya?ml)|host(s|file.*)|readme.*");

  private Traces() {}

  /** What a check found. */
  public record Checked(Trace trace, TraceCheck check) {}

  /** The files that some paths name. In a folder, a platform or a host file is passed over. */
  public static List<Source> sources(List<Path> paths, Function<Path, String> name)
      throws IOException {
    List<Source> sources = new ArrayList<>();
    for (Path path : paths) {
      Trees.files(
              path,
              file ->
                  !file.equals(path)
                      && NO_TRACE.matcher(String.valueOf(file.getFileName())).matches())
          .forEach(file -> sources.add(new Source(file, name.apply(file))));
    }
    if (sources.isEmpty()) {
      throw new CaseFailure(name.apply(paths.get(0)) + " holds no trace.");
    }
    return sources;
  }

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
      return check(Replay.open(sources(paths, Path::toString), ranks, tickRate, scratch), output);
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
    Runtimes runtimes = new Runtimes(new Runtimes.Setting(project, folder.scratch(), progress));
    Interruption interruption = new Interruption(runtimes::cancel);
    try (folder;
        interruption;
        runtimes;
        Workplace place = runtimes.get(wanted.site().runtime()).open(wanted, scratch)) {
      CaseBuilder workshop = new CaseBuilder();
      CaseLog log = new CaseLog(folder.path(), wanted.id().toString());
      Machine machine = workshop.survey(wanted, place, log);
      if (!machine.missing().isEmpty()) {
        throw new CaseFailure(wanted.id() + " needs " + String.join(", ", machine.missing()) + ".");
      }
      Simulation simulation = new Simulation(wanted, program, machine, scratch);
      workshop.prepare(wanted, place, log, progress);
      place.stage(List.of(simulation.input()));
      simulation.announce(place);
      place.occupy(machine);
      return check(Trace.open(simulation.record(place, log), program.ranks()), output);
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
