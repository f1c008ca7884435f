package dev.ranksum.model.baseline;

import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Role;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the first probe did not count, so that its baselines say nothing of it. */
public final class FirstProbe {
  public static final String SOURCE = "probe";

  /** Among the whole sources of a file, tells that a later probe measured it. */
  public static final String SUPERSEDED = "probe 2";

  private static final String SENDERS =
      "(?!([BSR]s|S)end_init|Recv_init)\\w+_init|Isendrecv(_replace)?|Stream_\\w+|\\w+_enqueue";
  private static final Pattern MOVES_DATA = Pattern.compile("MPI_(?!Session_)(" + SENDERS + ")");
  private static final Pattern UNCOUNTED =
      Pattern.compile(
          "MPI_("
              + SENDERS
              + "|Pready\\w*|Parrived|Session_\\w+|Buffer_\\w+|\\w+_buffer|\\w+_from_groups?|\\w+_port|\\w+_name"
              + "|(Comm|Win)_set_info|Request_get_status_\\w+|Threadcomm_\\w+"
              + "|Comm_(idup_with_info|spawn\\w*|accept|connect|join|revoke|shrink|i?agree))");

  private FirstProbe() {}

  /** What a file lists once all of a source is approved. */
  public static Stream<String> wholeSourcesFor(String source) {
    return source.equals(SOURCE) ? Stream.of(SOURCE, SUPERSEDED) : Stream.of(source);
  }

  public static boolean missed(MetricKey key) {
    return key.labels().values().containsKey(Labels.DURING)
        || UNCOUNTED.matcher(key.region()).matches();
  }

  /** Whether a call that it missed also adds to the {@link #isTotal totals}. */
  public static boolean addsToTotals(MetricKey key) {
    return MOVES_DATA.matcher(key.region()).matches()
        && !key.labels().values().containsKey(Labels.DURING);
  }

  /** Whether a metric sums over calls of many kinds. */
  public static boolean isTotal(MetricKey key, Role role) {
    return key.region().equals("messages")
        || (key.region().startsWith("MPI_Start") && role == Role.BYTES);
  }
}
