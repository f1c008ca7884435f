package dev.ranksum.stats.growth;

import dev.ranksum.stats.Doubles;
import java.util.Collections;
import java.util.List;
import org.apache.commons.math3.stat.regression.SimpleRegression;

/**
 * Counts that follow no law of their own, taken as a fixed cost and a multiple of a given term.
 *
 * @param doubt by how much the value at the target may be off
 */
public record Remainder(List<Term> terms, double value, double doubt) {
  public static Remainder of(Doubles counts, Term pace, List<Doubles> sizes, Doubles target) {
    SimpleRegression line = new SimpleRegression();
    for (int size = 0; size < sizes.size(); size++) {
      line.addData(pace.at(sizes.get(size)), counts.get(size));
    }
    List<Factor> fixed = Collections.nCopies(target.size(), Factor.ONE);
    if (line.getSlope() > 0) {
      return new Remainder(
          List.of(
              new Term(fixed, line.getIntercept()),
              new Term(pace.factors(), line.getSlope() * pace.coefficient())),
          line.predict(pace.at(target)),
          2 * line.getSlopeStdErr() * pace.at(target));
    }
    double last = counts.get(counts.size() - 1);
    return new Remainder(List.of(new Term(fixed, last)), last, counts.max() - counts.min());
  }
}
