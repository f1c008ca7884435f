package dev.ranksum.launch.shell;

import static java.util.stream.Collectors.joining;

import dev.ranksum.text.Resource;
import dev.ranksum.text.Shell;

/**
 * Writes a user's shell text so that it stops at its first failure. {@code set -e} does most of
 * that, and {@link Guards} covers the failures that it lets through.
 */
public final class StrictShell {
  private static final String FUNCTIONS =
      Resource.text(StrictShell.class, "strict.sh")
          .lines()
          .map(String::strip)
          .filter(line -> !line.isEmpty() && !line.startsWith("#"))
          .map(line -> line + (line.matches("(.* )?(\\{|then|else|do|in|;;)") ? " " : "; "))
          .collect(joining());

  /** A step is one argument of a command in an image, and Linux allows that 128 kB. */
  private static final int LONGEST_QUOTED = 16_000;

  /** The command may be a function, or read a file of more commands. */
  private static final String FOR_ONE_COMMAND =
      "set -e; [ -z \"${BASH_VERSION:-}\" ] || set -o pipefail; ";

  /** A file that is empty once a script has reached its last command. */
  private static final String EARLY = "\"$RANKSUM_STARTED.early\"";

  private StrictShell() {}

  /**
   * For a build, a launch, or what follows one. One command is spared the time for the functions.
   */
  public static String script(String text) {
    return Guards.isOneCommand(text)
        ? FOR_ONE_COMMAND + text
        : strict("script", text, Guards.addTo(text, false));
  }

  /**
   * The same for a text that should end with another exit code than 0. {@link #expecting} learns
   * whether it has reached its last command.
   */
  public static String script(String text, int exitCode) {
    // A redirection leaves $? and PIPESTATUS as they are.
    return exitCode == 0 || Guards.isOneCommand(text)
        ? script(text)
        : strict(
            "script",
            text,
            "echo early >" + EARLY + "; " + Guards.addTo(text, "8>" + EARLY + " 8>&-"));
  }

  /**
   * Has such a script succeed if its last command ends with the exit code. If it ends with 0, it
   * fails with that code. So it does, with a {@link FailedLine}, if an earlier command has the
   * code.
   */
  public static String expecting(String script, int exitCode) {
    return "(%s\n); ranksum_code=$?; case $ranksum_code in 0) exit %2$d ;; %2$d) [ -s %3$s ] || exit 0; [ -s %4$s ] || echo script 0 0 >%4$s ;; esac; exit $ranksum_code"
        .formatted(script, exitCode, EARLY, "\"$RANKSUM_STARTED" + FailedLine.SUFFIX + "\"");
  }

  /**
   * For a setup. What it calls, such as {@code module} or a sourced file, is judged by its exit
   * code alone, since such code is seldom written for {@code set -e}.
   */
  public static String setup(String text) {
    return strict("setup", text, Guards.addTo(text, true));
  }

  /** For a text that a step hands to a shell of its own. One command needs no guard there. */
  public static String nested(String text, int exitCode) {
    return Guards.isOneCommand(text) ? text : script(text, exitCode);
  }

  private static String strict(String part, String text, String guarded) {
    String quoted =
        text.length() > LONGEST_QUOTED || Guards.isOneCommand(text)
            ? ""
            : text.replace("\\", "\\\\").replace("\n", "\\n");
    return "ranksum_part=%s ranksum_text=%s ranksum_note=$RANKSUM_STARTED%s; %s%s"
        .formatted(part, Shell.quote(quoted), FailedLine.SUFFIX, FUNCTIONS, guarded);
  }
}
