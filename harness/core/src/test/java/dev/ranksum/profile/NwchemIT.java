package dev.ranksum.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NwchemIT {
  @Test
  void aLiveRunsTimerTableIsRead(@TempDir Path folder) throws IOException {
    Tools.require("nwchem.openmpi");
    Sandbox project = new Sandbox(folder);
    project.write(
        "scenarios/water/water.nw",
        """
        start water
        geometry
          O 0.000  0.000 0.117
          H 0.000  0.757 -0.469
          H 0.000 -0.757 -0.469
        end
        basis
          * library cc-pvdz
        end
        mp2
          print "statistics"
        end
        task mp2 gradient
        """);
    project.scenario(
        "water",
        "ranks: 2\nlauncher: mpirun.openmpi\nmpi: nwchem.openmpi water.nw\nrepetitions: 1\nenv: {OMP_NUM_THREADS: 1}\ncollect: [{format: pstat}]");
    project.ranksum("run").expect(0, "1 new");
    assertThat(project.metric("water[ranks=2]", "mp2: tota", "calls").get("current").asInt())
        .isEqualTo(1);
    assertThat(project.metric("water[ranks=2]", "mp2: tota", "time").get("current").asDouble())
        .isPositive();
  }
}
