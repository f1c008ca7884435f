package dev.ranksum.stored.results;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.ranksum.model.baseline.Provenance;
import dev.ranksum.model.review.GateChange;
import dev.ranksum.model.review.Review;
import dev.ranksum.model.review.Since;
import dev.ranksum.stored.Json;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A run's {@code review}. */
record ReviewJson(String base, String folder, List<GateJson> gates, List<SinceJson> since) {
  /** The {@code text} is made of the {@code metrics} and what {@code happened}, if it names any. */
  record GateJson(
      GateChange.Group group,
      List<String> cases,
      String text,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<String> metrics,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String happened,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable LocationJson place,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Boolean answer,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Double factor) {
    GateJson {
      Json.required(group, "group");
      Json.required(text, "text");
      cases = List.copyOf(Json.required(cases, "cases"));
      metrics = metrics == null ? null : List.copyOf(metrics);
    }

    static GateJson of(GateChange of) {
      boolean named = !of.metrics().isEmpty();
      return new GateJson(
          of.group(),
          of.cases(),
          of.text(),
          named ? of.metrics() : null,
          named ? of.happened() : null,
          LocationJson.of(of.place()),
          of.size().answer() ? Boolean.TRUE : null,
          of.size().factor() == 0 ? null : Double.valueOf(of.size().factor()));
    }

    GateChange toModel() {
      GateChange.Size size =
          new GateChange.Size(Boolean.TRUE.equals(answer), requireNonNullElse(factor, 0.0));
      return metrics == null || happened == null
          ? new GateChange(group, cases, List.of(), text, LocationJson.toModel(place), size)
          : new GateChange(group, cases, metrics, happened, LocationJson.toModel(place), size);
    }
  }

  record CommitsJson(String from, String to, int count, boolean uncommitted) {
    CommitsJson {
      Json.required(from, "from");
      Json.required(to, "to");
    }
  }

  record PartJson(String part, String before, String now) {
    PartJson {
      Json.required(part, "part");
      Json.required(before, "before");
      Json.required(now, "now");
    }
  }

  record SinceJson(
      @JsonProperty("case") String caseId,
      boolean ofBaseline,
      @Nullable CommitsJson commits,
      List<String> files,
      List<PartJson> recipe) {
    SinceJson {
      Json.required(caseId, "case");
      files = List.copyOf(Json.required(files, "files"));
      recipe = List.copyOf(Json.required(recipe, "recipe"));
    }

    static SinceJson of(String caseId, Since of) {
      return new SinceJson(
          caseId,
          of.ofBaseline(),
          of.commits()
              .map(one -> new CommitsJson(one.from(), one.to(), one.count(), one.uncommitted()))
              .orElse(null),
          of.files(),
          of.recipe().stream()
              .map(one -> new PartJson(one.part(), one.before(), one.now()))
              .toList());
    }

    Since toModel() {
      return new Since(
          ofBaseline,
          Optional.ofNullable(commits)
              .map(one -> new Since.Commits(one.from, one.to, one.count, one.uncommitted)),
          files,
          recipe.stream()
              .map(one -> new Provenance.Difference(one.part, one.before, one.now))
              .toList());
    }
  }

  ReviewJson {
    Json.required(base, "base");
    Json.required(folder, "folder");
    gates = List.copyOf(Json.required(gates, "gates"));
    since = List.copyOf(Json.required(since, "since"));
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
                .toList());
  }

  Review toModel() {
    return new Review(
        base,
        gates.stream().map(GateJson::toModel).toList(),
        since.stream().collect(toMap(SinceJson::caseId, SinceJson::toModel, (one, other) -> one)),
        folder);
  }
}
