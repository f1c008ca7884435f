package dev.ranksum.experiment.share;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Tools;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class CoresTest {
  @Property(tries = 60, seed = "18")
  void holdersNeverExceedTheCoresAndAllEnd(
      @ForAll @IntRange(min = 1, max = 6) int count,
      @ForAll @Size(min = 2, max = 8)
          List<@Size(min = 1, max = 6) List<@IntRange(min = 1, max = 8) Integer>> cases)
      throws Exception {
    Cores cores = new Cores(count);
    AtomicInteger inUse = new AtomicInteger();
    List<Callable<Integer>> work = new ArrayList<>();
    for (List<Integer> demands : cases) {
      work.add(() -> mostInUse(cores, demands, inUse));
    }
    ExecutorService pool = Executors.newFixedThreadPool(cases.size());
    try {
      for (Future<Integer> most : pool.invokeAll(work)) {
        assertThat(most.get()).isBetween(1, count);
      }
    } finally {
      pool.shutdownNow();
    }
  }

  private static int mostInUse(Cores cores, List<Integer> demands, AtomicInteger inUse) {
    int most = 0;
    try (CoreLease lease = cores.lease()) {
      for (int demand : demands) {
        lease.take(demand);
        int held = Math.min(demand, cores.count());
        most = Math.max(most, inUse.addAndGet(held));
        assertThat(lease.isShared()).isEqualTo(held < cores.count());
        inUse.addAndGet(-held);
      }
    }
    return most;
  }

  @Test
  void aCaseThatNeedsAllCoresIsNotPassedOver() throws Exception {
    Cores cores = new Cores(3);
    List<String> order = new CopyOnWriteArrayList<>();
    CoreLease running = cores.lease();
    Thread timed =
        waiting(
            () -> {
              try (CoreLease lease = cores.lease()) {
                lease.takeAll();
                order.add("timed");
              }
            });
    Thread later =
        waiting(
            () -> {
              CoreLease lease = cores.lease();
              order.add("later");
              lease.close();
            });
    running.close();
    timed.join();
    later.join();
    assertThat(order).containsExactly("timed", "later");
  }

  @Test
  void aChoreWaitsOnlyForACaseThatHasAllCores() throws Exception {
    Cores cores = new Cores(2);
    List<String> done = new CopyOnWriteArrayList<>();
    try (CoreLease lease = cores.lease()) {
      cores.chore(() -> done.add("beside"));
      lease.takeAll();
      Thread chore = waiting(() -> cores.chore(() -> done.add("after")));
      assertThat(done).containsExactly("beside");
      lease.take(1);
      chore.join();
    }
    assertThat(done).containsExactly("beside", "after");
  }

  private static Thread waiting(Runnable work) throws Exception {
    Thread thread = new Thread(work);
    thread.start();
    Tools.await(() -> thread.getState() == Thread.State.WAITING);
    return thread;
  }
}
