package dev.ranksum.launch;

import static java.util.stream.Collectors.joining;

import dev.ranksum.launch.shell.StrictShell;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Resource;
import dev.ranksum.text.Shell;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;

/**
 * A shell script to run once.
 *
 * @param setup runs first, in the same shell, and is left out of the time. It is always strict
 */
public record Step(String setup, String script, Map<String, String> env, Duration timeout) {
  /** Defines the shell functions of {@code piped.sh}, in one line. */
  public static final String PIPES =
      Resource.text(Step.class, "piped.sh").replaceAll("(?m)^#.*$", "").replaceAll("\\s+", " ");

  /** Is written to the case's folder if a process still held the pipes when they were closed. */
  public static final Glob CUT_OFF = new Glob("ranksum-cut-off");

  private static final String AFTER_SETUP =
      Resource.text(Step.class, "after-setup.sh").replaceAll("(?m)^#.*\n", "");

  /** A step of a user's text, which stops at its first failing line or pipe. */
  public static Step strict(
      String setup, String script, Map<String, String> env, Duration timeout) {
    return new Step(setup, StrictShell.script(script), env, timeout);
  }

  /** The same step with more variables. Its own keep their values. */
  public Step withDefaults(Map<String, String> more) {
    Map<String, String> all = new TreeMap<>(more);
    all.putAll(env);
    return new Step(setup, script, all, timeout);
  }

  /** The same step, which succeeds with another exit code. See {@link StrictShell#expecting}. */
  public Step expecting(int exitCode) {
    return exitCode == 0
        ? this
        : new Step(setup, StrictShell.expecting(script, exitCode), env, timeout);
  }

  /** The same step, in which a script cannot erase what it has printed. */
  public Step piped(String workFolder) {
    return new Step(
        setup,
        "%sranksum_open_pipes; (%s\n) >\"$ranksum_pipe.1\" 2>\"$ranksum_pipe.2\"; ranksum_close_pipes 0.2 %s"
            .formatted(PIPES, script, Shell.quote(workFolder + "/" + CUT_OFF.text())),
        env,
        timeout);
  }

  /** The environment as shell commands. */
  public String exports() {
    return new TreeMap<>(env)
        .entrySet().stream()
            .map(variable -> "export " + variable.getKey() + "=" + Shell.quote(variable.getValue()))
            .collect(joining("\n"));
  }

  public String text() {
    return setup.isBlank()
        ? script
        : StrictShell.setup(setup.strip()) + "\n" + AFTER_SETUP + script;
  }
}
