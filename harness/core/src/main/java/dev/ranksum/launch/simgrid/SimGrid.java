package dev.ranksum.launch.simgrid;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.files.Text;
import dev.ranksum.launch.Scripts;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.spec.Simulator;
import dev.ranksum.text.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The platform and the host file that {@code smpirun} is given. */
public final class SimGrid {
  /** In a case's work folder, for all that SimGrid is given. */
  public static final String FOLDER = "ranksum-simgrid";

  private static final Pattern REPEATED_HOST = Pattern.compile("(.*?)\\s*:\\s*(\\d{1,7})");

  private final int ranks;
  private final String fingerprint;

  /** Writes the platform and the host file into a folder. */
  public SimGrid(Simulator simulator, int ranks, Path folder) throws IOException {

    this.ranks = ranks;
    Path platform = Files.createDirectories(folder).resolve("platform.xml");
    if (simulator.platform() instanceof Simulator.Cluster cluster) {
      Files.writeString(
          platform,
          Scripts.render(
              SimGrid.class,
              "cluster.xml.peb",
              Map.of("cluster", cluster, "hosts", requireNonNullElse(cluster.hosts(), ranks))));
    } else if (simulator.platform() instanceof Simulator.Described described) {
      Files.writeString(platform, text(described.file()));
    }
    List<String> hosts = simulator.hostfile() == null ? List.of() : hosts(simulator.hostfile());
    Files.write(folder.resolve("hosts"), hosts);
    String description =
        simulator.platform() instanceof Simulator.Cluster cluster
            ? cluster.hosts()
                + " "
                + cluster.speed()
                + " "
                + cluster.bandwidth()
                + " "
                + cluster.latency()
            : Files.readString(platform).replaceAll("(?s)<!--.*?-->|\\s+", "");
    fingerprint = Digest.of(description + hosts).substring(0, 8);
  }

  /** Tells platforms apart, whatever their comments and layout. */
  public String fingerprint() {
    return fingerprint;
  }

  /**
   * {@code smpirun} would need Python for {@code host:4}, and would take a carriage return for part
   * of a name.
   */
  private List<String> hosts(Path hostfile) throws IOException {
    List<String> hosts =
        text(hostfile)
            .lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty() && !line.startsWith("#"))
            .flatMap(
                line -> {
                  Matcher repeated = REPEATED_HOST.matcher(line);
                  return repeated.matches()
                      ? Collections.nCopies(Integer.parseInt(repeated.group(2)), repeated.group(1))
                          .stream()
                      : Stream.of(line);
                })
            .limit(ranks)
            .toList();
    if (hosts.isEmpty()) {
      throw new CaseFailure(
          hostfile.getFileName() + " names no host. Write one a line, or leave \"hostfile\" out.");
    }
    return hosts;
  }

  private static String text(Path file) throws IOException {
    return Text.read(file).replace("\r\n", "\n");
  }
}
