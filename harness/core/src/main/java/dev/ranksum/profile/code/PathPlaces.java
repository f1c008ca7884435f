package dev.ranksum.profile.code;

import dev.ranksum.model.path.CriticalPath;
import dev.ranksum.model.path.PathShare;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Gives the shares of a critical path their lines, and keeps the leading ones. */
final class PathPlaces {
  private static final int MOST_SHARES = 24;

  /** A place with less than this share of the path explains nothing. */
  private static final double LEAST_SHARE = 1e-3;

  private PathPlaces() {}

  static CriticalPath of(CriticalPath path, Located located) {
    List<PathShare> placed = new ArrayList<>();
    for (int i = 0; i < path.shares().size(); i++) {
      PathShare share = path.shares().get(i);
      List<Place> stack = located.stacks().get(i).stack();
      placed.add(stack.isEmpty() ? share : at(share, stack.get(0), located));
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

  private static PathShare at(PathShare share, Place place, Located located) {
    if (place.object().isEmpty() && place.file().isEmpty()) {
      return share;
    }
    return share.at(
        Breakdowns.name(place.function()),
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
