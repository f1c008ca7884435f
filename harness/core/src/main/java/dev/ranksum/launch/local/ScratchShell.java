package dev.ranksum.launch.local;

import dev.ranksum.files.Text;
import dev.ranksum.files.Trees;
import dev.ranksum.launch.MpiLauncher;
import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Step;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/**
 * A temporary folder on this machine, for trying out tools, or a project's build and its programs.
 */
public final class ScratchShell implements Closeable {
  private final Watchdog watchdog = new Watchdog();
  private final Supervisor supervisor = new Supervisor(watchdog);
  private final Path folder;

  public ScratchShell() throws IOException {
    folder = Files.createTempDirectory("ranksum").toRealPath();
  }

  public Path folder() {
    return folder;
  }

  /** Runs a script as strictly as a run does, with all that it prints in its standard output. */
  public Outcome run(String script, Path in, Duration timeout) throws IOException {
    return supervisor.run(
        Step.strict("", "exec 2>&1\n" + script, MpiLauncher.PERMISSIONS, timeout), in, folder);
  }

  public void write(String name, String content) throws IOException {
    Files.writeString(folder.resolve(name), content);
  }

  /** All that a script prints, however it ends. */
  public String output(String script) throws IOException {
    Outcome outcome =
        supervisor.run(
            new Step("", "exec 2>&1\n" + script, MpiLauncher.PERMISSIONS, Duration.ofMinutes(1)),
            folder,
            folder);
    return Text.read(outcome.stdout());
  }

  @Override
  public void close() {
    watchdog.close();
    Trees.discard(folder);
  }
}
