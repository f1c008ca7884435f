package dev.ranksum.experiment.diagnosis;

import dev.ranksum.model.Location;
import dev.ranksum.model.code.SourceName;
import dev.ranksum.profile.code.Place;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A place on a stack that has been looked up.
 *
 * @param source the project's file behind it, from the project's root
 */
public record Frame(Place place, Optional<String> source) {
  private static final Pattern INSTALLED =
      Pattern.compile(
          "/(usr|lib\\w*)/.*|.*/(site-packages|dist-packages|python3[.\\d]*)(/.*)?|<.*"
              + "|.*/(libmpi|libpmpi|libfmpich|libopen-|libpmix|libuc[mpst]\\.|libfabric|mca_|libranksum-"
              + "|libpython|libc\\.|libgfortran|libstdc\\+\\+|libgcc_s|libg?omp|lib[at]san)[^/]*");

  /** Looks up places where the case was built. */
  public interface Finder {
    /** The heaviest are looked up first. Each place has a frame. */
    Map<Place, Frame> frames(Map<Place, Double> weights) throws IOException;
  }

  /** Whether a place is in the system, an MPI, a compiler's runtime or an installed package. */
  static boolean isInstalled(Place place) {
    return INSTALLED.matcher(place.object()).matches();
  }

  /** A library may have been compiled from a file with the name of one of the project's. */
  public Optional<Location> location() {
    return source
        .filter(unused -> place.line() > 0 && !isInstalled(place))
        .map(file -> new Location(file, place.line()));
  }

  /** "at halo.c:11", or without debug information "in exchange". */
  String where() {
    return place.line() > 0
        ? "at " + nameOf(place.file()) + ":" + place.line()
        : "in " + function();
  }

  String whereWithFunction() {
    return where() + (place.line() > 0 ? " in " + function() : "");
  }

  /** As a line of a stack. */
  String line() {
    String library = nameOf(place.object());
    return function()
        + (place.line() > 0
            ? " at " + location().map(Location::file).orElse(place.file()) + ":" + place.line()
            : place.function().contains(library) ? "" : " in " + library);
  }

  private String function() {
    return SourceName.of(place.function(), place.file());
  }

  static String nameOf(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
