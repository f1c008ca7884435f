package dev.ranksum.cli.terminal;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.profile.Rank;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.code.DefectReport;
import dev.ranksum.profile.code.FoundDefects;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Spreadsheet;
import dev.ranksum.text.Words;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;

/** Writes measurements as CSV while they are read. */
public final class CsvSink implements Sink, Closeable {
  private final CsvGenerator out;

  public CsvSink(Writer writer) throws IOException {
    out =
        new CsvFactory()
            .enable(CsvGenerator.Feature.STRICT_CHECK_FOR_QUOTING)
            .createGenerator(writer);
    out.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET);
    row("region", "labels", "rank", "thread", "measure", "value", "unit");
  }

  @Override
  public Channel channel(String region, Labels labels, Measure measure) {
    String regionCell = cell(region);
    String labelsCell = cell(labels.toString());
    String measureCell = cell(measure.name());
    String unitCell = cell(measure.unit());
    return (rank, thread, value, resolution) ->
        row(
            regionCell,
            labelsCell,
            rank.toString(),
            thread.isPresent() ? Integer.toString(thread.getAsInt()) : "",
            measureCell,
            Numbers.exact(value),
            unitCell);
  }

  @Override
  public void defectsSoFar(List<DefectReport> found) {
    new FoundDefects(found, Map.of())
        .byKey()
        .forEach(
            (key, places) ->
                channel(key.region(), key.labels(), Measure.DEFECTS)
                    .add(Rank.none(), places.defects().size(), 0));
  }

  @Override
  public boolean wantsDetail() {
    return true;
  }

  private static String cell(String text) {
    return Spreadsheet.guarded(Words.printable(text));
  }

  private void row(String... cells) {
    try {
      out.writeArray(cells, 0, cells.length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
