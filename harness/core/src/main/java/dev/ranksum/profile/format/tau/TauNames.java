package dev.ranksum.profile.format.tau;

import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.profile.format.Measures;
import dev.ranksum.profile.format.MpiCalls;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the names of TAU's timers and events mean, in raw profiles and in {@code pprof}'s text
 * alike.
 */
final class TauNames {
  private static final Pattern LOCATION =
      Pattern.compile("\\[\\{[^}]*+} *+\\{[\\d,-]*+}(?:-\\{[\\d,-]*+})?]");
  private static final Pattern BLANKS = Pattern.compile("\\s+");
  private static final Pattern REPEATS_TIME =
      Pattern.compile(" => |\\[(SAMPLE|CONTEXT|SUMMARY|UNWIND)]|\\[ <[^>]*> = <");

  private static final Pattern PEER = Pattern.compile("(.* (?:to|from) node) (\\d+)");

  private static final Measure MESSAGES = Measure.count("events", "count");
  private static final Measure EVENTS = Measure.unsteadyCount("events", "count");
  private static final Measure EVENT_TOTAL = Measure.unsteadyCount("total", "");

  static final String REPEATED_TIMERS = "call paths, samples and splits by parameter";
  static final String REPEATED_EVENTS = "markers and events by call path or file";

  private TauNames() {}

  /** A user event: how often it happened, and the sum of its values. */
  record Event(String region, Labels labels, Measure count, Measure total) {}

  /**
   * The name to compare by. A source location moves whenever the code is edited, so it is dropped.
   */
  static String region(String name) {
    return BLANKS.matcher(LOCATION.matcher(name).replaceAll("")).replaceAll(" ").strip();
  }

  /** TAU's contexts are rarely used, so a context is folded into the thread's number. */
  static int thread(int context, int thread) {
    return context * 1_000_000 + thread;
  }

  /** Call paths, samples and splits by parameter repeat time that a flat row already has. */
  static boolean repeatsTime(String name) {
    return REPEATS_TIME.matcher(name).find();
  }

  /**
   * How often a program polls, and when TAU throttles a timer, depend on timing. The MPI library's
   * own I/O does too.
   */
  static Measure calls(String region, boolean posix) {
    return posix || region.endsWith("[THROTTLED]") || region.equals("-others-")
        ? Measures.UNSTEADY_CALLS
        : MpiCalls.calls(region);
  }

  /** Empty for an event that repeats another by call path or by file, and for a marker. */
  static Optional<Event> event(String name) {
    if (name.contains(" : ") || name.contains("<file=") || name.contains("_MARKER]")) {
      return Optional.empty();
    }
    String region = region(name);
    Matcher peer = PEER.matcher(region);
    Labels labels = peer.matches() ? Labels.of("peer", peer.group(2)) : Labels.NONE;
    boolean bytes =
        (region.startsWith("Message size") && !region.contains(" in wait"))
            || region.startsWith("MPI-IO Bytes");
    return Optional.of(
        new Event(
            peer.matches() ? peer.group(1) : region,
            labels,
            bytes ? MESSAGES : EVENTS,
            bytes ? Measure.BYTES : EVENT_TOTAL));
  }
}
