package dev.ranksum.profile.format;

import dev.ranksum.input.Source;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Sink;
import java.io.IOException;
import java.io.Reader;
import java.util.List;

/** A text format that is read line by line, each file on its own. */
public abstract class TextFormat extends MarkedFormat {
  protected TextFormat(String name, String clue, String mark) {
    super(name, mark, clue);
  }

  /** Reads one file. */
  protected abstract void read(Scan scan) throws IOException;

  @Override
  public final Reader configure(Settings settings) {
    boolean partial = settings.flag("partial").orElse(false);
    return (sources, sink) -> read(sources, sink, partial);
  }

  public final void read(List<Source> sources, Sink sink, boolean partial) throws IOException {
    Scan.readEach(
        sources,
        sink,
        partial,
        "there is no " + name() + " table with a value in it, or its layout is unknown to Ranksum.",
        this::read);
  }
}
