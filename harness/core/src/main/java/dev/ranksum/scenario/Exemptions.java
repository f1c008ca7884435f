package dev.ranksum.scenario;

import static java.util.stream.Collectors.joining;

import dev.ranksum.model.spec.Expected;
import dev.ranksum.model.spec.LabelCondition;
import dev.ranksum.scenario.yaml.Layers;
import dev.ranksum.scenario.yaml.Mapping;
import dev.ranksum.text.Words;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reads the keys that hold for some points of a matrix: {@code exclude}, {@code skip_if} and {@code
 * known_failure}.
 */
final class Exemptions {
  private static final String TESTBED = "testbed";
  private static final String REASON = "reason";
  private static final int MOST_RETRIES = 10;

  private Exemptions() {}

  static boolean excludes(Layers layers, Matrix.Point point) {
    return layers.entries("exclude").stream()
            .filter(entry -> holds(layers, "exclude", entry, point, Set.of()))
            .count()
        > 0;
  }

  static Expected expected(Layers layers, Matrix.Point point) {
    return new Expected(
        layers.having("exit_code").integer("exit_code", 0, 255).orElse(0),
        layers.having("retries").integer("retries", 0, MOST_RETRIES).orElse(0),
        exemptions(layers, "skip_if", layers.entries("skip_if"), point),
        exemptions(
            layers,
            "known_failure",
            layers.all().stream()
                .flatMap(layer -> layer.mappings("known_failure", REASON).stream())
                .map(Exemptions::withReason)
                .toList(),
            point));
  }

  private static Mapping withReason(Mapping entry) {
    if (entry
        .required(REASON, "hangs with Open MPI 5")
        .strip()
        .matches("(?i)|true|false|yes|no|on|off")) {
      throw entry.error(
          REASON,
          "\"known_failure\" takes the reason. Write for example: known_failure: hangs with Open MPI 5");
    }
    return entry;
  }

  private static List<Expected.Exemption> exemptions(
      Layers layers, String key, List<Mapping> entries, Matrix.Point point) {
    return entries.stream()
        .filter(entry -> holds(layers, key, entry, point, Set.of(TESTBED, REASON)))
        .map(
            entry ->
                new Expected.Exemption(
                    conditions(entry, TESTBED),
                    entry.text(REASON).map(String::strip).orElseGet(() -> inWords(entry))))
        .toList();
  }

  private static String inWords(Mapping entry) {
    return entry.keys().stream()
        .map(name -> name + " is " + String.join(" or ", entry.texts(name)))
        .collect(joining(" and "));
  }

  /**
   * Whether every axis that an entry names has one of its values. An inherited entry may be meant
   * for the axes of other scenarios.
   */
  private static boolean holds(
      Layers layers, String key, Mapping entry, Matrix.Point point, Set<String> others) {
    if (entry.keys().isEmpty()) {
      throw entry.error("this entry of \"" + key + "\" is empty. Write for example: {ranks: 4}");
    }
    if (layers.own().stream().anyMatch(layer -> layer.sharesFileWith(entry))) {
      entry.allowOnly(
          Stream.concat(point.values().keySet().stream(), others.stream()).sorted().toList());
    }
    return entry.keys().stream()
        .filter(axis -> !others.contains(axis))
        .allMatch(
            axis ->
                conditions(entry, axis).stream()
                    .anyMatch(one -> one.matches(point.values().get(axis))));
  }

  private static List<LabelCondition> conditions(Mapping entry, String key) {
    if (entry.has(key) && entry.texts(key).isEmpty()) {
      throw entry.error(key, "\"" + key + "\" is an empty list. Give it a value.");
    }
    return entry.texts(key).stream()
        .map(
            typed ->
                LabelCondition.parse(typed)
                    .orElseThrow(
                        () ->
                            entry.error(
                                key,
                                Words.quoted(typed)
                                    + " compares with something that is no number. Write for example \">4\".")))
        .toList();
  }
}
