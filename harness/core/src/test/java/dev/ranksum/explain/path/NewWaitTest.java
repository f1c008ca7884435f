package dev.ranksum.explain.path;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.path.CriticalPath;
import dev.ranksum.model.path.PathShare;
import dev.ranksum.model.path.PathShare.Use;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class NewWaitTest {
  private static PathShare share(Use use, String call, int line, double value) {
    return new PathShare(use, call, "step", new PathShare.Line(call, "a.c", line, true), value, 0);
  }

  private static CriticalPath path(double serialisation, PathShare... waits) {
    List<PathShare> shares = new ArrayList<>(List.of(waits));
    shares.add(new PathShare(Use.SERIAL, "", "", null, 1000, 0));
    shares.add(share(Use.TRANSFER, "MPI_Allreduce", 9, 1));
    return new CriticalPath(
        2000, 2, 1, 1, new CriticalPath.Efficiency(1, serialisation, 1), shares, null);
  }

  @Test
  void aNewCallIsBlamedBeforeTheOldOneThatItMakesWait() {
    CriticalPath now =
        path(
            0.8,
            share(Use.WAITING, "MPI_Barrier", 5, 120),
            share(Use.WAITING, "MPI_Allreduce", 9, 130));

    assertThat(PathCause.of(new PathChange(path(1), now), Breakdown.NONE).get(0).words())
        .startsWith("ranks now wait at a.c:5");
  }
}
