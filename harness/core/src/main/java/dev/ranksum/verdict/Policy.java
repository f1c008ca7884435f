package dev.ranksum.verdict;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.Defaults;
import dev.ranksum.model.field.FieldComparer;
import dev.ranksum.model.field.Norm;
import dev.ranksum.model.metric.Band;
import dev.ranksum.model.metric.Counting;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.spec.Tolerance;
import dev.ranksum.text.Glob;
import dev.ranksum.verdict.rule.FieldTest;
import dev.ranksum.verdict.rule.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the tolerance rules make of one metric. For each setting, the first rule that applies wins.
 */
public final class Policy {

  private static final double MAJOR_SHARE = 0.5;

  private final List<Tolerance> matching;
  private final List<Tolerance> rules;
  private final FieldComparer fields;
  private final MetricKey key;
  private final Role role;
  private final Counting counting;
  private final Definition definition;

  public Policy(
      Criteria criteria, MetricKey key, Role role, Counting counting, Definition definition) {
    fields = criteria.fields();
    this.key = key;
    this.role = role;
    this.counting = counting;
    this.definition = definition;
    matching =
        criteria.tolerances().stream()
            .filter(rule -> applies(rule, criteria.caseId(), key, definition))
            .toList();
    rules = definition.kind() == Kind.RESULT ? forResult(matching) : matching;
  }

  /** For a metric that has been judged, as one of some definition. */
  Policy(Criteria criteria, MetricResult metric, Definition definition) {
    this(criteria, metric.key(), metric.role(), metric.counting(), definition);
  }

  private Policy(Policy other, List<Tolerance> rules) {
    fields = other.fields;
    key = other.key;
    role = other.role;
    counting = other.counting;
    definition = other.definition;
    matching = rules;
    this.rules = rules;
  }

  /**
   * A wide band for timings must not excuse a wrong answer. So a rule that does not name the result
   * keeps only the settings that are no looser than those of the rules after it.
   */
  private List<Tolerance> forResult(List<Tolerance> all) {
    List<Tolerance> kept = new ArrayList<>();
    for (int i = all.size() - 1; i >= 0; i--) {
      Tolerance rule = all.get(i);
      kept.add(0, rule.selector().namesMetrics() ? rule : new Policy(this, kept).tightening(rule));
    }
    return kept;
  }

  private Tolerance tightening(Tolerance rule) {
    Band without = band();
    Double band = rule.band();
    Tolerance.Amount absolute = rule.absolute();
    return new Tolerance(
        rule.place(),
        rule.selector(),
        band != null && band <= without.relative() ? band : null,
        absolute != null && absolute.value() <= without.absolute() ? absolute : null,
        rule.norm() == Norm.CELL ? Norm.CELL : null,
        Boolean.TRUE.equals(rule.gate()) ? Boolean.TRUE : null,
        rule.sameAcross());
  }

  /**
   * Says which rule would have excused a red result, if it had named it.
   *
   * @param excuses whether the result is not red under a policy
   */
  public Optional<Reason> unnamedRule(Predicate<Policy> excuses) {
    return IntStream.range(0, rules.size())
        .filter(i -> !rules.get(i).equals(matching.get(i)))
        .filter(
            i -> {
              List<Tolerance> named = new ArrayList<>(rules);
              named.set(i, matching.get(i));
              return excuses.test(new Policy(this, named));
            })
        .<Reason>mapToObj(
            i ->
                new Reason.NotNamed(
                    rules.get(i).place(),
                    role == Role.FIELD ? key.region() : key.measure(),
                    role == Role.FIELD))
        .findFirst();
  }

