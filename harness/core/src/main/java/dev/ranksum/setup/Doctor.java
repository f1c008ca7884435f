package dev.ranksum.setup;

import dev.ranksum.files.Text;
import dev.ranksum.instrument.Instrument;
import dev.ranksum.instrument.InstrumentScripts;
import dev.ranksum.instrument.registry.Instruments;
import dev.ranksum.launch.Gpus;
import dev.ranksum.launch.Machine;
import dev.ranksum.launch.MpiLauncher;
import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.batch.Scheduler;
import dev.ranksum.launch.container.ContainerEngine;
import dev.ranksum.launch.keep.KeptFolders;
import dev.ranksum.launch.local.ScratchShell;
import dev.ranksum.launch.runtimes.Runtimes;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.Defaults;
import dev.ranksum.model.Project;
import dev.ranksum.model.spec.Program;
import dev.ranksum.model.spec.RuntimeName;
import dev.ranksum.text.Resource;
import dev.ranksum.text.Words;
import dev.ranksum.vcs.Git;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds out what works on this machine, by trying it. */
public final class Doctor {
  private static final String NEEDS_MPI =
      "Scenarios with mpi: are skipped. Install openmpi-bin and libopenmpi-dev, or use --runtime container.";

  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private Doctor() {}

  /**
   * One thing that was tried.
   *
   * @param detail what was found, or what to do about it
   */
  public record Diagnosis(String subject, boolean works, String detail) {}

  public static List<Diagnosis> examine(Project project) throws IOException {
    List<Diagnosis> found = new ArrayList<>();
    found.add(new Diagnosis("java", true, Runtime.version().toString()));
    try (ScratchShell shell = new ScratchShell()) {
      Machine machine = Machine.parse(shell.output(Machine.survey(null, List.of("mpicc", "git"))));
      found.add(
          new Diagnosis(
              "testbed",
              true,
              machine.testbed(Defaults.RUNTIME)
                  + " ("
                  + machine.cpu()
                  + ", "
                  + Words.count(machine.cores(), "core")
                  + ")"));
      found.add(git(new Git(project.root()), machine));
      found.add(mpi(shell, machine));
      for (Instrument instrument : Instruments.ALL) {
        found.add(instrument(shell, instrument));
      }
      found.add(
          tool(
              shell,
              "ctest",
              "ctest --show-only=json-v1 | grep -q ctestInfo && ctest --version | sed -n 1p",
              "Scenarios with ctest: need CMake 3.14 or later."));
      found.add(
          tool(
              shell,
              "pytest",
              "{ v=$(pytest --version 2>&1) || v=$(python3 -m pytest --version 2>&1); } && echo \"$v\"",
              "Scenarios with pytest: need it. Install it, or activate the project's environment."));
      found.add(keptBuilds(shell));
      found.add(
          tool(
              shell,
              "ccache",
              "ccache --version | sed -n 1p",
              "After any change, a kept build compiles everything. Install ccache."));
      found.add(gpus(Gpus.parse(shell.output(Gpus.SURVEY))));
      found.add(
          tool(
              shell,
              "simgrid",
              "smpirun --version",
              "Replays and simulations are skipped. Install libsimgrid-dev."));
      found.add(
          tool(
              shell,
              RuntimeName.APPTAINER,
              "apptainer --version || singularity --version",
              "There is no apptainer on the PATH."));
      for (Scheduler scheduler : Runtimes.schedulers()) {
        found.add(
            tool(
                shell,
                scheduler.name(),
                scheduler.check().script(),
                scheduler.check().otherwise()));
      }
    }
    try (ContainerEngine engine = ContainerEngine.connect()) {
      found.add(new Diagnosis("containers", true, engine.describe()));
    } catch (CaseFailure e) {
      found.add(new Diagnosis("containers", false, e.getMessage()));
    }
    return found;
  }

  private static Diagnosis git(Git git, Machine machine) {
    Optional<String> refusal = git.refusal();
    return new Diagnosis(
        "git",
        refusal.isEmpty() && !machine.missing().contains("git"),
        refusal
            .or(() -> git.describeCommit().map(commit -> "at " + commit))
            .orElse("no commit here, so baselines will not name one"));
  }

