package dev.ranksum.run.plan;

import dev.ranksum.experiment.share.Demand;
import dev.ranksum.model.Defaults;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.text.Words;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Warns, before a run, of timings that will not gate what their scenario seems to mean. */
final class DoubtfulTimings {
  private static final int FEW_REPETITIONS = 5;
  private static final Pattern TIME =
      Pattern.compile("(?i)time|sec|elapsed|took|wall|latency|duration|<unit>");

  private DoubtfulTimings() {}

  static Stream<String> of(Gating gating, List<Case> cases) {
    return Stream.concat(tooFewRepetitions(gating, cases), unlikelyTimings(cases));
  }

  private static Stream<String> tooFewRepetitions(Gating gating, List<Case> cases) {
    return cases.stream()
        .filter(
            wanted ->
                wanted.schedule().max() < FEW_REPETITIONS
                    && Demand.collectsTimings(wanted)
                    && new Demand(wanted, gating.kinds()).mayBeTimed())
        .map(
            wanted ->
                wanted.file()
                    + ": with at most "
                    + Words.count(wanted.schedule().max(), "repetition")
                    + ", timings "
                    + (wanted.schedule().max() < Defaults.FEWEST_SAMPLES
                        ? "can never reach a verdict"
                        : "show only a gross slowdown")
                    + ". Allow 10 or more.")
        .distinct();
  }

  /** A program's answer that is judged as a timing would count as improved whenever it fell. */
  private static Stream<String> unlikelyTimings(List<Case> cases) {
    return cases.stream()
        .filter(
            wanted ->
                wanted.collect().stream()
                    .anyMatch(
                        collect ->
                            collect.format().equals("regex") && isUnexplained(collect.settings())))
        .map(
            wanted ->
                wanted.file()
                    + ": a regex collector with no \"kind\" is judged as a timing, where less is better. For an answer, write kind: result.")
        .distinct();
  }

  private static boolean isUnexplained(Settings settings) {
    return Collections.disjoint(settings.keys(), List.of("kind", "unit", "better"))
        && Stream.of("pattern", "measure")
            .flatMap(key -> settings.text(key).stream())
            .noneMatch(TIME.asPredicate());
  }
}
