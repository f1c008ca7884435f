package dev.ranksum.model.path;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The summary of a critical path. Its size does not grow with the run. All costs are in weighted
 * instructions.
 *
 * @param work of all threads and ranks together
 * @param threads the most that a rank had
 * @param traffic how long the network carried a mean rank's data, also while that rank worked
 * @param shares how a mean rank spends the length of the path, largest first
 * @param timeline null for one thread on one rank
 */
public record CriticalPath(
    double work,
    int ranks,
    int threads,
    double traffic,
    Efficiency efficiency,
    List<PathShare> shares,
    @Nullable Timeline timeline) {
  /**
   * The factors of POP's parallel efficiency, each from 0 to 1.
   *
   * @param balance a mean thread's work, over the busiest thread's
   * @param serialisation the busiest thread's work, over the path on a network that costs nothing
   * @param transfer the path on that network, over the path
   */
  public record Efficiency(double balance, double serialisation, double transfer) {
    public double overall() {
      return balance * serialisation * transfer;
    }
  }

  public double length() {
    return shares.stream().mapToDouble(PathShare::value).sum();
  }

  public double spentOn(PathShare.Use use) {
    return shares.stream().filter(one -> one.use() == use).mapToDouble(PathShare::value).sum();
  }

  public CriticalPath with(List<PathShare> others) {
    return new CriticalPath(work, ranks, threads, traffic, efficiency, others, timeline);
  }

  /** As a baseline has it: with nothing that moves with the code. */
  public CriticalPath withoutSource() {
    return with(shares.stream().map(PathShare::withoutSource).toList());
  }
}
