package dev.ranksum.stored;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.ranksum.model.metric.Better;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.Kind;
import org.jspecify.annotations.Nullable;

/** The fields that say what a metric is. */
public record DefinitionJson(
    String unit,
    Kind kind,
    Better better,
    boolean portable,
    String source,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean varies,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String basis) {
  public DefinitionJson {
    Json.required(unit, "unit");
    Json.required(kind, "kind");
    Json.required(better, "better");
    Json.required(source, "source");
  }

  public static DefinitionJson of(Definition of) {
    return new DefinitionJson(
        of.unit(), of.kind(), of.better(), of.portable(), of.source(), of.varies(), of.basis());
  }

  public Definition toModel() {
    return new Definition(unit, kind, better, portable, source, varies, basis);
  }
}
