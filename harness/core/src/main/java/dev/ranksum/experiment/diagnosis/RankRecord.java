package dev.ranksum.experiment.diagnosis;

import dev.ranksum.profile.code.Place;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What {@code watch-stacks.h} and {@code watch-whereabouts.h} write of one rank.
 *
 * @param time in microseconds, by its node's clock
 * @param event deadlock, late, abort, exit, overflow, or the name of a signal
 * @param doing waits, in, polls, computes or sleeps; empty if a failure came outside MPI
 * @param call the MPI function that it is in; may be empty
 * @param error the class of a fatal error of MPI; may be empty
 * @param stack innermost first, and then the frames of Python
 */
record RankRecord(
    String job,
    int rank,
    int ranks,
    long time,
    String event,
    int code,
    String doing,
    String call,
    String error,
    List<Awaited> awaited,
    List<Place> stack) {
  private static final Pattern HEAD =
      Pattern.compile("rank (\\d{1,7}) of (\\d{1,7}) at (\\d{1,18}) (\\w+)(?: (-?\\d{1,10}))?");
  private static final Pattern DOING =
      Pattern.compile("(waits|in|polls|computes|sleeps)(?: (MPI_\\w+))?");
  private static final Pattern AWAITED =
      Pattern.compile("for (\\w+|-) (to|from|-) (\\w+) (\\w+) (\\w+|-)");
  private static final Pattern ERROR = Pattern.compile("error (\\w+)");
  private static final Pattern FRAME = Pattern.compile("frame (\\p{XDigit}{1,16}) (.+)");
  private static final Pattern OF_PYTHON =
      Pattern.compile(" +File \"(.+)\", line (\\d{1,9}) in (.+)");

  /**
   * A message or a collective. A word that does not apply is "-".
   *
   * @param request the function that started it, unless that is the call itself
   * @param maker the function that made its communicator
   */
  record Awaited(String request, String direction, String peer, String tag, String maker) {
    /** Such as "from 0, tag 7"; empty for a plain collective. */
    String text() {
      List<String> parts = new ArrayList<>();
      if (!direction.equals("-")) {
        parts.add(direction + " " + (peer.equals("any") ? "any rank" : peer));
        parts.add(tag.equals("any") ? "any tag" : "tag " + tag);
      }
      if (!maker.equals("-")) {
        parts.add("on a communicator from MPI_" + maker);
      }
      return ((request.equals("-") ? "" : "MPI_" + request + " ") + String.join(", ", parts))
          .strip();
    }

    Awaited withoutPeer() {
      return new Awaited(request, direction, "", tag, maker);
    }
  }

  /** A rank may be killed while it writes, so only whole lines count. */
  static Optional<RankRecord> parse(String job, String text) {
    List<String> lines = text.substring(0, text.lastIndexOf('\n') + 1).lines().toList();
    Matcher head = HEAD.matcher(lines.isEmpty() ? "" : lines.get(0));
    if (!head.matches()) {
      return Optional.empty();
    }
    Optional<Matcher> doing = matching(DOING, lines).findFirst();
    List<Awaited> awaited =
        matching(AWAITED, lines)
            .map(
                parts ->
                    new Awaited(
                        parts.group(1),
                        parts.group(2),
                        parts.group(3),
                        parts.group(4),
                        parts.group(5)))
            .toList();
    List<Place> stack =
        Stream.concat(
                matching(FRAME, lines)
                    .map(
                        parts ->
                            Place.at(
                                Words.printable(parts.group(2)),
                                Long.parseUnsignedLong(parts.group(1), 16))),
                matching(OF_PYTHON, lines)
                    .map(
                        parts ->
                            Place.inScript(
                                Words.printable(parts.group(1)),
                                Integer.parseInt(parts.group(2)),
                                parts.group(3))))
            .toList();
    return Optional.of(
        new RankRecord(
            job,
            Integer.parseInt(head.group(1)),
            Integer.parseInt(head.group(2)),
            Long.parseLong(head.group(3)),
            head.group(4),
            head.group(5) == null ? 0 : (int) Long.parseLong(head.group(5)),
            doing.map(parts -> parts.group(1)).orElse(""),
            doing.map(parts -> parts.group(2)).orElse(""),
            matching(ERROR, lines).findFirst().map(parts -> parts.group(1)).orElse(""),
            awaited,
            stack));
  }

  private static Stream<Matcher> matching(Pattern pattern, List<String> lines) {
    return lines.stream().map(pattern::matcher).filter(Matcher::matches);
  }

  boolean isDeadlocked() {
    return event.equals("deadlock");
  }

  boolean hasFailed() {
    return !isDeadlocked() && !event.equals("late");
  }

  /** MPICH can be set to end its own fatal errors with a signal. */
  boolean hasCrashed() {
    return (event.startsWith("SIG") || event.equals("overflow")) && !isEndedByMpi();
  }

  /** Within the call that it was making, and with no fault of memory. */
  boolean isEndedByMpi() {
    return !call.isEmpty()
        && (event.equals("exit")
            || (event.equals("SIGABRT")
                && stack.stream()
                    .filter(frame -> !frame.object().contains("/libc."))
                    .limit(1)
                    .anyMatch(frame -> frame.object().contains("/libmpi"))
                && stack.stream().takeWhile(frame -> frame.object().contains("/libc.")).count()
                    <= 3));
  }

  /** Whether it cannot go on by itself. */
  boolean isHeldUp() {
    return hasFailed()
        || doing.equals("waits")
        || doing.equals("polls")
        || call.equals("MPI_Finalize");
  }
}
