package dev.ranksum.profile.code;

import java.util.List;

/**
 * One rank's receives or probes from any source at one place, in one launch.
 *
 * @param job its number among the launch's jobs
 * @param sources what the first few of them matched, in their order
 * @param hadAChoice whether one of them might have matched another source
 */
public record Wildcard(int job, int rank, Place place, List<Integer> sources, boolean hadAChoice) {
  /**
   * Whether they are known to have matched otherwise in another launch. One may have ended early.
   */
  public boolean differsFrom(Wildcard other) {
    int both = Math.min(sources.size(), other.sources.size());
    return !sources.subList(0, both).equals(other.sources.subList(0, both));
  }
}
