package dev.ranksum.profile.format.caliper;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.profile.Series;
import dev.ranksum.profile.format.timing.CallPaths;
import dev.ranksum.text.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The values of a profile by call path, and the times that follow from the others along the tree.
 */
final class PathValues {
  private static final int MOST_SLOTS = 12_000_000;

  record Key(CallPaths.Node path, Labels labels, Measure measure) {}

  final CallPaths paths = new CallPaths();
  final Map<Key, Track> tracks = new LinkedHashMap<>();

  private long slots;

  /** The track of a key, with room for this slot. */
  Track track(Key key, int slot) {
    Track track = tracks.computeIfAbsent(key, unused -> new Track());
    if (slot >= track.slots()) {
      if (slots + slot - track.slots() > MOST_SLOTS || tracks.size() > Series.MOST) {
        throw new CaseFailure(
            "the profile has more than 12 million values or "
                + Words.count(Series.MOST, "metric")
                + ". Have Caliper reduce over ranks, or collect less.");
      }
      slots -= track.slots();
      track.set(slot, Double.NaN);
      slots += track.slots();
    }
    return track;
  }

  /**
   * Gives a profile that has one kind of time the other, and sizes the frames of the flame graph.
   */
  void complete() {
    boolean hasOwn = has(Measure.TIME);
    boolean hasInclusive = has(Measure.TIME_INCLUSIVE);
    paths.root().children().forEach(root -> complete(root, hasOwn, hasInclusive));
  }

  private boolean has(Measure measure) {
    return tracks.keySet().stream().anyMatch(key -> key.measure().equals(measure));
  }

  private void complete(CallPaths.Node path, boolean hasOwn, boolean hasInclusive) {
    for (CallPaths.Node child : path.children()) {
      complete(child, hasOwn, hasInclusive);
    }
    List<Track> beneath =
        path.children().stream()
            .flatMap(child -> find(child, Measure.TIME_INCLUSIVE).stream())
            .toList();
    if (!hasInclusive) {
      find(path, Measure.TIME).ifPresent(own -> addUp(path, own));
      beneath.forEach(child -> addUp(path, child));
    } else if (find(path, Measure.TIME_INCLUSIVE).isEmpty()) {
      beneath.forEach(child -> addUp(path, child));
    } else if (!hasOwn) {
      subtract(path, find(path, Measure.TIME_INCLUSIVE).orElseThrow(), beneath);
    }
    if (!path.region().equals(CaliperProfile.NO_REGION)) {
      find(path, Measure.TIME).ifPresent(own -> path.addOwn(own.weight()));
      if (hasInclusive) {
        find(path, Measure.TIME_INCLUSIVE).ifPresent(whole -> path.addInclusive(whole.weight()));
      }
    }
  }

  private void addUp(CallPaths.Node path, Track part) {
    Key key = new Key(path, Labels.NONE, Measure.TIME_INCLUSIVE);
    for (int slot = part.slots() - 1; slot >= 0; slot--) {
      if (part.has(slot) && Track.isAdditive(slot)) {
        Track whole = track(key, slot);
        whole.combine(slot, part.get(slot), Reduce.SUM);
        whole.resolution = Math.max(whole.resolution, part.resolution);
      }
    }
  }

  /** A maximum less its children's maxima is no rank's time, so callers keep only sum and mean. */
  private void subtract(CallPaths.Node path, Track whole, List<Track> beneath) {
    Track own = track(new Key(path, Labels.NONE, Measure.TIME), whole.slots() - 1);
    own.resolution = whole.resolution;
    int mean = Track.slotOf(Reduce.MEAN);
    int sum = Track.slotOf(Reduce.SUM);
    for (int slot = 0; slot < whole.slots(); slot++) {
      if (whole.has(slot) && (beneath.isEmpty() || Track.isAdditive(slot) || slot == mean)) {
        double left = whole.get(slot);
        for (Track child : beneath) {
          left -= child.get(slot);
        }
        own.set(slot, Math.max(0, left));
      }
    }
    // Caliper's mean is over the ranks that entered a region, which may be fewer for a child.
    if (!beneath.isEmpty() && own.has(mean) && whole.get(sum) > 0) {
      own.set(mean, whole.get(mean) * own.get(sum) / whole.get(sum));
    }
  }

  private Optional<Track> find(CallPaths.Node path, Measure measure) {
    return Optional.ofNullable(tracks.get(new Key(path, Labels.NONE, measure)));
  }
}
