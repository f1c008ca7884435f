package dev.ranksum.profile.code;

import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A defect, as the reader that found it tells it. A baseline knows it by its kind and by the text
 * of the lines of its {@link Site}s, in any order. The words, the ranks and the count only explain.
 * Reports of one kind with the same lines are one defect, which has the first one's sentence.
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
   * @param stack innermost first. The first frame in the project's own source is the place. A frame
   *     is {@link Place#at an address} within the call's instruction, or {@link Place#inScript a
   *     line}
   * @param identifies false for a place that only explains, such as where a block was allocated
   */
  public record Site(List<Place> stack, boolean identifies) implements Part {}

  public Stream<Site> sites() {
    return sentence.stream().filter(Site.class::isInstance).map(Site.class::cast);
  }

  /** The same, with other frames in its stacks. */
  public DefectReport with(UnaryOperator<Place> better) {
    return new DefectReport(
        kind,
        sentence.stream()
            .map(
                part ->
                    part instanceof Site site
                        ? new Site(site.stack().stream().map(better).toList(), site.identifies())
                        : part)
            .toList(),
        ranks,
        times);
  }

  public static Part words(String text) {
    return new Words(text);
  }

  public static Part at(Place... stack) {
    return new Site(List.of(stack), true);
  }
}
