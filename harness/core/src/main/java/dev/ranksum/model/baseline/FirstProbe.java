package dev.ranksum.model.baseline;

import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Role;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the first probe did not count, so that its baselines say nothing of it. */
public final class FirstProbe {
  public static final String SOURCE = "probe";

  /** The version of the probe that counts the whole standard. */
  public static final int SUCCESSOR = 2;

  /** Among the whole sources of a file, tells that a later probe measured it. */
  public static final String SUPERSEDED = SOURCE + " " + SUCCESSOR;

  private static final Pattern UNCOUNTED_REQUESTS =
      Pattern.compile("MPI_(?!([BSR]s|S)end_|Recv_|Session_|Barrier_|Threadcomm_)\\w+_init");
  private static final Pattern UNCOUNTED_TO_PEERS =
      Pattern.compile("MPI_(Psend_init|Isendrecv(_replace)?|Stream_i?send|(Is|S)end_enqueue)");
  private static final Pattern TO_PEERS =
      Pattern.compile("(?i)MPI_\\w*(send|put|accumulate|fetch_and_op|compare_and_swap)\\w*");
  private static final Pattern UNCOUNTED =
      Pattern.compile(
          "MPI_((?!([BSR]s|S)end_init|Recv_init)\\w+_init|Isendrecv(_replace)?|Stream_\\w+|\\w+_enqueue"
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

  /** Whether a call that it missed adds to a metric that sums over calls of many kinds. */
  public static boolean addsTo(MetricKey total, Role role, MetricKey call) {
    String during = call.labels().values().get(Labels.DURING);
    if (total.region().equals("messages")) {
      Pattern senders = during == null ? UNCOUNTED_TO_PEERS : TO_PEERS;
      return (during == null || during.equals(Labels.BEFORE_INIT))
          && senders.matcher(call.region()).matches();
    }
    return total.region().startsWith("MPI_Start")
        && role == Role.BYTES
        && during == null
        && UNCOUNTED_REQUESTS.matcher(call.region()).matches();
  }
}
