package dev.ranksum.stored.baseline;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.ranksum.model.baseline.Scope;
import dev.ranksum.stored.Json;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a file says before its metrics. */
record HeadJson(
    @JsonProperty("case") String caseId,
    @Nullable String testbed,
    StampJson approved,
    Set<String> wholeSources) {
  static final String METRICS = "metrics";

  HeadJson {
    Json.required(caseId, "case");
    Json.required(approved, "approved");
    wholeSources = Set.copyOf(Json.required(wholeSources, "whole_sources"));
  }

  Scope scope() {
    return testbed == null ? new Scope.Portable() : new Scope.Testbed(testbed);
  }
}
