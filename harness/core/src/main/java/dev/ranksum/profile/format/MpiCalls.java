package dev.ranksum.profile.format;

import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Unit;
import java.util.List;
import java.util.regex.Pattern;

/** What several formats know about MPI's functions. */
public final class MpiCalls {
  public static final Measure POSIX_TIME =
      Measure.cost("posix_time", Unit.SECONDS).gated(Gate.BY_SHARE);
  public static final Measure POSIX_TIME_OF =
      Measure.cost("posix_time_of", Unit.SECONDS).gated(Gate.WHEN_NAMED);
  public static final Measure PEAK_BYTES = Measure.cost("peak_bytes", "B").gated(Gate.WHEN_NAMED);
  public static final Measure NEVER_COMPLETED = Measure.count("never_completed", "count");
  public static final Measure REQUESTS = Measure.count("requests", "count");

  /** The bounds of I/O request sizes: 4, 64 and 256 KiB, each the lower bound of the next class. */
  public static final List<String> REQUEST_SIZES = List.of("0-4K", "4K-64K", "64K-256K", "256K+");

  private static final Pattern POLLS =
      Pattern.compile(
          "MPI_(Test\\w*|Im?probe|Waitsome|Win_test|Request_get_status(_all|_any|_some)?|Parrived|Wtime)\\b.*");

  private MpiCalls() {}

  /** How often a program polls depends on timing. */
  public static Measure calls(String function) {
    return POLLS.matcher(function).matches() ? Measures.UNSTEADY_CALLS : Measure.CALLS;
  }
}