  /**
   * A rule loosens an exact metric only if it names its measure or its kind: a wide band for
   * timings must not excuse more messages. For a defect, it must name the measure in full.
   */
  public static boolean applies(
      Tolerance rule, String caseId, MetricKey key, Definition definition) {
    Tolerance.Selector selector = rule.selector();
    Tolerance.Amount absolute = rule.absolute();
    boolean onlyOtherUnit =
        absolute != null
            && !absolute.fits(definition.unit())
            && rule.band() == null
            && rule.gate() == null
            && rule.norm() == null
            && rule.sameAcross().isEmpty();
    return !onlyOtherUnit
        && selector.matches(caseId, key, definition.kind())
        && (definition.kind() != Kind.EXACT || selector.namesMeasureOrKind())
        && (!key.isAboutDefects(definition.source()) || selector.namesMeasureInFull());
  }

  public Band band() {
    double usual = Rule.of(definition.kind(), role, counting).usualBand();
    Optional<Double> given = first(Tolerance::band);
    // A band that is made narrower is meant as it is written.
    double amount = given.orElse(usual) < usual ? 0 : counting.usualAmount();
    return new Band(given.orElse(usual), absolute().orElse(amount));
  }

  private OptionalDouble absolute() {
    return rules.stream()
        .map(Tolerance::absolute)
        .filter(Objects::nonNull)
        .filter(amount -> amount.fits(definition.unit()))
        .mapToDouble(Tolerance.Amount::value)
        .findFirst();
  }

  /** Whether the rules set both the band and the amount to zero. */
  public boolean allowsNothing() {
    return first(Tolerance::band).equals(Optional.of(0.0))
        && absolute().equals(OptionalDouble.of(0));
  }

  /**
   * Whether a rule that names the region gives it a band, which then holds however small the region
   * is.
   */
  boolean hasBandOfItsOwn() {
    return ownBands().findAny().isPresent();
  }

  private Stream<Tolerance> ownBands() {
    return rules.stream()
        .filter(rule -> (rule.band() != null || rule.absolute() != null) && names(rule));
  }

  /**
   * Whether a measured metric is gated.
   *
   * @param share of the run time, on whichever side it is larger
   */
  boolean gates(Gate gate, double share) {
    return gatesIf(
        switch (gate) {
          case ALWAYS -> true;
          case BY_SHARE ->
              share >= Defaults.NEGLIGIBLE_SHARE || ownBands().anyMatch(Policy::namesRegion);
          case BY_MAJOR_SHARE -> share >= MAJOR_SHARE || rules.stream().anyMatch(this::names);
          case WHEN_NAMED -> rules.stream().anyMatch(this::names);
        });
  }

  public boolean gatesIf(boolean usually) {
    return first(Tolerance::gate).orElse(usually);
  }

  public Set<String> sameAcross() {
    return rules.stream().flatMap(rule -> rule.sameAcross().stream()).collect(toSet());
  }

  public Strictness strictness() {
    return new Strictness(
        band(),
        first(Tolerance::norm).orElse(Norm.CELL),
        hasBandOfItsOwn(),
        allowsNothing(),
        rules.stream().anyMatch(this::names),
        first(Tolerance::gate),
        sameAcross(),
        rules.stream()
            .filter(
                rule ->
                    rule.band() != null
                        || rule.absolute() != null
                        || rule.norm() != null
                        || rule.gate() != null)
            .map(Tolerance::place)
            .findFirst());
  }

  public FieldTest fieldTest() {
    return new FieldTest(fields, band(), first(Tolerance::norm).orElse(Norm.CELL));
  }

  /**
   * Every profile has a {@code time} and {@code calls}, so for those a rule must name the region.
   */
  private boolean names(Tolerance rule) {
    boolean common = role.isTime() || role == Role.CALLS;
    return common
        ? namesRegion(rule)
        : rule.selector().namesMeasureInFull()
            || (namesRegion(rule)
                && (definition.kind() == Kind.RESULT || role == Role.INCLUSIVE_TIME));
  }

  private static boolean namesRegion(Tolerance rule) {
    Glob region = rule.selector().region();
    return region != null && region.isLiteral();
  }

  private <T> Optional<T> first(Function<Tolerance, @Nullable T> setting) {
    return rules.stream().flatMap(rule -> Stream.ofNullable(setting.apply(rule))).findFirst();
  }
}
