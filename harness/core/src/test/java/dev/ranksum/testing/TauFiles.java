package dev.ranksum.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;

/** Writes raw TAU profiles. */
public final class TauFiles {
  private TauFiles() {}

  /** A timer that calls no other. */
  public record Timer(String name, long calls, long microseconds) {}

  public static String text(List<Timer> timers) {
    StringBuilder text =
        new StringBuilder(
            (timers.size() + 1)
                + " templated_functions_MULTI_TIME\n# Name Calls Subrs Excl Incl ProfileCalls # <metadata></metadata>\n");
    text.append(
        "\".TAU application\" 1 "
            + timers.size()
            + " 100 "
            + (100 + timers.stream().mapToLong(Timer::microseconds).sum())
            + " 0 GROUP=\"TAU_DEFAULT\" \n");
    timers.forEach(
        timer ->
            text.append(
                "\""
                    + timer.name()
                    + "  \" "
                    + timer.calls()
                    + " 0 "
                    + timer.microseconds()
                    + " "
                    + timer.microseconds()
                    + " 0 GROUP=\"MPI\" \n"));
    return text.append("0 aggregates\n").toString();
  }

  public static Path write(Path folder, int ranks, IntFunction<List<Timer>> timersOfRank)
      throws IOException {
    Files.createDirectories(folder);
    for (int rank = 0; rank < ranks; rank++) {
      Files.writeString(folder.resolve("profile." + rank + ".0.0"), text(timersOfRank.apply(rank)));
    }
    return folder;
  }
}
