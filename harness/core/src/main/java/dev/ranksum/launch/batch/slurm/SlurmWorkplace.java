package dev.ranksum.launch.batch.slurm;

import static java.util.Objects.requireNonNull;

import dev.ranksum.files.Trees;
import dev.ranksum.launch.Launch;
import dev.ranksum.launch.Machine;
import dev.ranksum.launch.MpiLauncher;
import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Step;
import dev.ranksum.launch.StepScript;
import dev.ranksum.launch.Workplace;
import dev.ranksum.launch.batch.Booking;
import dev.ranksum.launch.batch.Spool;
import dev.ranksum.launch.local.Apptainer;
import dev.ranksum.launch.local.LocalRuntime;
import dev.ranksum.launch.local.LocalWorkplace;
import dev.ranksum.model.metric.Load;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Program;
import dev.ranksum.model.spec.RuntimeName;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One revision of a case on a cluster: built on this machine, and launched through its case's
 * booking.
 */
final class SlurmWorkplace implements Workplace {
  private final Case wanted;
  private final Booking booking;
  private final boolean ownsBooking;
  private final Path folder;
  private final LocalWorkplace login;
  private final Map<Step, Spool.Task> tasks = new HashMap<>();

  /** Whether an earlier process of this run has built it, and a job may be using it. */
  private final boolean built;

  private boolean launchesFromHost;

  SlurmWorkplace(Case wanted, LocalRuntime runtime, Booking booking, boolean ownsBooking)
      throws IOException {
    this.wanted = wanted;
    this.booking = booking;
    this.ownsBooking = ownsBooking;
    folder = booking.addSide();
    built = Files.exists(folder.resolve("ready"));
    if (!built) {
      Trees.delete(folder);
    }
    login = runtime.open(wanted, folder);
  }

  @Override
  public String identity() {
    return login.identity() + "\n" + RuntimeName.SLURM;
  }

  @Override
  public Map<String, String> tools() {
    return login.tools();
  }

  @Override
  public String sourceFolder() {
    return login.sourceFolder();
  }

  @Override
  public String sharedFolder(String build) {
    return login.sharedFolder(build);
  }

  @Override
  public Outcome ask(Step step) throws IOException {
    Map<String, String> env = new HashMap<>(step.env());
    env.put("RANKSUM_SITE_LAUNCHER", SlurmLaunch.SRUN);
    return login.ask(new Step(step.setup(), step.script(), env, step.timeout()));
  }

  @Override
  public Outcome makeShared(String build, Step step) throws IOException {
    return login.makeShared(build, step);
  }

  @Override
  public void useShared(String build) {
    login.useShared(build);
  }

  @Override
  public void stage(List<Case.Input> inputs) throws IOException {
    login.stage(built ? List.of() : inputs);
  }

  @Override
  public Outcome build(Step step) throws IOException {
    return built ? Outcome.DONE_BEFORE : login.build(step);
  }

  @Override
  public String mpiCommand(
      MpiLauncher launcher, Program.Mpi mpi, String program, Collection<String> exported) {
    SlurmLaunch launch = new SlurmLaunch(wanted, mpi, launcher);
    Apptainer image = login.image();
    if (image == null) {
      return launch.command(program, exported);
    }
    launchesFromHost = launch.needsHostLauncher();
    return launchesFromHost
        ? launch.fromHost(image.prefix(sourceFolder()) + Shell.quote(image.image()) + " " + program)
        : login.mpiCommand(launcher, mpi, program, exported);
  }

  @Override
  public void expect(Step step, List<Glob> files, int times) throws IOException {
    Apptainer image = login.image();
    Spool.Task task =
        new Spool.Task(
            image == null || launchesFromHost ? step : image.around(step, sourceFolder()),
            StepScript.reset(login.work().toString(), folder.resolve("as-built").toString()),
            login.work(),
            files,
            times);
    tasks.put(step, task);
    booking.expect(task);
    Files.writeString(folder.resolve("ready"), "");
  }

  @Override
  public Machine occupy(Machine surveyed) throws IOException {
    return surveyed.on(booking.occupy());
  }

  @Override
  public void vacate() throws IOException {
    booking.vacate();
  }

  @Override
  public Load idleLoad() {
    return booking.lastLoad();
  }

  @Override
  public long clock() {
    return booking.clock();
  }

  @Override
  public Launch launch(Step step, List<Glob> files) throws IOException {
    return booking.launch(requireNonNull(tasks.get(step)));
  }

  @Override
  public void close() throws IOException {
    if (ownsBooking) {
      booking.vacate();
    }
  }
}
