package dev.ranksum.stored.baseline;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.ranksum.model.baseline.Scope;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a file says before its metrics. */
record HeadJson(
    @JsonProperty("case") String caseId,
    @Nullable String testbed,
    StampJson approved,
    Set<String> wholeSources) {
  static final String METRICS = "metrics";

  Scope scope() {
    return testbed == null ? new Scope.Portable() : new Scope.Testbed(testbed);
  }
}
