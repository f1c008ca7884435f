package dev.ranksum.explain;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.explain.code.CodeChange;
import dev.ranksum.explain.path.PathStory;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where in the code a metric has moved, so that the findings of two cases can be compared. */
public final class Sites {

  /** Functions that two programs have, and that are not the same code. */
  private static final Pattern IN_EVERY_PROGRAM = Pattern.compile("(?i)main_*|\\(unnamed.*");

  private Sites() {}

  /**
   * For a count, every call that moved as the metric did. For counted work, the function and its
   * line that moved most. Empty if no place is known.
   *
   * @param program tells the {@code main} of one program from that of another
   */
  public static Set<String> of(MetricResult metric, String program) {
    Optional<Reason.MissesLimit> miss = metric.reasonsOf(Reason.MissesLimit.class).findFirst();
    if (miss.isPresent()) {
      return Set.of(miss.get().place());
    }
    if (metric.role() == Role.DEFECT) {
      return placesOfDefect(metric, program);
    }
    if (metric.role() == Role.CRITICAL_PATH) {
      return PathStory.of(metric, List.of()).flatMap(PathStory::blame).stream()
          .map(place -> place.file() + ":" + place.line())
          .collect(toSet());
    }
    int direction = direction(metric);
    if (metric.counting().byFunction()) {
      return CodeChange.of(metric).stream()
          .filter(change -> !metric.baselineBreakdown().isEmpty() && direction * change.gain() > 0)
          .max(Comparator.comparingDouble(change -> direction * change.gain()))
          .map(change -> Set.of(lineOf(change, direction) + name(change.function(), program)))
          .orElse(Set.of());
    }
    if (metric.kind() != Kind.EXACT) {
      return Set.of();
    }
    return SiteChange.between(metric.baselineBreakdown(), metric.breakdown()).stream()
        .filter(change -> direction * change.gain() > 0)
        .map(change -> change.now().or(change::before).orElseThrow())
        .map(
            site ->
                site.line()
                    .filter(line -> !line.file().isEmpty())
                    .map(line -> line.file() + ":" + line.number())
                    .orElse(name(site.function(), program)))
        .collect(toSet());
  }

  /** One that is gone has only its key, which has the text of its lines. */
  private static Set<String> placesOfDefect(MetricResult metric, String program) {
    return Stream.concat(
            Stream.of(metric.key().toString()),
            metric.breakdown().defects().stream()
                .flatMap(defect -> defect.sites().stream().limit(1))
                .map(site -> site.hasLine() ? site.line().file() : name(site.function(), program)))
        .collect(toSet());
  }

  /** 1 if it rose, -1 if it fell, and else 0. The cells of a field have no direction. */
  public static int direction(MetricResult metric) {
    Double before = metric.baseline();
    Double now = metric.current();
    return before == null || now == null || metric.role() == Role.FIELD
        ? 0
        : (int) Math.signum(now - before);
  }

  private static String lineOf(CodeChange change, int direction) {
    return change.lines().stream()
        .max(Comparator.comparingDouble(line -> direction * line.gain()))
        .map(line -> line.line().place() + " ")
        .orElse("");
  }

  private static String name(String function, String program) {
    return IN_EVERY_PROGRAM.matcher(function).matches() ? function + " of " + program : function;
  }
}
