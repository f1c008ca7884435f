package dev.ranksum.trace;

import dev.ranksum.text.Shell;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Writes a trace in the dialect of today's SimGrid, with an index file. */
public final class TraceWriter implements Closeable {
  public static final String INDEX = "index.txt";

  /** SimGrid keeps every file open, and a process may often have only 1,024. */
  private static final int MOST_FILES = 1000;

  private final Path folder;
  private final boolean filePerRank;
  private final Map<Integer, String> names = new TreeMap<>();
  private final Set<String> taken = new HashSet<>(Set.of(INDEX));
  private final BitSet begun = new BitSet();
  private final StringBuilder line = new StringBuilder();
  private Writer out = Writer.nullWriter();
  private int part = -1;

  public TraceWriter(Trace trace, Path folder) throws IOException {
    this.folder = Files.createDirectories(folder);
    filePerRank = trace.files().size() == trace.ranks() && trace.ranks() <= MOST_FILES;
  }

  public void write(TraceAction action) {
    try {
      if (part != (filePerRank ? action.rank() : 0)) {
        switchFile(action);
      }
      // Without init, SimGrid has no datatype for the actions that name none.
      if (!begun.get(action.rank()) && action.verb() != TraceAction.Verb.INIT) {
        out.write(action.rank() + " init\n");
      }
      begun.set(action.rank());
      line.setLength(0);
      line.append(action.rank())
          .append(' ')
          .append(action.verb() == TraceAction.Verb.SENDRECV ? "sendRecv" : action.name());
      for (String argument : action.arguments()) {
        line.append(' ').append(argument);
      }
      out.append(line.append('\n'));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Writes the index.
   *
   * @param prefix the way to the folder from where SimGrid will run
   */
  public Path index(String prefix) throws IOException {
    return Files.write(
        folder.resolve(INDEX), names.values().stream().map(name -> prefix + name).toList());
  }

  /** The files of actions that it has begun. */
  public List<Path> files() {
    return names.values().stream().map(folder::resolve).toList();
  }

  private void switchFile(TraceAction action) throws IOException {
    out.close();
    part = filePerRank ? action.rank() : 0;
    String own = String.valueOf(action.source().path().getFileName());
    String name =
        names.computeIfAbsent(
            part, number -> Shell.isPlain(own) && taken.add(own) ? own : "part~" + number + ".txt");
    out =
        Files.newBufferedWriter(
            folder.resolve(name), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
