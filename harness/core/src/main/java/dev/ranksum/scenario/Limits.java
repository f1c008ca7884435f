package dev.ranksum.scenario;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.model.metric.Band;
import dev.ranksum.model.spec.Limit;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.model.spec.Tolerance;
import dev.ranksum.scenario.yaml.Mapping;
import dev.ranksum.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the entries under {@code expect}. */
final class Limits {
  private Limits() {}

  static Limit read(Mapping entry, Settings values, boolean inherited) {
    entry.allowOnly(Keys.LIMIT);
    if (!entry.has("region") && !entry.has("measure")) {
      throw entry.error(
          "this limit names no metric. Add a measure or a region, as in {measure: drift, below: 1e-13}.");
    }
    for (String key : List.of("band", "absolute")) {
      if (entry.has(key) && !entry.has("equals")) {
        throw entry.unknownKey(
            key,
            "\""
                + key
                + "\" goes with \"equals\". Move the limit itself, or put the key under \"tolerances\".");
      }
    }
    List<Limit.Bound> bounds =
        Stream.of(Limit.Relation.values())
            .filter(relation -> entry.has(relation.toString()))
            .map(relation -> bound(values, relation))
            .toList();
    if (bounds.isEmpty()) {
      throw entry.error("this limit holds its metric to nothing. Add below, above or equals.");
    }
    return new Limit(entry.place(), inherited, Tolerances.selector(entry, values), bounds);
  }

  private static Limit.Bound bound(Settings entry, Limit.Relation relation) {
    String key = relation.toString();
    String typed = entry.required(key, "1e-13");
    if (relation == Limit.Relation.ABOVE && typed.strip().matches("(?i)-\\.?inf(inity)?")) {
      if (!entry.keys().contains("below")) {
        throw entry.error(
            key,
            "every value is above -inf. It goes with \"below\", to say that there is no lower limit.");
      }
      return new Limit.Bound(
          relation, new Tolerance.Amount(Double.NEGATIVE_INFINITY, ""), Optional.empty());
    }
    Tolerance.Amount amount =
        Tolerance.Amount.parse(typed)
            .orElseThrow(
                () ->
                    entry.error(
                        key,
                        "\""
                            + key
                            + "\" must be a number, with or without a unit, not "
                            + Words.quoted(typed)
                            + ". Write for example 1e-13 or 90 GB/s."));
    Double band = Tolerances.band(entry);
    Tolerance.Amount absolute = Tolerances.absolute(entry);
    if (relation != Limit.Relation.EQUALS || (band == null && absolute == null)) {
      return new Limit.Bound(relation, amount, Optional.empty());
    }
    if (absolute != null && absolute.value() != 0 && !absolute.unit().equals(amount.unit())) {
      throw entry.error(
          "absolute",
          "\"absolute\" and \"equals\" must be amounts of the same thing. Give both a unit, or neither.");
    }
    return new Limit.Bound(
        relation,
        amount,
        Optional.of(
            new Band(requireNonNullElse(band, 0.0), absolute == null ? 0 : absolute.value())));
  }
}