  private static Diagnosis keptBuilds(ScratchShell shell) throws IOException {
    String obstacle = shell.output(KeptFolders.CHECK).strip();
    return new Diagnosis(
        "strace",
        obstacle.isEmpty(),
        obstacle.isEmpty()
            ? "sees what a build reads, so a kept build can be reused"
            : "A kept build is never reused, since " + obstacle + ".");
  }

  private static Diagnosis instrument(ScratchShell shell, Instrument instrument)
      throws IOException {
    Outcome outcome =
        shell.run(InstrumentScripts.check(instrument, List.of()), shell.folder(), PATIENCE);
    String answer = Text.read(outcome.stdout()).strip().replaceFirst("^error: ", "");
    return new Diagnosis(instrument.name(), outcome.succeeded(), answer);
  }

  private static Diagnosis gpus(Gpus gpus) {
    boolean any = !gpus.devices().isEmpty();
    return new Diagnosis(
        "gpus",
        any,
        any
            ? gpus.tools().get(Gpus.MODELS) + ", driver " + gpus.tools().get(Gpus.DRIVER)
            : "There is no NVIDIA or AMD GPU here, so cases with gpus_per_rank need a cluster.");
  }

  private static Diagnosis tool(ScratchShell shell, String subject, String script, String otherwise)
      throws IOException {
    String answer = shell.output("{ " + script + "; } 2>/dev/null").strip();
    return new Diagnosis(subject, !answer.isEmpty(), answer.isEmpty() ? otherwise : answer);
  }

  /**
   * Two ranks must see each other: with the launcher of another MPI, each would run alone and say
   * nothing.
   */
  private static Diagnosis mpi(ScratchShell shell, Machine machine) throws IOException {
    MpiLauncher launcher = machine.launcher();
    boolean hasMpicc = !machine.missing().contains("mpicc");
    String compiler = hasMpicc ? "mpicc" : "cc";
    String compile = compiler + " -o ranks ranks.c";
    shell.write("ranks.c", Resource.text(Doctor.class, "ranks.c"));
    if (Cray.isLoaded() && (launcher == null || launcher.family() == MpiLauncher.Family.PALS)) {
      return crayMpi(shell, compile, launcher);
    }
    if (launcher == null || !(hasMpicc || Cray.isLoaded())) {
      return new Diagnosis(
          "mpi",
          false,
          "no " + (launcher == null ? "mpirun" : "mpicc") + " on the PATH. " + NEEDS_MPI);
    }
    String launch =
        launcher.command(
            new Program.Placement(2, null, null, null), null, "", "./ranks", List.of());
    String output = shell.output(compile + " && " + launch).strip();
    if (output.contains("2 ranks")) {
      return new Diagnosis("mpi", true, launcher.describe() + " compiles and runs 2 ranks");
    }
    return new Diagnosis(
        "mpi",
        false,
        output.contains("1 ranks")
            ? compiler
                + " and "
                + launcher.program()
                + " belong to different MPIs, so every rank runs alone. Set \"launcher\", or mend the PATH."
            : launcher.describe()
                + " cannot compile and run 2 ranks: "
                + Words.shortened(output, 400));
  }

  /** A Cray starts ranks only in a job, so no more than the compiler is tried. */
  private static Diagnosis crayMpi(ScratchShell shell, String compile, @Nullable MpiLauncher pals)
      throws IOException {
    String output = shell.output(compile + " && echo compiled").strip();
    return output.endsWith("compiled")
        ? new Diagnosis(
            "mpi",
            true,
            "Cray's MPI compiles a program. Not tried: starting it in a job, with "
                + (pals == null ? "the scheduler's launcher" : "PALS " + pals.version()))
        : new Diagnosis(
            "mpi",
            false,
            "Cray's MPI cannot compile a program. Is the module cray-mpich loaded? "
                + Words.shortened(output, 400));
  }
}
