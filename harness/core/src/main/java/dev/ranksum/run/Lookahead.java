package dev.ranksum.run;

import static java.util.Objects.requireNonNull;

import dev.ranksum.experiment.share.CoreLease;
import dev.ranksum.experiment.share.Cores;
import dev.ranksum.experiment.share.Demand;
import dev.ranksum.launch.runtimes.Runtimes;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.run.cases.CaseOutcome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Starts cases before their turn: those that share the cores under {@code jobs}, simulations, and
 * jobs on a cluster. Consecutive cases with the same settings start together, once all earlier ones
 * have ended.
 */
final class Lookahead implements AutoCloseable {
  /**
   * How a case runs beside its neighbours.
   *
   * @param width how many at once
   * @param sharesCores whether they could disturb each other, and so take turns for the cores
   */
  private record Pace(int width, boolean sharesCores) {}

  private final List<Case> cases;
  private final Set<Kind> gatedKinds;
  private final BiFunction<Case, CoreLease, CaseOutcome> runner;
  private final Cores cores = new Cores(Runtime.getRuntime().availableProcessors());
  private final Map<CaseId, Integer> positions = new HashMap<>();
  private final Map<CaseId, CompletableFuture<CaseOutcome>> started = new HashMap<>();
  private final Map<String, ReadWriteLock> locks = new ConcurrentHashMap<>();
  private final Map<Integer, ExecutorService> pools = new HashMap<>();

  Lookahead(
      List<Case> cases, Set<Kind> gatedKinds, BiFunction<Case, CoreLease, CaseOutcome> runner) {
    this.cases = cases;
    this.gatedKinds = gatedKinds;
    this.runner = runner;
    cases.forEach(wanted -> positions.put(wanted.id(), positions.size()));
  }

  /** The case, measured. */
  CaseOutcome take(Case wanted) {
    Pace pace = paceOf(wanted);
    if (pace.width() > 1 && !started.containsKey(wanted.id())) {
      List<Case> neighbours =
          cases.subList(requireNonNull(positions.get(wanted.id())), cases.size()).stream()
              .takeWhile(next -> paceOf(next).equals(pace))
              .toList();
      // A case without neighbours has the machine to itself, so its times can be kept.
      if (neighbours.size() > 1) {
        start(neighbours, pace);
      }
    }
    CompletableFuture<CaseOutcome> early = started.remove(wanted.id());
    return early == null ? runner.apply(wanted, CoreLease.alone()) : early.join();
  }

  /** Does work of the caller's while no timed launch runs. */
  <T> T betweenTimings(Supplier<T> work) {
    return cores.chore(work);
  }

  /** A job has nodes of its own, and load cannot change a simulation. */
  private Pace paceOf(Case wanted) {
    if (Runtimes.needsJob(wanted)) {
      return new Pace(wanted.site().batch().maxJobs(), false);
    }
    boolean simulated = wanted.program().repeatsExactly() && !Runtimes.hasScheduler(wanted);
    return wanted
        .site()
        .jobs()
        .map(jobs -> new Pace(Math.min(jobs.most(), cores.count()), true))
        .orElse(new Pace(simulated ? cores.count() : 1, false));
  }

  private void start(List<Case> neighbours, Pace pace) {
    ExecutorService pool = pools.computeIfAbsent(pace.width(), Executors::newFixedThreadPool);
    for (Case wanted : pace.sharesCores() ? quickestOrder(neighbours) : neighbours) {
      started.put(wanted.id(), CompletableFuture.supplyAsync(() -> run(wanted, pace), pool));
    }
  }

  private CaseOutcome run(Case wanted, Pace pace) {
    List<Lock> held = new ArrayList<>();
    // All take their locks in one order, and before any cores.
    wanted
        .test()
        .ifPresent(
            test ->
                test.locks()
                    .forEach(
                        (name, alone) -> {
                          ReadWriteLock lock =
                              locks.computeIfAbsent(
                                  name, unused -> new ReentrantReadWriteLock(true));
                          held.add(alone ? lock.writeLock() : lock.readLock());
                        }));
    held.forEach(Lock::lock);
    try (CoreLease lease = pace.sharesCores() ? cores.lease() : CoreLease.alone()) {
      return runner.apply(wanted, lease);
    } finally {
      held.forEach(Lock::unlock);
    }
  }

  /**
   * The first user of each shared build leads, or the others would hold all cores and wait for one
   * build. Timed cases come last, since the machine must run empty for each.
   */
  private List<Case> quickestOrder(List<Case> neighbours) {
    Set<String> begun = new HashSet<>();
    List<Case> builders = new ArrayList<>();
    List<Case> untimed = new ArrayList<>();
    List<Case> timed = new ArrayList<>();
    for (Case wanted : neighbours) {
      if (begun.addAll(
          wanted.preparation().uses().stream().map(Case.SharedBuild::variant).toList())) {
        builders.add(wanted);
      } else if (new Demand(wanted, gatedKinds).mayBeTimed()) {
        timed.add(wanted);
      } else {
        untimed.add(wanted);
      }
    }
    return Stream.of(builders, untimed, timed).flatMap(List::stream).toList();
  }

  @Override
  public void close() {
    pools.values().forEach(ExecutorService::shutdownNow);
  }
}
