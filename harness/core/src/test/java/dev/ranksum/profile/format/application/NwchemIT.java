package dev.ranksum.profile.format.application;

import static dev.ranksum.model.ExitCode.OK;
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
    project.ship("nwchem");
    project.replace("scenarios/nwchem/nwchem.scenario.yaml", "{min: 3, max: 5}", "1");
    project.ranksum("run", "--tag", "real").expect(OK, "1 passed");
    assertThat(project.metric("nwchem[ranks=2]", "mp2: tota", "calls").get("current").asInt())
        .isEqualTo(1);
    assertThat(project.metric("nwchem[ranks=2]", "mp2: tota", "time").get("current").asDouble())
        .isPositive();
  }
}
