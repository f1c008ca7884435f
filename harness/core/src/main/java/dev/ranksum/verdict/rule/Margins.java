package dev.ranksum.verdict.rule;

import dev.ranksum.model.Defaults;

/**
 * How much worse a timing may be, in its own unit. A region of a profile is judged by what it costs
 * the whole run: the time that ranks wait for each other varies by factors, and no number of
 * launches pins it to a band of its own.
 *
 * @param allowed a change up to this is never red
 * @param harmless a change up to this passes, unless it is shown to be beyond {@code allowed}
 */
record Margins(double allowed, double harmless) {
  static Margins of(Candidate candidate, double baseline) {
    double own = candidate.band().around(baseline);
    double band = Math.min(candidate.band().relative(), Defaults.TIMED_BAND);
    // Where the whole run is no slower, no region has cost it anything.
    return candidate
        .run()
        .map(
            run ->
                new Margins(
                    Math.max(own, Math.min(band, Defaults.NEGLIGIBLE_SHARE) * run.seconds()),
                    run.held() ? Double.POSITIVE_INFINITY : Math.max(own, band * run.seconds())))
        .orElse(new Margins(own, own));
  }
}
