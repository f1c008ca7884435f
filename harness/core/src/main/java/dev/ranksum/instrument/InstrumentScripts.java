package dev.ranksum.instrument;

import static java.util.stream.Collectors.joining;

import dev.ranksum.text.Resource;
import dev.ranksum.text.Shell;
import java.util.List;

/** Carries an instrument to where a case is built, as shell text. */
public final class InstrumentScripts {
  private static final List<String> COMMON =
      List.of(
          "commands.h",
          "dynamic.h",
          "follower.h",
          "functions.h",
          "map.h",
          "places.h",
          "programs.h",
          "python.h",
          "rank.sh");

  private InstrumentScripts() {}

  /** Prints the tools that it needs, or fails with what is missing. */
  public static String check(Instrument instrument, List<String> arguments) {
    return "set -- "
        + Shell.join(arguments)
        + "\n"
        + Resource.text(InstrumentScripts.class, "common/tools.sh")
        + Resource.text(instrument.getClass(), "check.sh");
  }

  /** Checks its tools, and builds it in the working directory. */
  public static String build(Instrument instrument, List<String> arguments) {
    return write(InstrumentScripts.class, "common/", COMMON)
        + write(instrument.getClass(), "", instrument.sources())
        + check(instrument, arguments)
        + Resource.text(instrument.getClass(), "build.sh");
  }

  private static String write(Class<?> owner, String folder, List<String> names) {
    return names.stream()
        .map(
            name ->
                "cat >"
                    + name
                    + " <<'END_OF_FILE'\n"
                    + Resource.text(owner, folder + name)
                    + "END_OF_FILE\n")
        .collect(joining());
  }
}
