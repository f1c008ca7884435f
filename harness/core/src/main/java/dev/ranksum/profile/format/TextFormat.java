package dev.ranksum.profile.format;

import dev.ranksum.input.Source;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Format;
import dev.ranksum.profile.Sink;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.regex.Pattern;

/** A format that is read line by line, each file on its own, and recognised by one pattern. */
public abstract class TextFormat implements Format {
  private final String name;
  private final String clue;
  private final Pattern mark;

  /**
   * Names the format.
   *
   * @param clue fixed text that every line with the mark holds, which spares most lines the pattern
   */
  protected TextFormat(String name, String clue, String mark) {
    this.name = name;
    this.clue = clue;
    this.mark = Pattern.compile(mark);
  }

  /** Reads one file. */
  protected abstract void read(Scan scan) throws IOException;

  @Override
  public final String name() {
    return name;
  }

  @Override
  public final boolean isMarkedBy(String line) {
    return line.contains(clue) && mark.matcher(line).find();
  }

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
        "there is no " + name + " table with a value in it, or its layout is unknown to Ranksum.",
        this::read);
  }
}
