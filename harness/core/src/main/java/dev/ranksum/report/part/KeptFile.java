package dev.ranksum.report.part;

import dev.ranksum.model.field.Field;
import dev.ranksum.model.field.StoredFile;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.text.Numbers;
import java.util.List;
import java.util.stream.Stream;

/**
 * A file of a field that is not as it was.
 *
 * @param link from the report's folder; empty for a reference, which stays with the baselines
 */
public record KeptFile(String side, String name, String link, String hash, String size) {
  public static List<KeptFile> of(CaseResult result) {
    return result.metrics().stream()
        .filter(metric -> metric.verdict() != Verdict.PASSED)
        .flatMap(
            metric ->
                Stream.concat(
                    metric.field().stream().flatMap(field -> of("now", field)),
                    metric.baselineField().stream()
                        .flatMap(field -> of(field.approved() ? "reference" : "base", field))))
        .distinct()
        .toList();
  }

  private static Stream<KeptFile> of(String side, Field field) {
    return field.snapshot().files().stream()
        .filter(file -> !file.hash().isEmpty())
        .map(
            file ->
                new KeptFile(
                    side,
                    file.name(),
                    field.approved() ? "" : StoredFile.FOLDER + "/" + file.keptName(),
                    file.hash(),
                    Numbers.quantity((double) file.bytes(), Unit.BYTES)));
  }
}
