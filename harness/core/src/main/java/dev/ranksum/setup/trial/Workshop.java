package dev.ranksum.setup.trial;

import dev.ranksum.files.Text;
import dev.ranksum.files.Trees;
import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.local.ScratchShell;
import dev.ranksum.model.Project;
import dev.ranksum.text.Resource;
import dev.ranksum.text.Shell;
import dev.ranksum.text.Words;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * A scratch folder with a copy of the project, since builds and programs write where they please.
 * All that runs in it shares one time limit.
 */
public final class Workshop implements Closeable {
  private static final int KEPT_OF_EACH_END = 1 << 17;

  private final ScratchShell shell = new ScratchShell();
  private final long started = System.nanoTime();
  private final Duration limit;

  public Workshop(Duration limit) throws IOException {
    this.limit = limit;
  }

  /** Where the copy lies. */
  public Path source() {
    return shell.folder().resolve("source");
  }

  public Reply copy(Project project) throws IOException {
    return run(
        "set -- "
            + Shell.join(List.of(project.root().toString(), source().toString()))
            + "\n"
            + Resource.text(Workshop.class, "copy.sh"),
        emptyFolder("source"));
  }

  /** A folder of this name, without what an earlier trial left in it. */
  public Path emptyFolder(String name) throws IOException {
    Path folder = shell.folder().resolve(name);
    Trees.delete(folder);
    return Files.createDirectory(folder);
  }

  /** Deletes a file that a trial has made, if it is there. */
  public void delete(Path file) throws IOException {
    if (!file.normalize().startsWith(shell.folder())) {
      throw new IllegalArgumentException(file + " lies outside the workshop");
    }
    Trees.delete(file);
  }

  /** Runs a script for as long as the limit allows. */
  public Reply run(String script, Path folder) throws IOException {
    return run(script, folder, limit);
  }

  public Reply run(String script, Path folder, Duration atMost) throws IOException {
    if (isOutOfTime()) {
      return new Reply(false, true, 0, "");
    }
    return reply(shell.run(script, folder, Collections.min(List.of(atMost, left()))));
  }

  /** Runs a brief script of Ranksum's own, which is answered even when the time is up. */
  public Reply ask(String script) throws IOException {
    return reply(shell.run(script, shell.folder(), Duration.ofMinutes(1)));
  }

  public boolean isOutOfTime() {
    return left().toMillis() <= 0;
  }

  private Duration left() {
    return limit.minusNanos(System.nanoTime() - started);
  }

  private Reply reply(Outcome outcome) throws IOException {
    String output = Words.withoutColours(endsOf(outcome.stdout()));
    return new Reply(
        outcome.succeeded(),
        outcome.timedOut(),
        outcome.seconds(),
        output.replace(source() + "/", ""));
  }

  private static String endsOf(Path file) throws IOException {
    long between = Files.size(file) - 2L * KEPT_OF_EACH_END;
    try (InputStream in = Files.newInputStream(file)) {
      byte[] start = in.readNBytes(KEPT_OF_EACH_END);
      in.skipNBytes(Math.max(0, between));
      byte[] end = in.readNBytes(KEPT_OF_EACH_END);
      return Text.decode(start, 0, start.length) + Text.decode(end, 0, end.length);
    }
  }

  @Override
  public void close() {
    shell.close();
  }
}
