package dev.ranksum.profile.format.petsc;

import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.format.timing.PrintedReport;
import dev.ranksum.profile.format.timing.ProfilerFormat;
import dev.ranksum.profile.format.timing.Readings;
import java.io.IOException;
import java.io.Reader;

/** PETSc's {@code -log_view}. A region is a stage, {@code STAGE/EVENT}, or in XML a call path. */
public final class PetscFormat extends ProfilerFormat {
  public PetscFormat() {
    super("petsc");
  }

  @Override
  public boolean isMarkedBy(String line) {
    return line.contains(PetscSummary.MARK) || line.contains(PetscCsv.HEADER);
  }

  @Override
  public Reader configure(Settings settings) {
    return readingReports(PetscFormat::read);
  }

  private static void read(PrintedReport report, Readings readings, Sink sink) throws IOException {
    sink.mpiIsNotTimed();
    while (report.next()) {
      if (report.line().contains(PetscXml.MARK)) {
        PetscXml.read(report.source(), readings, sink);
        return;
      } else if (report.line().contains(PetscSummary.MARK)) {
        new PetscSummary(report, readings, sink).read();
      } else if (report.text().startsWith(PetscCsv.HEADER)) {
        new PetscCsv(report, readings, sink).read();
      }
    }
  }
}
