package dev.ranksum.input;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Splits a row of CSV, whose cells may be quoted. */
public final class CsvLine {
  private static final CsvFactory FACTORY = new CsvFactory().enable(CsvParser.Feature.TRIM_SPACES);

  private CsvLine() {}

  /** Empty if a quote is not closed, or text follows it. */
  public static Optional<List<String>> cells(String row, char separator) {
    List<String> cells = new ArrayList<>();
    try (CsvParser parser = FACTORY.createParser(row)) {
      parser.setSchema(CsvSchema.emptySchema().withColumnSeparator(separator));
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token.isScalarValue()) {
          cells.add(parser.getText());
        }
      }
      return Optional.of(cells);
    } catch (IOException e) {
      // Nothing is read but the string, so this is a fault of syntax.
      return Optional.empty();
    }
  }
}
