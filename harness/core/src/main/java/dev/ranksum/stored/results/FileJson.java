package dev.ranksum.stored.results;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.ranksum.model.baseline.Approval;
import dev.ranksum.model.baseline.BaselineFile;
import dev.ranksum.model.baseline.Scope;
import dev.ranksum.stored.ApprovalJson;
import dev.ranksum.stored.Json;
import org.jspecify.annotations.Nullable;

/** A baseline file as a run saw it. Its path tells its scope. */
record FileJson(
    String path,
    @Nullable String digest,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable ApprovalJson approved) {
  FileJson {
    Json.required(path, "path");
  }

  static FileJson of(BaselineFile file) {
    Approval approval = file.approved();
    return new FileJson(
        file.path(), file.digest(), approval == null ? null : ApprovalJson.of(approval));
  }

  BaselineFile toModel() {
    return new BaselineFile(
        Scope.ofPath(path), path, digest, approved == null ? null : approved.toModel());
  }
}
