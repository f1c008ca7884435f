package dev.ranksum.stats.growth;

import dev.ranksum.stats.Doubles;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the laws of series that were counted at the same sizes. With several axes, it finds the
 * factors along each, and then the sum of their products that fits all sizes.
 */
public final class LawFinder {
  /** The share by which two counts of the same program may differ. */
  public static final double JITTER = 2e-4;

  public static final int FEWEST_SIZES = 4;

  /** A law whose score is within this factor of the best may be the true one. */
  private static final double RIVAL = 100;

  /** No jitter makes or breaks a law that is this unlikely to fit by chance. */
  private static final double CLEAR = Fit.MOST_CHANCE / 100;

  private final List<Doubles> sizes;
  private final Doubles target;
  private final List<List<Integer>> rows;

  /** The lines of one loop often have the same counts. */
  private final Map<Doubles, Optional<Law>> known = new HashMap<>();

  /** The sizes are in their order, by the first axis and then by the next. */
  public LawFinder(List<Doubles> sizes, Doubles target) {
    this.sizes = sizes;
    this.target = target;
    rows = IntStream.range(0, target.size()).mapToObj(axis -> row(sizes, axis)).toList();
  }

  /**
   * The indices of the most sizes that differ on one axis alone. Of several, the last are taken.
   */
  public static List<Integer> row(List<Doubles> sizes, int axis) {
    Map<List<Double>, List<Integer>> rows = new HashMap<>();
    for (int index = 0; index < sizes.size(); index++) {
      List<Double> others = sizes.get(index).stream().boxed().collect(Collectors.toList());
      others.remove(axis);
      if (sizes.lastIndexOf(sizes.get(index)) == index) {
        rows.computeIfAbsent(others, unused -> new ArrayList<>()).add(index);
      }
    }
    return rows.values().stream()
        .max(Comparator.<List<Integer>>comparingInt(List::size).thenComparing(row -> row.get(0)))
        .orElseThrow();
  }

  /** Empty if the series follows none. */
  public Optional<Law> find(Doubles counts) {
    return known.computeIfAbsent(counts, this::search);
  }

  private Optional<Law> search(Doubles counts) {
    List<Fit> fits =
        rows.size() == 1 ? fits(Form.OF_ONE_AXIS, sizes, counts, target) : acrossAxes(counts);
    if (fits.isEmpty()) {
      return Optional.empty();
    }
    Fit best = fits.get(0);
    double low = rivals(fits, 0).mapToDouble(fit -> fit.least(0)).min().orElseThrow();
    double firm = rivals(fits, JITTER).mapToDouble(fit -> fit.least(JITTER)).min().orElseThrow();
    boolean clear = fits.stream().anyMatch(fit -> fit.hasMajorLead() && fit.chance() <= CLEAR);
    return Optional.of(
        new Law(
            best.terms(),
            best.lead().factors(),
            best.value(),
            low,
            clear && best.hasMajorLead() ? firm : 0));
  }

  /**
   * At sizes that double, a stepwise law is the twin of a smooth one. So it is only a rival where
   * steps have been seen.
   */
  private static Stream<Fit> rivals(List<Fit> fits, double jitter) {
    Fit best = fits.get(0);
    return fits.stream()
        .filter(fit -> best.form().isStepwise() || !fit.form().isStepwise())
        .filter(
            fit ->
                fit.score() <= RIVAL * best.score()
                    || (fit.misfit() <= 2 * jitter && fit.hasMajorLead()));
  }

  private List<Fit> acrossAxes(Doubles counts) {
    List<List<Factor>> best = new ArrayList<>();
    List<List<Factor>> lowest = new ArrayList<>();
    for (int axis = 0; axis < rows.size(); axis++) {
      List<Fit> fits = along(axis, counts);
      if (fits.isEmpty()) {
        return fits;
      }
      best.add(factorsOf(fits.get(0)));
      lowest.add(
          factorsOf(rivals(fits, 0).min(Comparator.comparingDouble(Fit::value)).orElseThrow()));
    }
    // Where one rank is a special case, it is so at every size.
    for (int skipped = 0; skipped <= rows.size(); skipped++) {
      List<Integer> kept = withoutSmallest(skipped - 1);
      List<Fit> fits =
          Stream.of(best, lowest)
              .distinct()
              .flatMap(
                  factors ->
                      fits(
                          Form.across(factors),
                          kept.stream().map(sizes::get).toList(),
                          Doubles.of(kept.stream().mapToDouble(counts::get)),
                          target)
                          .stream())
              .sorted(Comparator.comparingDouble(Fit::score))
              .toList();
      if (!fits.isEmpty()) {
        return fits;
      }
    }
    return List.of();
  }

  /** The indices of the sizes that are not the smallest on an axis; all for -1. */
  private List<Integer> withoutSmallest(int axis) {
    return IntStream.range(0, sizes.size())
        .filter(
            index ->
                axis < 0 || sizes.get(index).get(axis) > sizes.get(rows.get(axis).get(0)).get(axis))
        .boxed()
        .toList();
  }

  private List<Fit> along(int axis, Doubles counts) {
    List<Integer> row = rows.get(axis);
    return fits(
        Form.OF_ONE_AXIS,
        row.stream().map(index -> Doubles.of(sizes.get(index).get(axis))).toList(),
        Doubles.of(row.stream().mapToDouble(counts::get)),
        Doubles.of(target.get(axis)));
  }

  private static List<Factor> factorsOf(Fit fit) {
    return fit.form().terms().stream().map(term -> term.get(0)).toList();
  }

  /** The best first. No further term is tried once a law is exact at all sizes. */
  private static List<Fit> fits(
      List<List<Form>> byTerms, List<Doubles> sizes, Doubles counts, Doubles target) {
    List<Fit> fits = new ArrayList<>();
    for (List<Form> forms : byTerms) {
      forms.forEach(form -> Fit.of(form, sizes, counts, target).ifPresent(fits::add));
      if (fits.stream().anyMatch(fit -> fit.exact() && fit.form().skipped() == 0)) {
        break;
      }
    }
    fits.sort(Comparator.comparingDouble(Fit::score));
    return fits;
  }

  /** What a steeper power than that of a term explains of some counts, along one axis. */
  public Optional<Steepening> steepening(Doubles counts, List<Factor> pace, int axis) {
    List<Integer> row = rows.get(axis);
    return Steepening.of(
        row.stream().map(index -> Doubles.of(sizes.get(index).get(axis))).toList(),
        Doubles.of(row.stream().mapToDouble(counts::get)),
        Doubles.of(target.get(axis)),
        pace.get(axis));
  }

  /** Whether counts rise far more steeply than a term, over the last three sizes of some axis. */
  public boolean outgrows(Doubles counts, Term pace) {
    for (int axis = 0; axis < rows.size(); axis++) {
      List<Integer> row = rows.get(axis);
      boolean steeper = true;
      for (int step = row.size() - 2; step < row.size(); step++) {
        Doubles from = sizes.get(row.get(step - 1));
        Doubles to = sizes.get(row.get(step));
        double usual = Math.max(1, pace.at(to) / pace.at(from));
        double margin = Math.sqrt(Math.max(usual, to.get(axis) / from.get(axis)));
        steeper &= counts.get(row.get(step)) > margin * usual * counts.get(row.get(step - 1));
      }
      if (steeper) {
        return true;
      }
    }
    return false;
  }
}
