package dev.ranksum.instrument.events;

import dev.ranksum.profile.code.Place;

/**
 * Where a program calls an MPI function.
 *
 * @param function such as {@code MPI_Send}
 * @param place {@link #UNKNOWN} if the stack could not be walked
 */
public record Site(String function, Place place) {
  public static final Place UNKNOWN = Place.at("", 0);
}
