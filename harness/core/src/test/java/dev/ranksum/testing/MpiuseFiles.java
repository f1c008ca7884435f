package dev.ranksum.testing;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Writes SWIFT's {@code mpiuse} logs. */
public final class MpiuseFiles {
  private MpiuseFiles() {}

  public record Request(boolean send, int peer, String subtype, int tag, long bytes) {}

  /** All requests are posted, 1,000 ticks apart, and then complete in the same order. */
  public static String log(int rank, int step, List<Request> requests) {
    StringBuilder text =
        new StringBuilder(
            "# stic etic dtic step rank otherrank type itype subtype isubtype activation tag size sum\n");
    long ticks = 0;
    long inFlight = 0;
    for (int activation : new int[] {1, 0}) {
      for (Request request : requests) {
        long size = activation == 1 ? request.bytes() : -request.bytes();
        ticks += 1000;
        inFlight += size;
        text.append(
            Stream.of(
                    ticks,
                    5_000_000_000L + ticks,
                    activation == 1 ? 0 : 1000 * requests.size(),
                    step,
                    rank,
                    request.peer(),
                    request.send() ? "send" : "recv",
                    22,
                    request.subtype(),
                    9,
                    activation,
                    request.tag(),
                    size,
                    inFlight)
                .map(Object::toString)
                .collect(joining(" ", "", "\n")));
      }
    }
    DoubleSummaryStatistics sizes =
        requests.stream().mapToDouble(request -> request.bytes() / 1048576.0).summaryStatistics();
    return text
        + String.format(
            Locale.ROOT,
            "##\n## Number of requests: %d\n## Maximum request size: %.4f (MB)\n## Sum of all requests: %.4f (MB)\n## Mean of all requests: %.4f (MB)\n##\n",
            requests.size(),
            sizes.getMax(),
            sizes.getSum(),
            sizes.getAverage());
  }

  public static void write(Path folder, int rank, int step, List<Request> requests)
      throws IOException {
    Files.writeString(
        Files.createDirectories(folder)
            .resolve("mpiuse_report-rank" + rank + "-step" + step + ".dat"),
        log(rank, step, requests));
  }
}
