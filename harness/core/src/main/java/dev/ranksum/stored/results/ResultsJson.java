package dev.ranksum.stored.results;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.ranksum.model.InputException;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.stored.Json;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads and writes {@code results.json}. */
public final class ResultsJson {
  /** A metric lies this deep, and stays on one line. */
  private static final int INDENTED_LEVELS = 4;

  private ResultsJson() {}

  /**
   * Reads a file.
   *
   * @throws InputException if it is not there or not whole
   */
  public static RunResult read(Path file) {
    try (JsonParser parser = Json.MAPPER.createParser(Files.newInputStream(file))) {
      requireNoBaseline(file);
      Json.requireVersion(file.toString(), parser, RunJson.SCHEMA_VERSION);
      return Json.MAPPER.readValue(file.toFile(), RunJson.class).toModel();
    } catch (JsonProcessingException e) {
      throw new InputException(
          Json.describe(file.toString(), e)
              + ". The results are damaged: fetch them again, or run again.",
          e);
    } catch (IOException e) {
      throw new InputException("cannot read results from " + Words.cause(e), e);
    }
  }

  /** A baseline has versions of its own, and would be taken for the results of a later release. */
  private static void requireNoBaseline(Path file) throws IOException {
    try (JsonParser parser = Json.MAPPER.createParser(Files.newInputStream(file))) {
      if (Json.seek(parser, "case", "cases") && parser.currentName().equals("case")) {
        throw new InputException(
            file
                + " is a baseline, not the results of a run. Give a report's folder, or its results.json.");
      }
    }
  }

  public static void write(RunResult run, Path file) throws IOException {
    DefaultPrettyPrinter printer =
        new DefaultPrettyPrinter(
            Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withArrayEmptySeparator("")
                .withObjectEmptySeparator(""));
    printer.indentObjectsWith(new ShallowIndenter());
    printer.indentArraysWith(new ShallowIndenter());
    Json.MAPPER.writer(printer).writeValue(file.toFile(), RunJson.of(run));
  }

  private static final class ShallowIndenter extends DefaultIndenter {
    private static final long serialVersionUID = 1L;

    @Override
    public void writeIndentation(JsonGenerator out, int level) throws IOException {
      if (out.getOutputContext().getNestingDepth() <= INDENTED_LEVELS) {
        super.writeIndentation(out, level);
      }
    }
  }
}
