package dev.ranksum.profile.format.framework;

import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.format.timing.PrintedReport;
import dev.ranksum.profile.format.timing.ProfilerFormat;
import dev.ranksum.profile.format.timing.Readings;
import java.io.IOException;
import java.io.Reader;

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
    return readingReports(KokkosFormat::read);
  }

  private static void read(PrintedReport report, Readings readings, Sink sink) throws IOException {
    while (report.next()) {
      if (report.text().startsWith(SpaceTimeStack.BEGIN)) {
        new SpaceTimeStack(report, readings, sink).read();
      } else if (report.text().equals("Regions:") || report.text().equals("Kernels:")) {
        KernelTimer.read(report, readings, sink);
      }
    }
  }
}
