package dev.ranksum.experiment.diagnosis;

import static java.util.Objects.requireNonNull;

import dev.ranksum.profile.code.Place;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The stacks of some ranks, with their functions and lines. */
record Stacks(Map<Place, Frame> frames) {
  static Stacks of(List<RankRecord> records, Frame.Finder finder) throws IOException {
    Map<Place, Double> weights = new HashMap<>();
    for (RankRecord record : records) {
      shown(record).forEach(place -> weights.put(place, Frame.isInstalled(place) ? 1.0 : 2.0));
    }
    return new Stacks(weights.isEmpty() ? Map.of() : finder.frames(weights));
  }

  /** Where in its own code an MPI waits or gives up changes from run to run, and tells nothing. */
  private static List<Place> shown(RankRecord record) {
    List<Place> stack = record.stack();
    int first = 0;
    for (int i = 0; i < stack.size() && !record.hasCrashed(); i++) {
      first = isRanksums(stack.get(i)) ? i + 1 : first;
    }
    return stack.stream().skip(first).filter(place -> !isRanksums(place)).toList();
  }

  private static boolean isRanksums(Place place) {
    return Frame.nameOf(place.object()).startsWith("libranksum-");
  }

  /** Without the frames that start a program, such as the main that a Fortran compiler adds. */
  private List<Frame> all(RankRecord record) {
    return shown(record).stream()
        .map(place -> requireNonNull(frames.get(place)))
        .filter(frame -> !frame.place().function().matches("_start|_*libc_start\\w*"))
        .filter(
            frame ->
                !(frame.place().function() + " " + frame.place().file())
                    .matches("main .*\\.[fF]\\w*"))
        .toList();
  }

  /**
   * The frames that are to blame, innermost first: those in the project's source, or without any,
   * those that are not installed.
   */
  List<Frame> own(RankRecord record) {
    List<Frame> all = all(record);
    List<Frame> inSource = all.stream().filter(frame -> frame.location().isPresent()).toList();
    return inSource.isEmpty()
        ? all.stream().filter(frame -> !Frame.isInstalled(frame.place())).toList()
        : inSource;
  }

  Optional<Frame> innermost(RankRecord record) {
    return own(record).stream().findFirst();
  }

  /** A run of equal frames is one line. */
  List<String> lines(RankRecord record) {
    List<String> all = all(record).stream().map(Frame::line).toList();
    List<String> lines = new ArrayList<>();
    int first = 0;
    for (int i = 0; i < all.size(); i++) {
      if (i + 1 == all.size() || !all.get(i + 1).equals(all.get(i))) {
        lines.add(all.get(i) + (i > first ? " (" + (i - first + 1) + " frames)" : ""));
        first = i + 1;
      }
    }
    return lines;
  }
}
