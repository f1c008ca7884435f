package dev.ranksum.stored.results;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.util.StdConverter;
import dev.ranksum.explain.Notes;
import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.field.Difference;
import dev.ranksum.model.metric.Band;
import dev.ranksum.model.metric.Counting;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.EachRank;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.Checked;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Standard;
import dev.ranksum.model.result.Values;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.stats.Doubles;
import dev.ranksum.stored.Pool;
import dev.ranksum.stored.field.DifferenceJson;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One of a case's {@code metrics}. */
record MetricJson(
    @JsonUnwrapped MetricKey key,
    @JsonUnwrapped Definition definition,
    Verdict verdict,
    boolean gated,
    @Nullable Double baseline,
    @Nullable Double current,
    @Nullable Double change,
    @Nullable Doubles interval,
    Doubles samples,
    Band band,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String note,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable DifferenceJson difference,
    Detail detail) {
  /** {@code sameAcrossRanks} is about any axis that {@code same_across} names. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record Detail(
      double resolution,
      boolean gatedByScenario,
      @Nullable Definition approveAs,
      @Nullable Boolean sameAcrossRanks,
      @Nullable Boolean asExpected,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean unsound,
      @Nullable String against,
      @Nullable RankSpread ranks,
      @Nullable EachRank each,
      @Nullable RankSpread baselineRanks,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) Doubles baselineSamples,
      @Nullable Role role,
      @Nullable Counting counting,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean busy,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean unfetched,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean shared,
      @Nullable List<JsonNode> reasons,
      @Nullable Breakdown breakdown,
      @Nullable Breakdown baselineBreakdown) {}

  MetricJson {
    if (baseline == null && current == null) {
      throw new IllegalArgumentException("\"current\" is missing");
    }
    if (interval != null && interval.size() != 2) {
      throw new IllegalArgumentException("\"interval\" must have two numbers");
    }
  }

  /** A role is only written where the metric's names do not imply it. */
  private static Role impliedRole(MetricKey key, Definition definition) {
    Role byName = Role.of(key);
    return switch (byName == Role.TIME ? definition.source() + " " + key.region() : "") {
      case "lammps loop" -> Role.LOOP_TIME;
      case "pstat job", "darshan job" -> Role.JOB_TIME;
      default -> byName;
    };
  }

  /** The picture is stored once, under {@code difference}. */
  private static @Nullable List<JsonNode> reasonsOf(MetricResult metric) {
    if (metric.reasons().isEmpty() || metric.has(Reason.Recorded.class::isInstance)) {
      return null;
    }
    return metric.reasons().stream()
        .map(
            reason -> reason instanceof Reason.FieldDiffers field ? field.withoutPicture() : reason)
        .map(ReasonJson::of)
        .toList();
  }

  private static @Nullable Breakdown unlessEmpty(Breakdown of) {
    return of.isEmpty()
            && of.frames().isEmpty()
            && of.defects().isEmpty()
            && of.course().isEmpty()
            && of.growth() == null
            && of.path() == null
        ? null
        : of;
  }

  static final class Writer extends StdConverter<MetricResult, MetricJson> {
    @Override
    public MetricJson convert(MetricResult of) {
      Detail detail =
          new Detail(
              of.standard().resolution(),
              of.gatedByScenario(),
              of.standard().approveAs().orElse(null),
              flag(of.checked().acrossCases()),
              flag(of.checked().limits()),
              of.checked().unsound(),
              of.against().orElse(null),
              of.ranks(),
              of.values().ifNow().flatMap(Values.Now::each).orElse(null),
              of.baselineRanks(),
              of.baselineSamples(),
              of.role() == impliedRole(of.key(), of.definition()) ? null : of.role(),
              of.counting().equals(Counting.EXACT) ? null : of.counting(),
              of.wasBusy(),
              of.has(Reason::isUnfetchedReference),
              of.isBesideOtherCases(),
              reasonsOf(of),
              unlessEmpty(of.breakdown()),
              unlessEmpty(of.baselineBreakdown().withoutSource()));
      return new MetricJson(
          of.key(),
          of.definition(),
          of.verdict(),
          of.gated(),
          of.baseline(),
          of.current(),
          of.change(),
          of.interval().map(ends -> Doubles.of(ends.low(), ends.high())).orElse(null),
          of.samples(),
          of.band(),
          Notes.of(of).orElse(null),
          of.fieldDifference().flatMap(DifferenceJson::of).orElse(null),
          detail);
    }
  }

  static final class Reader extends JsonDeserializer<MetricResult> {
    @Override
    public MetricResult deserialize(JsonParser in, DeserializationContext context)
        throws IOException {
      if (context.getAttribute(Pool.class) == null) {
        context.setAttribute(Pool.class, new Pool());
      }
      return convert(
          context.readValue(in, MetricJson.class), (Pool) context.getAttribute(Pool.class));
    }

    private static MetricResult convert(MetricJson json, Pool pool) {
      MetricKey key = pool.shareParts(json.key);
      Standard standard = pool.share(json.standard(pool));

      return new MetricResult(
          key,
          requireNonNullElse(json.detail.role, impliedRole(key, standard.definition())),
          json.counting(),
          standard,
          json.values(pool),
          json.verdict,
          pool.share(
              new Checked(
                  outcome(json.detail.sameAcrossRanks),
                  outcome(json.detail.asExpected),
                  json.detail.unsound)),
          json.reasons(pool));
    }
  }

  private List<Reason> reasons(Pool pool) {
    Optional<Reason.FieldDiffers> drawn =
        Optional.ofNullable(difference).map(DifferenceJson::toModel);
    List<JsonNode> stored = requireNonNullElse(detail.reasons, List.of());
    List<Reason> known = stored.stream().flatMap(one -> ReasonJson.toModel(one).stream()).toList();
    if (known.isEmpty() || known.size() < stored.size()) {
      return pool.share(NoteMigration.reasons(note, detail, drawn));
    }
    return pool.share(known.stream().map(reason -> withPicture(reason, drawn)).toList());
  }

  private static Reason withPicture(Reason reason, Optional<Reason.FieldDiffers> drawn) {
    return reason instanceof Reason.FieldDiffers field
            && field.difference() instanceof Difference.InCells cells
            && drawn.filter(one -> one.otherCase().equals(field.otherCase())).isPresent()
        ? new Reason.FieldDiffers(cells.with(drawn.get().picture().orElse(null)), field.otherCase())
        : reason;
  }

  private static @Nullable Boolean flag(Checked.Outcome outcome) {
    return outcome == Checked.Outcome.NONE ? null : outcome == Checked.Outcome.MET;
  }

  private static Checked.Outcome outcome(@Nullable Boolean flag) {
    return flag == null
        ? Checked.Outcome.NONE
        : flag ? Checked.Outcome.MET : Checked.Outcome.MISSED;
  }

  /** A file without this field has it in these roles. */
  private Counting counting() {
    if (detail.counting != null) {
      return detail.counting;
    }
    return switch (requireNonNullElse(detail.role, Role.OTHER)) {
      case INSTRUCTIONS -> new Counting(0.01, true);
      case CYCLES -> new Counting(0.02, true);
      case CACHE_MISSES -> new Counting(0.05, true);
      default -> Counting.EXACT;
    };
  }

  private Standard standard(Pool pool) {
    return new Standard(
        pool.share(definition),
        Optional.ofNullable(detail.approveAs),
        gated
            ? Standard.Gated.YES
            : detail.gatedByScenario ? Standard.Gated.NOT_IN_THIS_RUN : Standard.Gated.NO,
        band,
        detail.resolution);
  }

  private Values values(Pool pool) {
    if (baseline == null) {
      return new Values.New(now(requireNonNull(current)));
    }
    Values.Before before =
        new Values.Before(
            baseline,
            detail.baselineSamples,
            detail.baselineRanks,
            requireNonNullElse(detail.baselineBreakdown, Breakdown.NONE),
            pool.share(Optional.ofNullable(detail.against)),
            Optional.empty());
    return current == null
        ? new Values.Gone(before)
        : new Values.Compared(
            before,
            now(current),
            Optional.ofNullable(interval)
                .map(ends -> new Values.Interval(ends.get(0), ends.get(1))));
  }

  private Values.Now now(double value) {
    return new Values.Now(
        value,
        samples,
        detail.ranks,
        requireNonNullElse(detail.breakdown, Breakdown.NONE),
        Optional.empty(),
        Optional.ofNullable(detail.each));
  }
}
