package dev.ranksum.stats.growth;

import dev.ranksum.stats.Doubles;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.DecompositionSolver;
import org.apache.commons.math3.linear.QRDecomposition;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;

/**
 * One form, fitted to a series by least squares of the relative errors.
 *
 * @param misfit the largest relative error
 * @param exact whether there is no error at all
 * @param leadShare the largest share that its lead has of a count, or that of a smaller term which
 *     the target magnifies
 * @param chance how likely counts without a law are to be fitted this well
 * @param score the lower, the better it explains the series
 * @param swing how far its value would move if each count moved by its own size
 */
record Fit(
    Form form,
    List<Term> terms,
    Term lead,
    double value,
    double misfit,
    boolean exact,
    double leadShare,
    double chance,
    double score,
    double swing,
    boolean believable) {
  static final double MOST_CHANCE = 1e-3;

  /** A lead that has less of every count may be noise, which the target would magnify. */
  static final double MAJOR_SHARE = 0.3;

  private static final double MAGNIFIED = 2;
  private static final double DOUBT_OF_A_MINOR_LEAD = 30;

  /** Small whole numbers fit exactly by chance, so no error is taken to be below this. */
  private static final double LEAST_ERROR = 0.01;

  /** A count is a whole number, so an error below this is luck, unless there is none. */
  private static final double ROUNDING = 0.5;

  /** Terms that cancel each other can imitate any curve. */
  private static final double MOST_CANCELLING = 3;

  private static final double SINGULAR = 1e-9;

  /**
   * Empty unless the form is believable.
   *
   * @param sizes with the largest last
   */
  static Optional<Fit> of(Form form, List<Doubles> sizes, Doubles counts, Doubles target) {
    return anyOf(form, sizes, counts, target).filter(Fit::believable);
  }

  /** Empty only if the form cannot be fitted at all. */
  static Optional<Fit> anyOf(Form form, List<Doubles> sizes, Doubles counts, Doubles target) {
    int rows = sizes.size() - form.skipped();
    int columns = form.terms().size();
    // Any steep law is near zero at the small sizes.
    if (counts.stream().skip(form.skipped()).filter(count -> count != 0).count() <= columns) {
      return Optional.empty();
    }
    List<Term> units = form.terms().stream().map(factors -> new Term(factors, 1)).toList();
    double[][] relative = new double[rows][columns];
    RealVector wanted = new ArrayRealVector(rows);
    double largest = 1;
    int spare = rows - columns;
    for (int row = 0; row < rows; row++) {
      double count = counts.get(row + form.skipped());
      double scale = Math.max(1, Math.abs(count));
      largest = Math.max(largest, scale);
      wanted.setEntry(row, count / scale);
      for (int column = 0; column < columns; column++) {
        relative[row][column] = units.get(column).at(sizes.get(row + form.skipped())) / scale;
      }
      // A size at which the count and every term vanish tests nothing.
      spare -= count == 0 && DoubleStream.of(relative[row]).allMatch(term -> term == 0) ? 1 : 0;
    }
    RealMatrix design = new Array2DRowRealMatrix(relative, false);
    double[] norms = new double[columns];
    for (int column = 0; column < columns; column++) {
      RealVector values = design.getColumnVector(column);
      norms[column] = values.getLInfNorm();
      if (norms[column] == 0) {
        return Optional.empty();
      }
      design.setColumnVector(column, values.mapDivide(norms[column]));
    }
    DecompositionSolver solver = new QRDecomposition(design, SINGULAR).getSolver();
    if (!solver.isNonSingular()) {
      return Optional.empty();
    }
    // Each column's largest entry is 1, so its solution is the largest share that it has.
    RealVector shares = solver.solve(wanted);
    List<Term> terms = new ArrayList<>();
    RealVector reach = new ArrayRealVector(columns);
    double prior = form.rarity();
    for (int column = 0; column < columns; column++) {
      terms.add(new Term(form.terms().get(column), shares.getEntry(column) / norms[column]));
      reach.setEntry(column, units.get(column).at(target) / norms[column]);
      prior *= Math.min(1, Math.abs(shares.getEntry(column)));
    }
    Term lead =
        terms.stream()
            .max(Comparator.comparingDouble(term -> Math.abs(term.at(target))))
            .orElseThrow();
    double error = design.operate(shares).subtract(wanted).getLInfNorm();
    boolean exact = error < LEAST_ERROR / largest;
    double misfit = Math.max(error, (exact ? LEAST_ERROR : ROUNDING) / largest);
    double leadShare = Math.min(1, shares.getEntry(terms.indexOf(lead)));
    for (int column = 0; column < columns; column++) {
      double share = Math.abs(shares.getEntry(column));
      if (Math.abs(terms.get(column).at(target)) > MAGNIFIED * share * lead.at(target)) {
        leadShare = Math.min(leadShare, share);
      }
    }
    double chance =
        form.rarity()
            * Math.pow(misfit / leadShare, spare)
            * (leadShare < MAJOR_SHARE ? DOUBT_OF_A_MINOR_LEAD : 1);
    double value = Term.sum(terms, target);
    boolean believable =
        leadShare > 0
            && value > 0
            && Double.isFinite(value)
            && chance <= MOST_CHANCE
            // Along one axis, a cost that falls shows in the counts.
            && (target.size() > 1
                || counts.get(form.skipped()) > counts.get(form.skipped() + 1)
                || terms.stream()
                    .noneMatch(
                        term ->
                            term.coefficient() > 0
                                && term.factors().get(0).compareTo(Factor.ONE) < 0))
            && design.getRowVector(rows - 1).ebeMultiply(shares).getL1Norm() <= MOST_CANCELLING
            // A term within the error is not there.
            && shares.map(Math::abs).getMinValue() > misfit;
    return Optional.of(
        new Fit(
            form,
            terms,
            lead,
            value,
            misfit,
            exact,
            leadShare,
            chance,
            prior * Math.pow(misfit, spare),
            solver.getInverse().preMultiply(reach).getL1Norm(),
            believable));
  }

  boolean hasMajorLead() {
    return leadShare >= MAJOR_SHARE;
  }

  /** Its least value if each count may be off by a share, or by the misfit. */
  double least(double jitter) {
    return Math.max(0, value - swing * Math.max(jitter, misfit));
  }
}
