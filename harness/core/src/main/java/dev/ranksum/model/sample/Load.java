package dev.ranksum.model.sample;

import java.util.function.DoubleBinaryOperator;

/**
 * What else the machine did during a launch, each as a share of its CPU time.
 *
 * @param seconds how long was watched; 0 where the system does not tell
 * @param foreign other processes
 * @param steal other tenants of the host
 * @param throttled of the launch's time, how long a CPU quota held it back
 */
public record Load(double seconds, double foreign, double steal, double throttled) {

  public static final Load UNKNOWN = new Load(0, 0, 0, 0);

  public Load plus(Load other) {
    double total = seconds + other.seconds;
    DoubleBinaryOperator mean = (mine, theirs) -> (mine * seconds + theirs * other.seconds) / total;
    return total == 0
        ? this
        : new Load(
            total,
            mean.applyAsDouble(foreign, other.foreign),
            mean.applyAsDouble(steal, other.steal),
            mean.applyAsDouble(throttled, other.throttled));
  }
}
