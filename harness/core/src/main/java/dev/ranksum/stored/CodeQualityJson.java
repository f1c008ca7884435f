package dev.ranksum.stored;

import dev.ranksum.explain.review.Annotation;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.text.Digest;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Path;

/** GitLab's report of code quality, which a merge request shows beside its diff. */
public final class CodeQualityJson {
  record Issue(
      String description, String checkName, String fingerprint, String severity, Where location) {}

  record Where(String path, Lines lines) {}

  record Lines(int begin) {}

  private CodeQualityJson() {}

  public static void write(RunResult run, Path file) throws IOException {
    Json.MAPPER
        .writerWithDefaultPrettyPrinter()
        .writeValue(
            file.toFile(), Annotation.of(run).stream().map(CodeQualityJson::issue).toList());
  }

  /**
   * GitLab hides what has a fingerprint that the target branch has too, so the figures are in it.
   */
  private static Issue issue(Annotation of) {
    String description = Words.printable(of.title() + ": " + of.text());
    return new Issue(
        description,
        "ranksum",
        Digest.of(of.place() + description),
        of.red() ? "major" : "minor",
        new Where(of.place().file(), new Lines(of.place().line())));
  }
}
