package dev.ranksum.input;

import dev.ranksum.model.CaseFailure;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOStream;

/**
 * Parses many files on all cores, and hands over the results in order, with only a few in memory at
 * a time.
 */
public final class InParallel {
  private static final int BATCH = 32;

  private InParallel() {}

  /**
   * Parses the items.
   *
   * @param parsers makes one parser for each thread
   * @param consumer runs on the calling thread
   */
  public static <T, R> void parse(
      List<T> items, Supplier<IOFunction<T, R>> parsers, BiConsumer<T, R> consumer)
      throws IOException {
    int threads =
        Math.min(Runtime.getRuntime().availableProcessors(), Math.min(8, items.size() / BATCH));
    if (threads < 2) {
      IOFunction<T, R> parser = parsers.get();
      for (T item : items) {
        consumer.accept(item, parser.apply(item));
      }
      return;
    }
    ThreadLocal<IOFunction<T, R>> parser = ThreadLocal.withInitial(parsers);
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      Deque<Future<List<R>>> pending = new ArrayDeque<>();
      int submitted = 0;
      for (int consumed = 0; consumed < items.size(); ) {
        for (; submitted < items.size() && pending.size() < 4 * threads; submitted += BATCH) {
          List<T> batch = items.subList(submitted, Math.min(items.size(), submitted + BATCH));
          pending.add(pool.submit(() -> IOStream.of(batch).map(parser.get()).unwrap().toList()));
        }
        for (R result : await(pending.remove())) {
          consumer.accept(items.get(consumed++), result);
        }
      }
    } finally {
      pool.shutdownNow();
    }
  }

  private static <R> R await(Future<R> future) throws IOException {
    try {
      return future.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof IOException cause) {
        throw cause;
      }
      throw e.getCause() instanceof RuntimeException cause
          ? cause
          : new IllegalStateException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CaseFailure("reading was interrupted", e);
    }
  }
}
