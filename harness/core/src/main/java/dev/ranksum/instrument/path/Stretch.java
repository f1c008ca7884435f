package dev.ranksum.instrument.path;

import dev.ranksum.model.path.PathShare.Use;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Some work of a rank that has yet to get its place in time. It may be played in parts. */
final class Stretch {
  /** Takes what a thread does, from the start of the part that is played. */
  interface Stage {
    void show(int thread, long from, long to, Use use, boolean leads);
  }

  final long length;
  private final List<ParallelRegion.Span> spans;
  private final List<ParallelRegion.Span> begun = new ArrayList<>(0);
  private int next;
  private long played;

  /** Of one thread. */
  Stretch(long length, Use use) {
    this.length = length;
    spans = List.of(new ParallelRegion.Span(0, 0, length, use, true));
  }

  Stretch(ParallelRegion region) {
    length = region.length();
    spans = new ArrayList<>(region.spans());
    spans.sort(Comparator.comparingLong(ParallelRegion.Span::from));
  }

  long left() {
    return length - played;
  }

  void play(long part, Stage stage) {
    long from = played;
    played += part;
    while (next < spans.size() && spans.get(next).from() < played) {
      begun.add(spans.get(next++));
    }
    for (ParallelRegion.Span span : begun) {
      stage.show(
          span.thread(),
          Math.max(span.from(), from) - from,
          Math.min(span.to(), played) - from,
          span.use(),
          span.isOnThePath());
    }
    if (left() > 0) {
      begun.removeIf(span -> span.to() <= played);
    }
  }
}
