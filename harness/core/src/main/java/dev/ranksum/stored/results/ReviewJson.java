package dev.ranksum.stored.results;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.ranksum.model.Location;
import dev.ranksum.model.baseline.Provenance;
import dev.ranksum.model.review.GateChange;
import dev.ranksum.model.review.Review;
import dev.ranksum.model.review.Since;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A run's {@code review}. */
record ReviewJson(
    String base,
    String folder,
    List<GateJson> gates,
    List<SinceJson> since,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable ReachJson changedLines) {
  /** The {@code text} is made of the {@code metrics} and what {@code happened}, if it names any. */
  record GateJson(
      GateChange.Group group,
      List<String> cases,
      String text,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> metrics,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String happened,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Location place,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean answer,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) double factor) {
    static GateJson of(GateChange of) {
      return new GateJson(
          of.group(),
          of.cases(),
          of.text(),
          of.metrics(),
          of.metrics().isEmpty() ? null : of.happened(),
          of.place().orElse(null),
          of.size().answer(),
          of.size().factor());
    }

    GateChange toModel() {
      GateChange.Size size = new GateChange.Size(answer, factor);
      return metrics.isEmpty() || happened == null
          ? new GateChange(group, cases, List.of(), text, Optional.ofNullable(place), size)
          : new GateChange(group, cases, metrics, happened, Optional.ofNullable(place), size);
    }
  }

  record SinceJson(
      @JsonProperty("case") String caseId,
      boolean ofBaseline,
      Since.@Nullable Commits commits,
      List<String> files,
      List<Provenance.Difference> recipe) {
    static SinceJson of(String caseId, Since of) {
      return new SinceJson(
          caseId, of.ofBaseline(), of.commits().orElse(null), of.files(), of.recipe());
    }

    Since toModel() {
      return new Since(ofBaseline, Optional.ofNullable(commits), files, recipe);
    }
  }

  static @Nullable ReviewJson of(Review of) {
    return of.equals(Review.NONE)
        ? null
        : new ReviewJson(
            of.base(),
            of.folder(),
            of.gates().stream().map(GateJson::of).toList(),
            of.since().entrySet().stream()
                .map(one -> SinceJson.of(one.getKey(), one.getValue()))
                .toList(),
            of.reach().map(ReachJson::of).orElse(null));
  }

  Review toModel() {
    return new Review(
        base,
        gates.stream().map(GateJson::toModel).toList(),
        since.stream().collect(toMap(SinceJson::caseId, SinceJson::toModel, (one, other) -> one)),
        folder,
        Optional.ofNullable(changedLines).map(ReachJson::toModel));
  }
}
