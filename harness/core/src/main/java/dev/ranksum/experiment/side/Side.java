package dev.ranksum.experiment.side;

import static java.util.Objects.requireNonNull;

import dev.ranksum.launch.Machine;
import dev.ranksum.launch.Workplace;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Program;
import dev.ranksum.profile.reduce.Samples;
import dev.ranksum.verdict.Scaling;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One revision of a case: its workplace, built and ready, and what its launches have given. */
public final class Side implements Closeable {
  public final Case wanted;
  public final Workplace place;
  public final CaseLog log;
  private final Scaling scaling;
  private @Nullable Repeater repeater;
  private Samples samples = new Samples();

  public Side(Case wanted, Workplace place, CaseLog log, Scaling scaling) {
    this.wanted = wanted;
    this.place = place;
    this.log = log;
    this.scaling = scaling;
  }

  public void prepare(
      CaseBuilder workshop, Machine machine, Path scratch, Consumer<String> progress)
      throws IOException {
    Simulation simulation =
        wanted.program() instanceof Program.Simulated program
            ? new Simulation(wanted, program, machine, scratch)
            : null;
    workshop.prepare(wanted, place, log, progress);
    if (simulation != null) {
      place.stage(List.of(simulation.input()));
    }
    repeater = new Repeater(wanted, place, machine, simulation, log);
  }

  public Repeater repeater() {
    return requireNonNull(repeater);
  }

  public Samples samples() {
    return samples;
  }

  public void startAfresh() {
    samples = new Samples();
  }

  public Measured measured() {
    Measured measured = samples.measured();
    scaling.keep(wanted, measured);
    return scaling.withEfficiency(wanted, measured);
  }

  @Override
  public void close() throws IOException {
    place.close();
  }
}
