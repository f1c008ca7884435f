package dev.ranksum.profile.code;

import static dev.ranksum.profile.code.FunctionName.OF_OPENMP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.path.CriticalPath;
import dev.ranksum.model.path.PathShare;
import dev.ranksum.model.path.PathShare.Use;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PathPlacesTest {
  @Test
  void codeThatClangGivesNoNameIsNamedAfterItsRegion() {
    List<PathShare> shares =
        Stream.of(Use.PARALLEL, Use.PARALLEL, Use.IDLE)
            .map(use -> new PathShare(use, "", "", null, 100, 0))
            .toList();
    List<StackCost> stacks =
        Stream.of(
                new Place("app", 1, "relax", OF_OPENMP, "a.c", 10),
                new Place("app", 2, "main", "main", "a.c", 30),
                new Place("app", 3, OF_OPENMP, OF_OPENMP, "a.c", 14))
            .map(place -> new StackCost(List.of(place), 100))
            .toList();
    CriticalPath path =
        new CriticalPath(300, 1, 4, 0, new CriticalPath.Efficiency(1, 1, 1), shares, null);
    MetricKey key = new MetricKey("application", Labels.NONE, "critical_path", Reduce.SUM);

    assertThat(PathPlaces.of(path, Located.byStack(key, stacks, List.of())).shares())
        .extracting(PathShare::function)
        .containsExactly("relax", "main", "relax");
  }
}
