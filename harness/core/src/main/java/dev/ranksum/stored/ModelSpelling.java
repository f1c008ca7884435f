package dev.ranksum.stored;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_DEFAULT;
import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_EMPTY;
import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.util.StdConverter;
import dev.ranksum.model.baseline.Approval;
import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.code.CodeLine;
import dev.ranksum.model.code.CodeSite;
import dev.ranksum.model.code.Defect;
import dev.ranksum.model.code.FileShare;
import dev.ranksum.model.code.Forecast;
import dev.ranksum.model.code.Origin;
import dev.ranksum.model.code.Routine;
import dev.ranksum.model.field.Difference;
import dev.ranksum.model.field.FieldSummary;
import dev.ranksum.model.field.FieldTolerance;
import dev.ranksum.model.field.Picture;
import dev.ranksum.model.field.Snapshot;
import dev.ranksum.model.field.StoredFile;
import dev.ranksum.model.metric.Counting;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.EachRank;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.model.path.CriticalPath;
import dev.ranksum.model.path.PathShare;
import dev.ranksum.model.result.UncheckedAgreement;
import dev.ranksum.stats.Doubles;
import java.util.List;
import java.util.Map;

/**
 * The records of the model that files hold as they are, and where a file spells one otherwise than
 * its components. Each record here is a Jackson mix-in, which names only what differs.
 */
final class ModelSpelling {
  @JsonInclude(NON_NULL)
  private record OfApproval() {}

  private record OfLabels(@JsonValue Map<String, String> values) {}

  private record OfDefinition(
      @JsonInclude(NON_DEFAULT) boolean varies, @JsonInclude(NON_NULL) String basis) {}

  private record OfCounting(@JsonInclude(NON_DEFAULT) double usualAmount) {}

  private record OfRankSpread(@JsonInclude(NON_EMPTY) List<RankSpread.RankValue> outliers) {}

  private record OfEachRank(
      @JsonInclude(NON_EMPTY) Doubles ranks,
      @JsonInclude(NON_EMPTY) Doubles threads,
      @JsonDeserialize(converter = Finite.class) Doubles values) {}

  private record OfBreakdown(
      @JsonInclude(NON_EMPTY) @JsonProperty("functions") List<Routine> routines,
      @JsonInclude(NON_EMPTY) List<Breakdown.Frame> frames,
      @JsonInclude(NON_EMPTY) List<Defect> defects,
      @JsonInclude(NON_EMPTY) List<Origin> origins,
      @JsonInclude(NON_EMPTY) List<Double> course,
      @JsonInclude(NON_EMPTY) List<FileShare> files,
      @JsonInclude(NON_NULL) Forecast growth,
      @JsonInclude(NON_NULL) CriticalPath path) {}

  @JsonInclude(NON_NULL)
  private record OfCriticalPath() {}

  private record OfPathShare(
      @JsonInclude(NON_EMPTY) String what,
      @JsonInclude(NON_EMPTY) String function,
      @JsonInclude(NON_NULL) PathShare.Line line,
      @JsonInclude(NON_DEFAULT) int threads) {}

  private record OfPathLine(
      @JsonInclude(NON_EMPTY) String file,
      @JsonInclude(NON_DEFAULT) @JsonProperty("line") int number,
      @JsonInclude(NON_DEFAULT) boolean own) {}

  @JsonInclude(NON_DEFAULT)
  private record OfCodeLine(
      @JsonInclude(NON_EMPTY) String file,
      @JsonProperty("line") int number,
      @JsonProperty("context_from") int firstOfContext,
      @JsonInclude(NON_EMPTY) List<String> context) {}

  private record OfCodeSite(
      @JsonInclude(NON_EMPTY) String file,
      @JsonInclude(NON_DEFAULT) int line,
      @JsonInclude(NON_DEFAULT) boolean inProject) {}

  private record OfFieldSummary(
      @JsonUnwrapped FieldSummary.Sizes sizes,
      @JsonInclude(NON_DEFAULT) long notFinite,
      @JsonInclude(NON_DEFAULT) long fills) {}

  private record OfSpot(@JsonProperty("reference") double before) {}

  private record OfTolerance(@JsonProperty("band") double relative) {}

  private record OfInCells(
      @JsonUnwrapped FieldTolerance tolerance,
      @JsonProperty("reference_norms") Difference.Norms scale,
      @JsonInclude(NON_EMPTY) String firstStep,
      @JsonInclude(NON_NULL) Picture picture) {}

  @JsonInclude(NON_NULL)
  private record OfPicture() {}

  private record OfSnapshot(@JsonInclude(NON_EMPTY) Map<String, String> reading) {}

  private record OfStoredFile(
      @JsonInclude(NON_EMPTY) @JsonProperty("sha256") @JsonDeserialize(converter = Hash.class)
          String hash) {}

  private record OfUncheckedAgreement(@JsonProperty("case") String caseId) {}

  private ModelSpelling() {}

  static SimpleModule module() {
    return new SimpleModule("model")
        .setMixInAnnotation(Approval.class, OfApproval.class)
        .setMixInAnnotation(Labels.class, OfLabels.class)
        .setMixInAnnotation(Definition.class, OfDefinition.class)
        .setMixInAnnotation(Counting.class, OfCounting.class)
        .setMixInAnnotation(RankSpread.class, OfRankSpread.class)
        .setMixInAnnotation(EachRank.class, OfEachRank.class)
        .setMixInAnnotation(Breakdown.class, OfBreakdown.class)
        .setMixInAnnotation(CriticalPath.class, OfCriticalPath.class)
        .setMixInAnnotation(PathShare.Line.class, OfPathLine.class)
        .setMixInAnnotation(PathShare.class, OfPathShare.class)
        .setMixInAnnotation(CodeLine.class, OfCodeLine.class)
        .setMixInAnnotation(CodeSite.class, OfCodeSite.class)
        .setMixInAnnotation(FieldSummary.class, OfFieldSummary.class)
        .setMixInAnnotation(Difference.Spot.class, OfSpot.class)
        .setMixInAnnotation(FieldTolerance.class, OfTolerance.class)
        .setMixInAnnotation(Difference.InCells.class, OfInCells.class)
        .setMixInAnnotation(Picture.class, OfPicture.class)
        .setMixInAnnotation(Snapshot.class, OfSnapshot.class)
        .setMixInAnnotation(StoredFile.class, OfStoredFile.class)
        .setMixInAnnotation(UncheckedAgreement.class, OfUncheckedAgreement.class);
  }

  static final class Finite extends StdConverter<Doubles, Doubles> {
    @Override
    public Doubles convert(Doubles values) {
      if (!values.stream().allMatch(Double::isFinite)) {
        throw new IllegalArgumentException("\"values\" must be finite numbers");
      }
      return values;
    }
  }

  /** The hash names a file, so it must be nothing else. */
  static final class Hash extends StdConverter<String, String> {
    @Override
    public String convert(String hash) {
      if (!hash.isEmpty() && !StoredFile.HASH.matcher(hash).matches()) {
        throw new IllegalArgumentException("\"sha256\" must be 64 hexadecimal digits");
      }
      return hash;
    }
  }
}
