package dev.ranksum.instrument;

import dev.ranksum.text.Shell;
import java.util.regex.Pattern;

/**
 * The call of {@code common/command.sh}, which runs a scenario's whole command behind a wrapper.
 */
public final class WholeCommand {
  /** One program, by its path, with its arguments. */
  private static final Pattern ONE_PROGRAM = Pattern.compile("'?\\.{0,2}/[^;|&()`\\n]*");

  private WholeCommand() {}

  /** With the folder of an instrument's build. */
  public static String behind(String wrapper, String command, String built) {
    return "ranksum_wrapper="
        + Shell.quote(wrapper)
        + " "
        + handedTo(built + "/command.sh", command);
  }

  /** Sources a script that takes the command in the same variables. */
  public static String handedTo(String script, String command) {
    return (ONE_PROGRAM.matcher(command).matches() ? "ranksum_program=" : "ranksum_script=")
        + Shell.quote(command)
        + " . "
        + Shell.quote(script);
  }
}
