package dev.ranksum.profile.code;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A defect, as the reader that found it tells it. A baseline knows it by its kind and by the text
 * of the statements of its {@link Site}s, in any order. The words, the ranks and the count only
 * explain. Reports of one kind with the same call paths are one defect, which has the first one's
 * sentence.
 *
 * @param kind a few plain words that stay the same in later releases, such as "latent deadlock"
 * @param sentence what follows the kind and a colon, such as "rank 0 waits in MPI_Send at ", a
 *     site, "; rank 1 waits in MPI_Send at ", a site. The first site gets the annotation
 * @param ranks those that have it; none for a program without MPI
 * @param times how often it happened
 */
public record DefectReport(String kind, List<Part> sentence, Set<Integer> ranks, long times) {
  /** A piece of the sentence. */
  public sealed interface Part {}

  public record Words(String text) implements Part {}

  /** A name that a baseline knows the defect by too. The sentence does not show it. */
  public record Subject(String name) implements Part {}

  /**
   * A place, which reads like {@code halo.c:11}.
   *
   * @param stack innermost first. The first frame in the project's own source is the place, and the
   *     others there are its call path. A frame is {@link Place#at an address} within the call's
   *     instruction, or {@link Place#inScript a line}
   * @param identifies false for a place that only explains, such as where a block was allocated
   */
  public record Site(List<Place> stack, boolean identifies) implements Part {
    Site with(Function<Place, List<Place>> better) {
      return new Site(stack.stream().map(better).flatMap(List::stream).toList(), identifies);
    }
  }

  public record OnRanks(Site site, Set<Integer> ranks) {}

  /**
   * Reads like "halo.c:11 on rank 0 and at halo.c:20 on ranks 1-2", after the words for one line or
   * for several. Sites on one line are told once.
   */
  public record Listing(String ofOne, String ofSeveral, List<OnRanks> all) implements Part {
    Listing with(Function<Place, List<Place>> better) {
      return new Listing(
          ofOne,
          ofSeveral,
          all.stream().map(one -> new OnRanks(one.site().with(better), one.ranks())).toList());
    }
  }

  public Stream<Site> sites() {
    return sentence.stream()
        .flatMap(
            part ->
                part instanceof Listing listing
                    ? listing.all().stream().map(OnRanks::site)
                    : part instanceof Site site ? Stream.of(site) : Stream.empty());
  }

  /** The same, with other frames in its stacks. An address has several where calls are inlined. */
  public DefectReport with(Function<Place, List<Place>> better) {
    return new DefectReport(
        kind,
        sentence.stream()
            .map(
                part ->
                    part instanceof Listing listing
                        ? listing.with(better)
                        : part instanceof Site site ? site.with(better) : part)
            .toList(),
        ranks,
        times);
  }

  public static Part words(String text) {
    return new Words(text);
  }

  public static Site at(Place... stack) {
    return new Site(List.of(stack), true);
  }
}
