package dev.ranksum.stats.growth;

import static dev.ranksum.stats.growth.Factor.CUBE;
import static dev.ranksum.stats.growth.Factor.EDGE;
import static dev.ranksum.stats.growth.Factor.FIFTH;
import static dev.ranksum.stats.growth.Factor.FOURTH;
import static dev.ranksum.stats.growth.Factor.LINEAR;
import static dev.ranksum.stats.growth.Factor.ONE;
import static dev.ranksum.stats.growth.Factor.ROOT;
import static dev.ranksum.stats.growth.Factor.SIXTH;
import static dev.ranksum.stats.growth.Factor.SQUARE;
import static dev.ranksum.stats.growth.Factor.SURFACE;
import static dev.ranksum.stats.growth.Factor.THREE_HALVES;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.util.CombinatoricsUtils;

/**
 * A law without its coefficients.
 *
 * @param terms each with one factor for each axis
 * @param skipped how many of the smallest sizes it need not fit. One rank is often a special case
 */
record Form(List<List<Factor>> terms, int skipped) {
  /** By their number of terms, less one. */
  static final List<List<Form>> OF_ONE_AXIS =
      List.of(
          along(subsets(List.of(Factor.values()), 1)),
          along(subsets(List.of(Factor.values()), 2)),
          along(triples()));

  /** With more products than this, their larger subsets would be too many to try. */
  private static final int FEW_PRODUCTS = 9;

  /**
   * Of all triples, some would fit any four counts. So only those of real loops are tried: work
   * beside a linear and a fixed cost, and a grid with its faces and edges.
   */
  private static Stream<List<Factor>> triples() {
    return Stream.concat(
        Stream.of(Factor.values())
            .filter(factor -> factor != ONE && factor != LINEAR)
            .map(factor -> List.of(ONE, LINEAR, factor)),
        Stream.of(
            List.of(EDGE, SURFACE, LINEAR),
            List.of(ROOT, LINEAR, THREE_HALVES),
            List.of(ONE, SQUARE, CUBE),
            List.of(LINEAR, SQUARE, CUBE),
            List.of(SQUARE, CUBE, FOURTH),
            List.of(CUBE, FOURTH, FIFTH),
            List.of(ONE, CUBE, SIXTH),
            List.of(FOURTH, FIFTH, SIXTH)));
  }

  private static List<Form> along(Stream<List<Factor>> sums) {
    return sums.map(sum -> sum.stream().map(List::of).toList())
        .flatMap(terms -> Stream.of(new Form(terms, 0), new Form(terms, 1)))
        .toList();
  }

  /** The sums of products of some factors of each axis, by their number of terms. */
  static List<List<Form>> across(List<List<Factor>> byAxis) {
    List<List<Factor>> products = List.of(List.of());
    for (List<Factor> factors : byAxis) {
      List<List<Factor>> longer = new ArrayList<>();
      for (List<Factor> product : products) {
        factors.forEach(
            factor -> longer.add(Stream.concat(product.stream(), Stream.of(factor)).toList()));
      }
      products = longer;
    }
    List<List<Factor>> all = products;
    return IntStream.rangeClosed(1, Math.min(all.size(), all.size() > FEW_PRODUCTS ? 2 : 6))
        .mapToObj(count -> subsets(all, count).map(terms -> new Form(terms, 0)).toList())
        .toList();
  }

  private static <T> Stream<List<T>> subsets(List<T> all, int count) {
    List<List<T>> subsets = new ArrayList<>();
    CombinatoricsUtils.combinationsIterator(all.size(), count)
        .forEachRemaining(chosen -> subsets.add(IntStream.of(chosen).mapToObj(all::get).toList()));
    return subsets.stream();
  }

  /** About how many forms are as plausible as this one, any of which might fit by chance. */
  double rarity() {
    double rarity = 2.5 * Math.pow(2, terms.size()) * Math.pow(10, skipped);
    for (List<Factor> term : terms) {
      for (Factor factor : term) {
        rarity *= factor.rarity;
      }
    }
    return rarity;
  }

  boolean isStepwise() {
    return terms.stream().flatMap(List::stream).anyMatch(Factor::isStepwise);
  }
}
