package dev.ranksum.instrument.memcheck;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.profile.code.DefectReport;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Where something happened, innermost frame first, and whether the program itself did it. */
record Stack(List<ValgrindFrame> frames) {
  static final Stack NONE = new Stack(List.of());

  /** Valgrind loses its way in some assembly code of libc, and then takes any word for a frame. */
  Stack {
    List<ValgrindFrame> inRuntime = frames.stream().takeWhile(ValgrindFrame::isOfARuntime).toList();
    if (!inRuntime.isEmpty()
        && frames.stream()
            .skip(inRuntime.size())
            .limit(1)
            .allMatch(one -> one.object().isEmpty())) {
      frames = inRuntime;
    }
  }

  /** Whether it ends before the runtime's caller. */
  boolean isCutShort() {
    return frames.stream().allMatch(ValgrindFrame::isOfARuntime);
  }

  /** The program's frames. A library is the program's unless it is MPI, a runtime or a host. */
  List<ValgrindFrame> own() {
    int outside = outermostOfMpi() + 1;
    List<ValgrindFrame> callers = plain(frames.subList(outside, frames.size()));
    // MPI also calls unknown libraries. Only an object that has called MPI can hold a callback.
    Set<String> objects = callers.stream().map(ValgrindFrame::object).collect(toSet());
    frames.stream().filter(ValgrindFrame::isOfMpi).forEach(frame -> objects.remove(frame.object()));
    return IntStream.range(0, frames.size())
        .filter(
            i ->
                i < outside
                    ? objects.contains(frames.get(i).object())
                    : callers.contains(frames.get(i)))
        .mapToObj(frames::get)
        .toList();
  }

  private static List<ValgrindFrame> plain(List<ValgrindFrame> some) {
    return some.stream().filter(frame -> !frame.isOfARuntime() && !frame.isOfAHost()).toList();
  }

  /** Whether the program did it, at most through a runtime such as libc. */
  boolean isTheProgramsDoing() {
    return frames.stream()
        .filter(not(ValgrindFrame::isOfARuntime))
        .findFirst()
        .filter(own()::contains)
        .isPresent();
  }

  /** The function of MPI that the program has called, such as {@code MPI_Send}. */
  Optional<String> mpiCall() {
    return frames.stream()
        .map(ValgrindFrame::function)
        .filter(name -> name.matches("P?MPI_\\w+"))
        .reduce((inner, outer) -> outer)
        .map(name -> name.substring(name.indexOf("MPI_")));
  }

  boolean isInMpi() {
    return outermostOfMpi() >= 0 && !isTheProgramsDoing();
  }

  /** The function of a runtime that the program has called, such as {@code memcpy}. */
  Optional<String> runtimeCall() {
    return frames.stream()
        .takeWhile(ValgrindFrame::isOfARuntime)
        .reduce((inner, outer) -> outer)
        .map(frame -> frame.function().replaceFirst("[@(].*", ""))
        .filter(not(String::isEmpty));
  }

  /** It ends with a parallel region, since only one of the threads has that region's callers. */
  DefectReport.Site site(boolean identifies) {
    List<ValgrindFrame> own = own();
    return new DefectReport.Site(
        frames.stream()
            .dropWhile(not(own::contains))
            .takeWhile(not(ValgrindFrame::isOfOpenMp))
            .filter(own::contains)
            .map(ValgrindFrame::toPlace)
            .toList(),
        identifies);
  }

  private int outermostOfMpi() {
    return IntStream.range(0, frames.size()).filter(i -> frames.get(i).isOfMpi()).max().orElse(-1);
  }
}
