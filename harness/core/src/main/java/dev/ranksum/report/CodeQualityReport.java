package dev.ranksum.report;

import dev.ranksum.explain.review.Annotation;
import dev.ranksum.history.History;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.stored.CodeQualityJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** {@code code-quality.json}, for GitLab. */
final class CodeQualityReport implements Report {
  private static final String NAME = "code-quality.json";

  @Override
  public List<String> entries() {
    return List.of(NAME);
  }

  @Override
  public void write(RunResult run, History history, Path folder) throws IOException {
    CodeQualityJson.write(Annotation.of(run), folder.resolve(NAME));
  }
}
