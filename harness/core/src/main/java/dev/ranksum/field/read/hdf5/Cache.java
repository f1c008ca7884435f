package dev.ranksum.field.read.hdf5;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/**
 * Keeps the chunks and heaps of a file that were used last. Threads that want one share its
 * loading.
 */
final class Cache {
  private static final long ROOM = 24 << 20;
  private static final int BYTES_AN_ENTRY = 200;

  private record Entry(FutureTask<?> value, long bytes) {}

  private final Map<Long, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);
  private long held;

  <T> T get(long address, long bytes, Class<T> type, Callable<T> load) {
    FutureTask<?> value =
        entry(address, new Entry(new FutureTask<>(load), bytes + BYTES_AN_ENTRY)).value();
    value.run();
    return Refusal.guard(() -> type.cast(value.get()));
  }

  private synchronized Entry entry(long address, Entry fresh) {
    Entry known = entries.putIfAbsent(address, fresh);
    held += known == null ? fresh.bytes() : 0;
    for (Iterator<Entry> oldest = entries.values().iterator();
        held > ROOM && entries.size() > 1;
        oldest.remove()) {
      held -= oldest.next().bytes();
    }
    return known == null ? fresh : known;
  }
}
