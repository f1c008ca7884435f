package dev.ranksum.model.spec;

import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What SimGrid is given beside a program or a trace.
 *
 * @param hostfile null for one rank a host
 * @param arguments more arguments for {@code smpirun}, as shell text
 */
public record Simulator(Platform platform, @Nullable Path hostfile, String arguments) {
  private static final Pattern COMPUTATION = Pattern.compile("smpi/simulate[-_]computation:(\\w+)");

  /** Whether the arguments have SimGrid time a program's computation on the real machine. */
  boolean timesComputation() {
    return COMPUTATION
        .matcher(arguments)
        .results()
        .reduce((earlier, later) -> later)
        .filter(option -> option.group(1).matches("(?i)yes|on|true|1"))
        .isPresent();
  }

  /** The simulated machine. */
  public sealed interface Platform {}

  /** A platform in SimGrid's XML. */
  public record Described(Path file) implements Platform {}

  /**
   * Equal hosts on one switch, with values as SimGrid spells them.
   *
   * @param hosts null for as many as there are ranks
   */
  public record Cluster(@Nullable Integer hosts, String speed, String bandwidth, String latency)
      implements Platform {}
}
