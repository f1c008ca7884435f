package dev.ranksum.profile.format.timing;

import dev.ranksum.input.Source;
import dev.ranksum.profile.Format;
import dev.ranksum.profile.Sink;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * A profiler whose regions may be call paths, and for which a region that it omits took no time.
 */
public abstract class ProfilerFormat implements Format {
  private final String name;

  protected ProfilerFormat(String name) {
    this.name = name;
  }

  /** Reads one file, and says whether it had anything of this format. */
  protected interface FileReader {
    boolean read(PrintedReport report) throws IOException;
  }

  /** Reads the reports in one file. */
  protected interface ReportReader {
    void read(PrintedReport report, Readings readings, Sink sink) throws IOException;
  }

  @Override
  public final String name() {
    return name;
  }

  @Override
  public final boolean isComplete() {
    return true;
  }

  @Override
  public final boolean isMpi(String region) {
    return CallPaths.endsInMpi(region);
  }

  /** A reader for a profiler whose reports each call {@link Readings#startReport}. */
  protected final Reader readingReports(ReportReader reader) {
    return (sources, sink) -> {
      Readings readings = new Readings();
      readEach(
          sources,
          sink,
          report -> {
            int before = readings.reports();
            reader.read(report, readings, sink);
            return readings.reports() > before;
          });
      readings.sendTo(sink);
    };
  }

  /** Reads each file. Others may lie beside the profiles, and a note names them. */
  protected final void readEach(List<Source> sources, Sink sink, FileReader reader)
      throws IOException {
    List<String> others = new ArrayList<>();
    for (Source source : sources) {
      try (PrintedReport report = new PrintedReport(source)) {
        if (!reader.read(report)) {
          others.add(String.valueOf(source.path().getFileName()));
        }
      }
    }
    if (others.size() == sources.size()) {
      throw sources.get(0).error(1, "there is no " + name + " report in it.");
    }
    noteLeftOut(sink, "files without a " + name + " report", others);
  }

  /** Says which of some parts were left out, if any were. */
  public static void noteLeftOut(Sink sink, String what, Collection<String> names) {
    if (!names.isEmpty()) {
      sink.leftOut(what + " (" + Words.some(names, 4) + ")");
    }
  }
}
