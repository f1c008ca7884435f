package dev.ranksum.scenario;

import dev.ranksum.model.metric.Band;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.model.spec.LabelCondition;
import dev.ranksum.model.spec.Tolerance;
import dev.ranksum.scenario.yaml.Mapping;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Words;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the rules under {@code tolerances}. */
final class Tolerances {
  private static final Pattern AMOUNT =
      Pattern.compile(
          "((?:\\d{1,20}\\.?\\d*|\\.\\d+)(?:[eEdD](?:-\\d{1,3}|\\+?\\d{1,2}))?)\\s*(\\p{L}[\\p{L}/]*|)");

  private Tolerances() {}

  static Tolerance read(Mapping rule) {
    rule.allowOnly(Keys.TOLERANCE);
    if (Stream.of("band", "absolute", "gate", "same_across").noneMatch(rule::has)) {
      throw rule.error("this tolerance sets nothing. Add band, absolute, gate or same_across.");
    }
    Tolerance.Selector selector =
        new Tolerance.Selector(
            glob(rule, "case"),
            glob(rule, "region"),
            glob(rule, "measure"),
            rule.choice("kind", Kind.class).orElse(null),
            conditions(rule.mapping("where")));
    return new Tolerance(
        rule.place(),
        selector,
        rule.text("band").map(typed -> band(rule, typed)).orElse(null),
        rule.text("absolute").map(typed -> amount(rule, typed)).orElse(null),
        rule.flag("gate").orElse(null),
        rule.oneOf("same_across", List.of(CaseId.RANKS)).isPresent());
  }

  private static @Nullable Glob glob(Mapping rule, String key) {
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

  private static double band(Mapping rule, String typed) {
    return Band.parsePercent(typed)
        .orElseThrow(
            () ->
                rule.error(
                    "band",
                    "\"band\" must be a percentage with its sign, not "
                        + Words.quoted(typed)
                        + ". Write for example 5%, or use \"absolute\" for an amount."));
  }

  private static Tolerance.Amount amount(Mapping rule, String typed) {
    Matcher amount = AMOUNT.matcher(typed.strip());
    if (!amount.matches()) {
      throw rule.error(
          "absolute",
          "\"absolute\" must be a positive number, with or without a unit, not "
              + Words.quoted(typed)
              + ". Write for example 1e-9 or 1ms.");
    }
    Unit unit = Unit.named(amount.group(2));
    return new Tolerance.Amount(
        unit.toBase(new BigDecimal(amount.group(1).replaceAll("[dD]", "e"))), unit.base());
  }
}
