package dev.ranksum.profile.format.framework;

import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.format.timing.ProfilerFormat;
import dev.ranksum.profile.format.timing.Readings;
import dev.ranksum.profile.format.timing.Report;
import java.io.IOException;

/** The reports of two of the Kokkos Tools: the space-time stack, and the simple kernel timer. */
public final class KokkosFormat extends ProfilerFormat {
  public KokkosFormat() {
    super("kokkos");
  }

  @Override
  public boolean isMarkedBy(String line) {
    return line.contains(SpaceTimeStack.BEGIN) || line.contains(KernelTimer.TOTAL);
  }

  @Override
  public Reader configure(Settings settings) {
    return (sources, sink) -> {
      Readings readings = new Readings();
      readEach(sources, sink, report -> read(report, readings, sink));
      readings.sendTo(sink);
    };
  }

  private static boolean read(Report report, Readings readings, Sink sink) throws IOException {
    int before = readings.reports();
    while (report.next()) {
      if (report.text().startsWith(SpaceTimeStack.BEGIN)) {
        new SpaceTimeStack(report, readings, sink).read();
      } else if (report.text().equals("Regions:") || report.text().equals("Kernels:")) {
        KernelTimer.read(report, readings, sink);
      }
    }
    return readings.reports() > before;
  }
}
