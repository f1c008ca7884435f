package dev.ranksum.report;

import dev.ranksum.model.InputException;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.stored.results.ResultsJson;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * {@code results.json}: all that a run found, and all that an approval or another rendering needs.
 */
public final class ResultsFile {
  public static final String NAME = "results.json";

  private ResultsFile() {}

  /**
   * Reads the file, or the one in a report's folder.
   *
   * @throws InputException if it is not there or not whole
   */
  public static RunResult read(Path place) {
    return ResultsJson.read(Files.isDirectory(place) ? place.resolve(NAME) : place);
  }
}
