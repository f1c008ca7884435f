package dev.ranksum.run.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.experiment.ExperimentListener;
import dev.ranksum.experiment.Lab;
import dev.ranksum.model.Project;
import dev.ranksum.run.plan.DeclaredOption;
import dev.ranksum.run.plan.Listings;
import dev.ranksum.run.plan.OptionTable;
import dev.ranksum.run.plan.OptionValues;
import dev.ranksum.run.plan.Plan;
import dev.ranksum.run.plan.RunOptions;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FalseAlarmRateTest {
  @Test
  void everyShardDividesTheStrictestRateAmongTheCasesOfAll(@TempDir Path folder)
      throws IOException {
    Sandbox project = new Sandbox(folder);
    for (String name : List.of("a", "b", "c", "d")) {
      project.printing(name, "timed", "time = 1.000");
    }
    project.replace("scenarios/d/d.scenario.yaml", "collect:", "false_alarm_rate: 0.4%\ncollect:");
    project.runAndApprove();

    for (String shard : List.of("1/1", "1/2", "2/2", "3/4")) {
      OptionValues values =
          new OptionValues(
              option -> option.equals(OptionTable.SHARD) ? List.of(shard) : List.of(),
              DeclaredOption::flag);
      Plan plan = Plan.of(new RunOptions(new Project(folder), List.of(), values, List.of(), null));
      try (Lab lab =
          new Lab(new Project(folder), folder.resolve("lab"), new ExperimentListener() {})) {
        Bases bases = new Bases(plan, new Listings(lab, folder), folder.resolve("scratch"));
        assertThat(CaseRunner.falseAlarmRateOfACase(plan, bases)).as(shard).isEqualTo(0.001);
      }
    }
  }
}
