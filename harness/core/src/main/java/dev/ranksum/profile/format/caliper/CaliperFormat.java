package dev.ranksum.profile.format.caliper;

import dev.ranksum.model.metric.Unit;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.format.timing.PrintedReport;
import dev.ranksum.profile.format.timing.ProfilerFormat;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.Optional;

/** Caliper's {@code .cali} streams, its json-split documents, and its printed reports. */
public final class CaliperFormat extends ProfilerFormat {
  public CaliperFormat() {
    super("caliper");
  }

  @Override
  public List<String> keys() {
    return List.of("partial", "unit", "inclusive");
  }

  @Override
  public boolean isMarkedBy(String line) {
    return CaliStream.isRecord(line) || line.contains(SplitJson.MARK) || TreeReport.isHeader(line);
  }

  @Override
  public Reader configure(Settings settings) {
    boolean partial = settings.flag("partial").orElse(false);
    Optional<Unit> unit = settings.oneOf("unit", List.of("s", "ms", "us", "ns")).map(Unit::named);
    Optional<Boolean> inclusive = settings.flag("inclusive");
    return (sources, sink) -> {
      CaliperProfile profile = new CaliperProfile(sink, unit);
      readEach(sources, sink, report -> read(report, profile, inclusive));
      profile.send(partial, sources.get(0));
    };
  }

  private static boolean read(
      PrintedReport report, CaliperProfile profile, Optional<Boolean> inclusive)
      throws IOException {
    boolean found = false;
    boolean more = report.next();
    while (more) {
      if (TreeReport.isHeader(report.line())) {
        found = true;
        more = new TreeReport(report, profile, inclusive).read();
      } else if (CaliStream.isRecord(report.line())) {
        new CaliStream(report, profile).read();
        return true;
      } else if (report.line().contains(SplitJson.MARK)) {
        new SplitJson(report.source(), profile).read();
        return true;
      } else {
        more = report.next();
      }
    }
    return found;
  }
}
