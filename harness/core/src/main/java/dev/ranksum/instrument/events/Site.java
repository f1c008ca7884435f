package dev.ranksum.instrument.events;

import dev.ranksum.profile.code.Place;
import java.util.List;

/**
 * Where a program calls an MPI function.
 *
 * @param function such as {@code MPI_Send}
 * @param place {@link #UNKNOWN} if the stack could not be walked
 * @param callers the calls that have led to the place, innermost first
 */
public record Site(String function, Place place, List<Place> callers) {
  public static final Place UNKNOWN = Place.at("", 0);
}
