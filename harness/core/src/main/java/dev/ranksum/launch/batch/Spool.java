package dev.ranksum.launch.batch;

import dev.ranksum.files.AtomicFile;
import dev.ranksum.files.Text;
import dev.ranksum.launch.CpuCounters;
import dev.ranksum.launch.Launch;
import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Step;
import dev.ranksum.launch.StepScript;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.sample.Load;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Resource;
import dev.ranksum.text.Shell;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The folder through which Ranksum and {@code agent.sh} talk. {@code steps/} holds what can be
 * launched, a file in {@code wanted/} asks for one launch, and its result is renamed into {@code
 * done/}. Results stay, so a resumed run reads them again.
 */
final class Spool {

  private static final double SAMPLE_SECONDS = 0.25;
  private static final String BETWEEN_SAMPLES = "--";

  /**
   * A task, and the folder that it runs in.
   *
   * @param before a shell command that must succeed first; may be empty
   */
  record Entry(
      Step step, Optional<Step> after, String before, Path folder, List<Glob> files, int times) {}

  private final Path folder;
  private final List<Entry> entries;
  private final int[] launches;
  private final String remoteCommand;

  /**
   * Writes the folder. If an earlier process of the run has, checks that the folder is for the same
   * commands.
   */
  Spool(Path folder, List<Entry> entries, Scheduler scheduler, JobRequest request)
      throws IOException {
    remoteCommand = scheduler.terms().remoteCommand();
    this.folder = folder;
    this.entries = List.copyOf(entries);
    launches = new int[entries.size()];
    Files.createDirectories(folder.resolve("wanted"));
    Files.createDirectories(folder.resolve("done"));
    writeOnce(Scheduler.AGENT, Resource.text(Spool.class, Scheduler.AGENT));
    writeOnce("scheduler.sh", scheduler.agentFunctions(request));
    writeOnce(
        "load.sh",
        StepScript.COUNTERS
            + "sleep 0.1; counters; sleep "
            + SAMPLE_SECONDS
            + "; echo "
            + BETWEEN_SAMPLES
            + "; counters; true\n");
    for (int i = 0; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      List<String> command =
          StepScript.command(
              entry.before(),
              entry.step(),
              entry.after(),
              entry.folder().toString(),
              folder.resolve("running").toString(),
              entry.files());
      writeOnce("steps/" + i + ".times", entry.times() + "\n");
      writeOnce("steps/" + i + ".sh", "export LC_NUMERIC=C\nexec " + Shell.join(command) + "\n");
    }
  }

  Path folder() {
    return folder;
  }

  /** Asks for a task's next launch, and returns the name that its result will have. */
  String request(Entry entry) throws IOException {
    int index = entries.indexOf(entry);
    String name = index + "." + ++launches[index];
    Files.writeString(folder.resolve("wanted").resolve(name), "");
    return name;
  }

  void requestStop() throws IOException {
    Files.writeString(folder.resolve("wanted/stop"), "");
  }

  boolean isDone(String name) {
    return lists(folder.resolve("done"), name);
  }

  boolean hasStarted() {
    return lists(folder, "claimed");
  }

  boolean hasEnded() {
    return lists(folder, "ended");
  }

  /** Changes every few seconds while the agent lives. */
  String pulse() throws IOException {
    return lists(folder, "alive") ? Files.readString(folder.resolve("alive")) : "";
  }

  /** From the agent's start to its last pulse, on the file system's clock. */
  Duration timeServed() throws IOException {
    return lists(folder, "alive")
        ? Duration.between(
            Files.getLastModifiedTime(folder.resolve("claimed")).toInstant(),
            Files.getLastModifiedTime(folder.resolve("alive")).toInstant())
        : Duration.ZERO;
  }

  /** What the job itself last printed, to end a message with. */
  String complaint() throws IOException {
    return lastLine(folder.resolve(Scheduler.LOG));
  }

  Launch result(Entry entry, String name) throws IOException {
    Path out = folder.resolve("done").resolve(name);
    Launch launch = StepScript.results(entry.step(), out, entry.files());
    Outcome outcome = launch.outcome();
    return outcome.succeeded()
        ? new Launch(outcome.under(load(out, outcome.load())), launch.after(), launch.written())
        : launch;
  }

  /** When a launch ended, in nanoseconds on its node's clock. */
  long endOf(String name) throws IOException {
    return Long.parseLong(
        Files.readString(folder.resolve("done").resolve(name).resolve("status"))
            .strip()
            .replaceFirst(".* ", ""));
  }

  /** The load of the busiest node after the launch, with the throttling during it. */
  private Load load(Path out, Load during) throws IOException {
    Map<String, StringBuilder> byNode = new HashMap<>();
    for (String line : Text.read(out.resolve("load")).lines().toList()) {
      String[] labelled = line.split(": ", 2);
      byNode
          .computeIfAbsent(labelled[0], unused -> new StringBuilder())
          .append(labelled[labelled.length - 1])
          .append('\n');
    }
    Load busiest =
        byNode.values().stream()
            .map(text -> text.toString().split("(?m)^" + BETWEEN_SAMPLES + "$", -1))
            .filter(samples -> samples.length == 2)
            .map(samples -> CpuCounters.between(samples[0], samples[1], SAMPLE_SECONDS))
            .max(Comparator.comparingDouble(load -> Math.max(load.foreign(), load.steal())))
            .orElseThrow(
                () ->
                    new CaseFailure(
                        remoteCommand
                            + " cannot reach the job's nodes"
                            + lastLine(out.resolve("load-errors"))));
    return new Load(
        SAMPLE_SECONDS,
        busiest.foreign(),
        Math.max(busiest.steal(), during.steal()),
        during.throttled());
  }

  private void writeOnce(String name, String content) throws IOException {
    Path file = folder.resolve(name);
    if (!Files.exists(file)) {
      AtomicFile.write(file, content);
    } else if (!Files.readString(file).equals(content)) {
      requestStop();
      throw new CaseFailure("its commands have changed since its job was submitted. Run it again.");
    }
  }

  /**
   * A network file system remembers for a while that a name is absent, but not when its folder is
   * listed.
   */
  private static boolean lists(Path folder, String name) {
    String[] names = folder.toFile().list();
    return names != null && Arrays.asList(names).contains(name);
  }

  private static String lastLine(Path file) {
    try {
      String line = Text.lastLine(file);
      return line.isEmpty() ? "" : ": " + Words.shortened(line, 240);
    } catch (IOException absent) {
      return "";
    }
  }
}
