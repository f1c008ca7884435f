package dev.ranksum.profile.code;

import dev.ranksum.model.path.CriticalPath;
import dev.ranksum.model.path.PathShare;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gives the shares of a critical path their lines, and keeps the leading ones. */
final class PathPlaces {
  private static final int MOST_SHARES = 24;

  /** A place with less than this share of the path explains nothing. */
  private static final double LEAST_SHARE = 1e-3;

  private PathPlaces() {}

  static CriticalPath of(CriticalPath path, Located located) {
    List<Place> regions =
        IntStream.range(0, path.shares().size())
            .filter(i -> path.shares().get(i).use() == PathShare.Use.PARALLEL)
            .mapToObj(i -> located.stacks().get(i).stack())
            .flatMap(stack -> stack.stream().limit(1))
            .toList();
    List<PathShare> placed = new ArrayList<>();
    for (int i = 0; i < path.shares().size(); i++) {
      PathShare share = path.shares().get(i);
      List<Place> stack = located.stacks().get(i).stack();
      if (stack.isEmpty()) {
        placed.add(share);
      } else {
        Place place = share.use() == PathShare.Use.SERIAL ? beside(regions, stack) : stack.get(0);
        placed.add(at(share, place, functionOf(place, regions), located));
      }
    }
    List<PathShare> all = summed(placed.stream());
    double least =
        Math.max(
            LEAST_SHARE * path.length(),
            all.size() > MOST_SHARES ? all.get(MOST_SHARES).value() : 0);
    return path.with(
        summed(
            all.stream()
                .map(
                    one ->
                        one.value() > least
                            ? one
                            : new PathShare(one.use(), "", "", null, one.value(), 0))));
  }

  /** Of some inlined calls, the one in a function that has a parallel region. */
  private static Place beside(List<Place> regions, List<Place> stack) {
    return stack.stream()
        .filter(one -> regions.stream().anyMatch(it -> nameOf(it).equals(one.function())))
        .findFirst()
        .orElse(stack.get(0));
  }

  private static String nameOf(Place place) {
    return place.function().equals(FunctionName.OF_OPENMP) ? place.host() : place.function();
  }

  /** Code of OpenMP that has no name belongs to the function of the nearest region above it. */
  private static String functionOf(Place place, List<Place> regions) {
    if (!nameOf(place).equals(FunctionName.OF_OPENMP)) {
      return nameOf(place);
    }
    return regions.stream()
        .filter(one -> one.file().equals(place.file()) && one.line() <= place.line())
        .max(Comparator.comparingInt(Place::line))
        .map(PathPlaces::nameOf)
        .orElse(FunctionName.OF_OPENMP);
  }

  private static PathShare at(PathShare share, Place place, String function, Located located) {
    if (place.object().isEmpty() && place.file().isEmpty()) {
      return share;
    }
    return share.at(
        Breakdowns.name(function),
        place.line() <= 0
            ? null
            : Breakdowns.line(
                    located.sources().get(place.file()), place.file(), place.line(), 0, true)
                .onAPath());
  }

  /** One for each use and line, largest first. */
  private static List<PathShare> summed(Stream<PathShare> shares) {
    Map<List<?>, PathShare> byLine = new LinkedHashMap<>();
    shares.forEach(
        share -> {
          PathShare.Line line = share.line();
          byLine.merge(
              List.of(share.use(), share.what(), share.function(), line == null ? "" : line),
              share,
              (one, other) ->
                  new PathShare(
                      one.use(),
                      one.what(),
                      one.function(),
                      line,
                      one.value() + other.value(),
                      Math.max(one.threads(), other.threads())));
        });
    return byLine.values().stream()
        .sorted(Comparator.comparingDouble(PathShare::value).reversed())
        .toList();
  }
}
