package dev.ranksum.instrument.path;

import dev.ranksum.model.path.PathShare;
import dev.ranksum.profile.code.Place;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One run of an outermost parallel region of a process's first thread, as a model of its team has
 * played it. It takes the place of what that thread's clock has counted meanwhile.
 *
 * @param begin that thread's {@code path_clock()} as it entered the region
 * @param end the same as it left
 * @param callsBefore the process's {@code calls_of_mpi} as the region began
 * @param calls for each MPI call within the region, by its number, how long after the region's
 *     start its thread gets to it. A wait there delays the rest of the region
 * @param length how long the region takes in the model
 * @param work what the clocks of its threads have counted, without the prices of the constructs
 * @param shares by place. Their values are means over the team, and add up to the length
 * @param spans for the timeline, and for each thread's work. A thread is idle where it has none
 */
public record ParallelRegion(
    long begin,
    long end,
    long callsBefore,
    Map<Long, Long> calls,
    long length,
    long work,
    int threads,
    List<Share> shares,
    List<Span> spans) {
  /**
   * A part of the region's length.
   *
   * @param use {@code PARALLEL}, {@code IDLE}, {@code QUEUE} or {@code UNFOLLOWED}
   * @param what for a queue, such as {@code critical section} or {@code lock}; else empty
   * @param threads how many of the team had work, where the use is {@code PARALLEL}; else 0
   */
  public record Share(PathShare.Use use, String what, Place place, double value, int threads) {}

  /**
   * What a thread does for a while, counted from the region's start.
   *
   * @param use {@code PARALLEL} for work, or {@code QUEUE}
   */
  public record Span(int thread, long from, long to, PathShare.Use use, boolean isOnThePath) {}

  /** The regions of one process, in their order. */
  public interface Reader extends Closeable {
    /** Null after the last. */
    @Nullable ParallelRegion next() throws IOException;

    /** After the last: what the model could not follow, each as a phrase such as "nested teams". */
    Set<String> unfollowed();
  }
}
