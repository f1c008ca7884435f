package dev.ranksum.run;

import static java.util.Objects.requireNonNull;

import dev.ranksum.launch.runtimes.Runtimes;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.run.cases.CaseOutcome;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/**
 * Starts cases early that cannot disturb each other: simulations, and jobs on a cluster. Any other
 * case starts only when all before it have ended, and has the machine to itself.
 */
final class Lookahead implements AutoCloseable {
  private final List<Case> cases;
  private final Function<Case, CaseOutcome> start;
  private final Map<CaseId, Integer> positions = new HashMap<>();
  private final Map<CaseId, CompletableFuture<CaseOutcome>> started = new HashMap<>();
  private final Map<Integer, ExecutorService> pools = new HashMap<>();

  Lookahead(List<Case> cases, Function<Case, CaseOutcome> start) {
    this.cases = cases;
    this.start = start;
    cases.forEach(wanted -> positions.put(wanted.id(), positions.size()));
  }

  /** The case, measured. */
  CaseOutcome take(Case wanted) {
    int width = Runtimes.casesAtOnce(wanted);
    if (width > 1 && !started.containsKey(wanted.id())) {
      startFrom(requireNonNull(positions.get(wanted.id())), width);
    }
    CompletableFuture<CaseOutcome> early = started.remove(wanted.id());
    return early == null ? start.apply(wanted) : early.join();
  }

  private void startFrom(int first, int width) {
    ExecutorService pool = pools.computeIfAbsent(width, Executors::newFixedThreadPool);
    Map<CaseId, CompletableFuture<CaseOutcome>> references = new HashMap<>();
    for (int i = first; i < cases.size() && Runtimes.casesAtOnce(cases.get(i)) == width; i++) {
      Case wanted = cases.get(i);
      // An efficiency needs the times of the case with the fewest ranks, which comes first.
      CompletableFuture<CaseOutcome> reference =
          wanted.scaling() == null ? null : references.get(wanted.id().overRanks());
      CompletableFuture<CaseOutcome> run =
          reference == null
              ? CompletableFuture.supplyAsync(() -> start.apply(wanted), pool)
              : reference.thenApplyAsync(unused -> start.apply(wanted), pool);
      references.putIfAbsent(wanted.id().overRanks(), run);
      started.put(wanted.id(), run);
    }
  }

  @Override
  public void close() {
    pools.values().forEach(ExecutorService::shutdownNow);
  }
}
