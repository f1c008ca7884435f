package dev.ranksum.launch.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ranksum.files.Trees;
import dev.ranksum.launch.StepRules;
import dev.ranksum.text.Resource;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Ends the local steps of a run if Ranksum is killed outright. It is one shell, which sleeps on a
 * pipe that only Ranksum holds open, and finds the steps by the tokens and folders given out here.
 */
final class Watchdog implements AutoCloseable {
  /** In a session of its own, the watchdog survives a signal to Ranksum's whole process group. */
  private static final String IN_OWN_SESSION = "exec $(command -v setsid) /bin/sh -c \"$@\"";

  private final String tokenPrefix = UUID.randomUUID() + "-";
  private final Queue<Path> spares = new ConcurrentLinkedQueue<>();
  private @Nullable Started started;
  private int steps;

  private record Started(Process shell, Path folder) {}

  /**
   * One step as the watchdog knows it.
   *
   * @param token for the environment of the step's processes
   * @param tmp the step's TMPDIR, which the caller gives back after the step
   */
  record Watched(String token, Path tmp) {}

  synchronized Watched watchNextStep() throws IOException {
    if (started == null) {
      started = start();
    }
    String number = Integer.toString(++steps);
    Path tmp = started.folder().resolve(number);
    Path spare = spares.poll();
    return new Watched(
        tokenPrefix + number, spare == null ? Files.createDirectory(tmp) : Files.move(spare, tmp));
  }

  /**
   * A TMPDIR that is still empty serves a later step, since removing a folder can take as long as a
   * short step.
   */
  void giveBack(Watched step) {
    String[] content = step.tmp().toFile().list();
    if (content != null && content.length == 0 && Files.isWritable(step.tmp())) {
      spares.add(step.tmp());
    } else {
      Trees.discard(step.tmp());
    }
  }

  /** Names a step's first process, which loses the token if it clears its environment. */
  void started(Process step) {
    tell("started " + step.pid());
  }

  /** The system may now give the id to another process. */
  void ended(Process step) {
    tell("ended " + step.pid());
  }

  private synchronized void tell(String line) {
    try {
      if (started != null) {
        started.shell().getOutputStream().write((line + "\n").getBytes(UTF_8));
        started.shell().getOutputStream().flush();
      }
    } catch (IOException watchdogGone) { // The steps still end with the run.
    }
  }

  private Started start() throws IOException {
    // Not under the project: MPI puts sockets there, whose paths must be short.
    Path folder = Files.createTempDirectory("ranksum").toAbsolutePath();
    ProcessBuilder builder =
        new ProcessBuilder(
                "/bin/sh",
                "-c",
                IN_OWN_SESSION,
                "sh",
                Resource.text(Watchdog.class, "watchdog.sh"),
                "watchdog",
                StepRules.TOKEN + "=" + tokenPrefix,
                folder.toString(),
                Long.toString(StepRules.GRACE.toSeconds()))
            .directory(new File("/"))
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    // Where this run is itself a step of another, that run's sweep must leave the watchdog to work.
    builder.environment().remove(StepRules.TOKEN);
    builder.environment().merge("PATH", "/usr/bin:/bin", (own, usual) -> own + ":" + usual);
    return new Started(builder.start(), folder);
  }

  @Override
  public synchronized void close() {
    if (started != null) {
      Trees.discard(started.folder());
      started.shell().destroyForcibly();
      started = null;
      spares.clear();
    }
  }
}
