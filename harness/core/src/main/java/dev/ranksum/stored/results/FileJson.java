package dev.ranksum.stored.results;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.ranksum.model.baseline.Approval;
import dev.ranksum.model.baseline.BaselineFile;
import dev.ranksum.model.baseline.Scope;
import org.jspecify.annotations.Nullable;

/** A baseline file as a run saw it. Its path tells its scope. */
record FileJson(
    String path,
    @Nullable String digest,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Approval approved) {
  static FileJson of(BaselineFile file) {
    return new FileJson(file.path(), file.digest(), file.approved());
  }

  BaselineFile toModel() {
    return new BaselineFile(Scope.ofPath(path), path, digest, approved);
  }
}
