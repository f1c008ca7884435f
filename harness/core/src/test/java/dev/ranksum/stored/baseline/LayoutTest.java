package dev.ranksum.stored.baseline;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ranksum.model.baseline.Allowance;
import dev.ranksum.model.baseline.Approval;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.testing.Baselines;
import dev.ranksum.testing.Sandbox;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Has git merge many random pairs of approvals, each in a file of its own. */
class LayoutTest {
  private static final int FILES = Integer.getInteger("files", 400);
  private static final int METRICS = 8;

  /**
   * One metric's part of a file; a timing in a portable file has neither lines nor an allowance.
   */
  private record Entry(List<BaselineMetric> lines, List<Allowance> accepted) {}

  /** What a branch does to the metrics at some positions; an empty value deletes one. */
  private record Trial(
      Map<Integer, Entry> base,
      Map<Integer, Optional<Entry>> left,
      Map<Integer, Optional<Entry>> right) {
    boolean sharesAMetric() {
      return left.keySet().stream()
          .anyMatch(at -> right.containsKey(at) && !right.get(at).equals(left.get(at)));
    }

    /** Whether both sides add or delete metrics with none between that stays. */
    boolean sharesAGap() {
      return moves(left)
          .anyMatch(
              one ->
                  moves(right)
                      .anyMatch(
                          other ->
                              IntStream.range(Math.min(one, other), Math.max(one, other))
                                  .noneMatch(this::stays)));
    }

    boolean deletes() {
      return left.containsValue(Optional.empty()) || right.containsValue(Optional.empty());
    }

    private boolean stays(int at) {
      return base.containsKey(at)
          && Stream.concat(moves(left), moves(right)).noneMatch(other -> other == at);
    }

    private Stream<Integer> moves(Map<Integer, Optional<Entry>> side) {
      return side.keySet().stream().filter(at -> !base.containsKey(at) || side.get(at).isEmpty());
    }

    String text(List<Map<Integer, Optional<Entry>>> sides) {
      Map<Integer, Entry> all = new HashMap<>(base);
      sides.forEach(
          side ->
              side.forEach((at, entry) -> all.compute(at, (unused, old) -> entry.orElse(null))));
      return Baselines.text(
          RandomLines.file(
              all.values().stream().flatMap(entry -> entry.lines().stream()).toList(),
              all.values().stream().flatMap(entry -> entry.accepted().stream()).toList(),
              all.keySet().stream().map(LayoutTest::key).collect(toSet())));
    }
  }

  private final Random random = new Random(1);
  private final RandomLines make = new RandomLines(random);

  private static MetricKey key(int at) {
    return new MetricKey("r" + at, Labels.NONE, "calls", Reduce.SUM);
  }

  private Trial trial() {
    int shapes = 1 + random.nextInt(6);
    Map<Integer, Entry> base = new HashMap<>();
    for (int at = 0; at < METRICS; at++) {
      if (random.nextInt(4) > 0) {
        base.put(
            at,
            new Entry(
                at % shapes == 5
                    ? List.of()
                    : make.lines(
                        key(at),
                        at % shapes,
                        random.nextBoolean()
                            ? RandomLines.ORIGIN.approval()
                            : RandomLines.approval("second", "2")),
                List.of()));
      }
    }
    return new Trial(
        base,
        side(base, shapes, RandomLines.approval("left", "3")),
        side(base, shapes, RandomLines.approval("right", "4")));
  }

  private Map<Integer, Optional<Entry>> side(
      Map<Integer, Entry> base, int shapes, Approval approval) {
    Map<Integer, Optional<Entry>> side = new HashMap<>();
    random
        .ints(1 + random.nextInt(3), 0, METRICS)
        .distinct()
        .forEach(
            at -> {
              Entry old = base.get(at);
              int what = random.nextInt(6);
              if (old != null && what == 0) {
                side.put(at, Optional.empty());
              } else if (old != null && (what == 1 || old.lines().isEmpty())) {
                side.put(
                    at,
                    Optional.of(
                        new Entry(old.lines(), List.of(make.allowance(key(at), approval)))));
              } else {
                side.put(
                    at,
                    Optional.of(new Entry(make.lines(key(at), at % shapes, approval), List.of())));
              }
            });
    return side;
  }

  @Test
  void differentMetricsMergeToExactlyWhatBothApprovedAndOneMetricConflicts(@TempDir Path folder)
      throws Exception {
    List<Trial> trials = Stream.generate(this::trial).limit(FILES).toList();
    Sandbox project = new Sandbox(folder);
    project.git("init", "-b", "main");
    commit(project, trials, trial -> List.of());
    project.git("checkout", "-b", "left");
    commit(project, trials, trial -> List.of(trial.left()));
    project.git("checkout", "-b", "right", "main");
    commit(project, trials, trial -> List.of(trial.right()));
    project.shell("! git -c user.name=Test -c user.email=test@example.org merge left");
    int merged = 0;
    for (int i = 0; i < FILES; i++) {
      Trial trial = trials.get(i);
      String text = project.read(i + ".json");
      if (text.contains("<<<<<<<")) {
        assertThat(trial.sharesAMetric() || trial.sharesAGap()).as(text).isTrue();
      } else if (trial.sharesAMetric()) {
        // Git takes a new metric for a rewrite of one that is deleted beside it, and then keeps
        // both sides' entries.
        assertThat(trial.deletes()).as(text).isTrue();
        assertThatThrownBy(() -> Baselines.parse("f", text))
            .hasMessageContaining("keep one of the two");
      } else {
        assertThat(Baselines.text(Baselines.parse("f", text)))
            .isEqualTo(trial.text(List.of(trial.left(), trial.right())));
        merged++;
      }
    }
    assertThat(merged).isBetween(FILES / 3, 2 * FILES / 3);
  }

  private static void commit(
      Sandbox project,
      List<Trial> trials,
      Function<Trial, List<Map<Integer, Optional<Entry>>>> sides)
      throws Exception {
    for (int i = 0; i < FILES; i++) {
      project.write(i + ".json", trials.get(i).text(sides.apply(trials.get(i))));
    }
    project.commit();
  }
}
