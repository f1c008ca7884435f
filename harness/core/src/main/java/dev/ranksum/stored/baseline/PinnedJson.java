package dev.ranksum.stored.baseline;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.baseline.Scope;
import dev.ranksum.model.metric.Better;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.Kind;
import org.jspecify.annotations.Nullable;

/** What a metric is, and how it was gated. What is usual is left out. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record PinnedJson(
    @Nullable Kind kind,
    @Nullable String unit,
    @Nullable Better better,
    @Nullable Boolean portable,
    @Nullable Boolean varies,
    @Nullable Boolean gated,
    @Nullable Double resolution,
    @Nullable Folded basis,
    String source) {
  static PinnedJson of(BaselineMetric line, Scope scope) {
    Definition of = line.definition();
    return new PinnedJson(
        unless(Kind.EXACT, of.kind()),
        unless(usualUnit(of.kind()), of.unit()),
        unless(Better.LOWER, of.better()),
        unless(scope.isPortable(), of.portable()),
        unless(false, of.varies()),
        unless(true, line.gated()),
        unless(0.0, line.resolution()),
        Folded.of(of.basis()),
        of.source());
  }

  Definition toDefinition(Scope scope) {
    Kind actual = requireNonNullElse(kind, Kind.EXACT);
    return new Definition(
        requireNonNullElse(unit, usualUnit(actual)),
        actual,
        requireNonNullElse(better, Better.LOWER),
        requireNonNullElse(portable, scope.isPortable()),
        source,
        requireNonNullElse(varies, false),
        Folded.textOf(basis));
  }

  // These belong to the format, and must not follow the model's defaults.
  private static String usualUnit(Kind kind) {
    return switch (kind) {
      case EXACT -> "count";
      case TIMED -> "s";
      case RESULT -> "";
    };
  }

  private static <T> @Nullable T unless(T usual, T value) {
    return value.equals(usual) ? null : value;
  }
}
