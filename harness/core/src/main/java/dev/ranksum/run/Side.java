package dev.ranksum.run;

import static java.util.Objects.requireNonNull;

import dev.ranksum.launch.Machine;
import dev.ranksum.launch.Workplace;
import dev.ranksum.model.Case;
import dev.ranksum.model.Measured;
import dev.ranksum.model.Program;
import dev.ranksum.profile.Samples;
import dev.ranksum.verdict.Scaling;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One revision of a case: its workplace, built and ready, and what its launches have given. */
final class Side implements Closeable {
  final Case wanted;
  final Workplace place;
  final CaseLog log;
  private final Scaling scaling;
  private @Nullable Repeater repeater;
  private Samples samples = new Samples();

  Side(Case wanted, Workplace place, CaseLog log, Scaling scaling) {
    this.wanted = wanted;
    this.place = place;
    this.log = log;
    this.scaling = scaling;
  }

  void prepare(Workshop workshop, Machine machine, Path scratch, Consumer<String> progress)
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

  Repeater repeater() {
    return requireNonNull(repeater);
  }

  Samples samples() {
    return samples;
  }

  void startAfresh() {
    samples = new Samples();
  }

  Measured measured() {
    Measured measured = samples.measured();
    scaling.keep(wanted, measured);
    return scaling.withEfficiency(wanted, measured);
  }

  @Override
  public void close() throws IOException {
    place.close();
  }
}
