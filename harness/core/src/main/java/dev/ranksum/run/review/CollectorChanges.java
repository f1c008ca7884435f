package dev.ranksum.run.review;

import static dev.ranksum.model.review.GateChange.Group.EDITED;
import static dev.ranksum.model.review.GateChange.Group.GONE;
import static dev.ranksum.model.review.GateChange.Group.LOOSENED;

import dev.ranksum.model.metric.Better;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How today's collectors differ from the base's. Both sides are measured with today's, so no
 * verdict shows what they have stopped reading.
 */
record CollectorChanges(Changes.OfCase changes) {
  /** Each word that one of these lists loses is a gate less. */
  private static final Set<String> CHOOSING =
      Set.of("files", "same_across", "attributes", "variables", "measures", "values", "columns");

  /** Of those, the ones that take everything where they are absent. */
  private static final Set<String> ALL_BY_DEFAULT =
      Set.of("variables", "measures", "values", "columns");

  private static final Set<String> ON_BY_DEFAULT = Set.of("cache", "portable", "converged");

  void tell(List<Case.Collect> before, List<Case.Collect> now) {
    List<Case.Collect> olds = new ArrayList<>(before);
    List<Case.Collect> todays = new ArrayList<>(now);
    // Those that are as they were are paired first, so that an edited one cannot take their
    // partners.
    olds.removeIf(old -> take(todays, old, 0).isPresent());
    for (Case.Collect old : olds) {
      take(todays, old, Integer.MAX_VALUE)
          .ifPresentOrElse(
              today -> differingKeys(old, today).forEach(key -> tell(old, today, key)),
              () -> changes.add(GONE, nameOf(old)));
    }
  }

  private static Optional<Case.Collect> take(
      List<Case.Collect> todays, Case.Collect old, int mostDifferences) {
    Optional<Case.Collect> nearest =
        todays.stream()
            .filter(
                today ->
                    today.format().equals(old.format())
                        && differingKeys(old, today).size() <= mostDifferences)
            .min(Comparator.comparingInt(today -> differingKeys(old, today).size()));
    nearest.ifPresent(todays::remove);
    return nearest;
  }

  private static List<String> differingKeys(Case.Collect old, Case.Collect today) {
    return Stream.of(old.settings().keys(), today.settings().keys(), Set.of("files"))
        .flatMap(Set::stream)
        .distinct()
        .sorted()
        .filter(key -> !key.equals("format") && !valuesOf(old, key).equals(valuesOf(today, key)))
        .toList();
  }

  private void tell(Case.Collect old, Case.Collect today, String key) {
    List<String> was = valuesOf(old, key);
    List<String> is = valuesOf(today, key);
    changes.add(
        loosens(key, old.settings(), today.settings(), was, is) ? LOOSENED : EDITED,
        owner(today)
            + old.format()
            + " collector's "
            + key
            + " "
            + words(was)
            + " -> "
            + words(is));
  }

  private static boolean loosens(
      String key, Settings old, Settings today, List<String> was, List<String> is) {
    if (CHOOSING.contains(key)) {
      boolean all = ALL_BY_DEFAULT.contains(key);
      if (all && (was.isEmpty() || is.isEmpty())) {
        return was.isEmpty();
      }
      // A file that has another name is still read.
      return key.equals("files") ? is.size() < was.size() : !is.containsAll(was);
    }
    if (ON_BY_DEFAULT.contains(key)) {
      return old.flag(key).orElse(true) && !today.flag(key).orElse(true);
    }
    return switch (key) {
      case "ignore", "ungated", "skip", "rows" -> !was.containsAll(is);
      case "totals" -> old.flag(key).orElse(false) && !today.flag(key).orElse(false);
      case "optional" -> today.flag(key).orElse(false) && !old.flag(key).orElse(false);
      case "kind" ->
          today
                  .choice(key, Kind.class)
                  .orElse(Kind.TIMED)
                  .compareTo(old.choice(key, Kind.class).orElse(Kind.TIMED))
              < 0;
      case "better" ->
          today.choice(key, Better.class).orElse(Better.LOWER)
              != old.choice(key, Better.class).orElse(Better.LOWER);
      default -> false;
    };
  }

  private static List<String> valuesOf(Case.Collect collect, String key) {
    if (key.equals("files")) {
      return collect.files().stream().map(Glob::text).toList();
    }
    return Case.Collect.PATTERNS.contains(key)
        ? collect.settings().patterns(key)
        : collect.settings().texts(key);
  }

  private static String owner(Case.Collect collect) {
    return collect.partOf().map(name -> "in the format " + name + ", the ").orElse("the ");
  }

  private static String nameOf(Case.Collect collect) {
    List<String> source =
        valuesOf(
            collect,
            Stream.of("pattern", "start")
                .filter(collect.settings().keys()::contains)
                .findFirst()
                .orElse("files"));
    return owner(collect)
        + collect.format()
        + " collector"
        + (source.isEmpty() ? "" : " of " + words(source));
  }

  private static String words(List<String> values) {
    return values.isEmpty() ? "none" : Words.quoted(String.join(", ", values));
  }
}
