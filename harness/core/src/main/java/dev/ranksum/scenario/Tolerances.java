package dev.ranksum.scenario;

import dev.ranksum.model.field.Norm;
import dev.ranksum.model.metric.Band;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.spec.LabelCondition;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.model.spec.Tolerance;
import dev.ranksum.scenario.yaml.Mapping;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Words;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the rules under {@code tolerances}. */
final class Tolerances {
  private Tolerances() {}

  static Tolerance read(Mapping rule) {
    rule.allowOnly(Keys.TOLERANCE);
    if (Stream.of("band", "absolute", "norm", "gate", "same_across").noneMatch(rule::has)) {
      throw rule.error(
          "this tolerance sets nothing. Add band, absolute, norm, gate or same_across.");
    }
    return new Tolerance(
        rule.place(),
        selector(rule, rule),
        band(rule),
        absolute(rule),
        rule.choice("norm", Norm.class).orElse(null),
        rule.flag("gate").orElse(null),
        rule.axes("same_across"));
  }

  /** With the names from {@code values}, and the labels from the rule as it is written. */
  static Tolerance.Selector selector(Mapping rule, Settings values) {
    return new Tolerance.Selector(
        glob(values, "case"),
        glob(values, "region"),
        glob(values, "measure"),
        values.choice("kind", Kind.class).orElse(null),
        conditions(rule.mapping("where")));
  }

  static @Nullable Double band(Settings rule) {
    return rule.text("band").map(typed -> band(rule, typed)).orElse(null);
  }

  static Tolerance.@Nullable Amount absolute(Settings rule) {
    return rule.text("absolute").map(typed -> amount(rule, typed)).orElse(null);
  }

  private static @Nullable Glob glob(Settings rule, String key) {
    return rule.text(key).map(Glob::new).orElse(null);
  }

  private static Map<String, LabelCondition> conditions(Mapping where) {
    Map<String, LabelCondition> conditions = new HashMap<>();
    for (String label : where.keys()) {
      conditions.put(
          label,
          where
              .text(label)
              .flatMap(LabelCondition::parse)
              .orElseThrow(
                  () ->
                      where.error(
                          label,
                          "a label can only be compared with a plain number. Write for example \"<=1024\".")));
    }
    return conditions;
  }

  private static double band(Settings rule, String typed) {
    return Band.parsePercent(typed)
        .orElseThrow(
            () ->
                rule.error(
                    "band",
                    "\"band\" must be a percentage with its sign, not "
                        + Words.quoted(typed)
                        + ". Write for example 5%, or use \"absolute\" for an amount."));
  }

  private static Tolerance.Amount amount(Settings rule, String typed) {
    return Tolerance.Amount.parse(typed)
        .filter(amount -> amount.value() >= 0)
        .orElseThrow(
            () ->
                rule.error(
                    "absolute",
                    "\"absolute\" must be a positive number, with or without a unit, not "
                        + Words.quoted(typed)
                        + ". Write for example 1e-9 or 1ms."));
  }
}
