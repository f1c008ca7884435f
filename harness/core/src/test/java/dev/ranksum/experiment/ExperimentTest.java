package dev.ranksum.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.compare.Comparison;
import dev.ranksum.experiment.share.CoreLease;
import dev.ranksum.experiment.side.CaseLog;
import dev.ranksum.model.Project;
import dev.ranksum.model.field.FieldComparer;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.spec.Case;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.verdict.Approved;
import dev.ranksum.verdict.Criteria;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExperimentTest {
  @Test
  void twoRevisionsAreMeasuredInTurnsWithoutARunOrAReport(@TempDir Path folder) throws IOException {
    Sandbox now = new Sandbox(folder.resolve("now"));
    Sandbox before = new Sandbox(folder.resolve("before"));
    now.printing("s", "exact", "x = 30");
    before.printing("s", "exact", "x = 10");
    Case wanted = now.cases().get(0);
    try (Lab lab =
            new Lab(new Project(now.root), folder.resolve("scratch"), new ExperimentListener() {});
        Experiment experiment = lab.open(wanted, new CaseLog(folder, "s"), CoreLease.alone());
        Sampler sampler =
            experiment.allocate(
                experiment.build(),
                Optional.of(experiment.buildBase(before.cases().get(0), "before", "base")))) {
      Criteria criteria =
          new Criteria("s", List.of(), EnumSet.allOf(Kind.class), FieldComparer.NONE, 0.01);
      MetricResult count =
          new Comparison(Approved.NOTHING, criteria, false).of(sampler.inTurns()).verdicts().get(0);

      assertThat(count.verdict()).isEqualTo(Verdict.REGRESSED);
      assertThat(count.baseline()).isEqualTo(10);
      assertThat(count.against()).contains("base");
    }
    assertThat(now.root.resolve("reports")).doesNotExist();
  }
}
