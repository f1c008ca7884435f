package dev.ranksum.launch;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ranksum.testing.Browser;
import dev.ranksum.testing.Python;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Fields that real programs write, wherever they run. */
class FieldsIT {
  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  @Test
  void oneWrongHaloCellIsRedAndThePictureShowsWhere() throws Exception {
    Tools.require("mpicc");
    project.ship("wave");
    project.replace(
        "scenarios/wave/wave.c",
        "    advance();\n",
        "    if (rank == 1 && step == 39) height[0][30] += 0.5;\n    advance();\n");
    project
        .ranksum("run", "--filter", "wave[*restart=no]")
        .expect(REGRESSED, "height: ", "first at time=1", "1 changed, 1 passed");
    JsonNode height = project.metric("wave[ranks=3,restart=no]", "height", "field");
    assertThat(height.toString()).contains("it depends on the number of ranks");
    try (Browser browser = new Browser()) {
      browser.open(project.root.resolve("reports/latest/cases/wave.ranks=3,restart=no.html"));
      assertThat(String.join(" ", browser.texts("figure")))
          .contains("wave[ranks=1,restart=no]", "Now", "Difference");
      assertThat(browser.console()).isEmpty();
    }
  }

  @Test
  void theShippedReferenceHoldsUnderMpichAndTheRealLibraryReadsIt() throws Exception {
    Tools.require("mpicc.mpich");
    project.ship("wave");
    project.write(
        "ranksum.yaml",
        "defaults: {setup: 'mpicc() { mpicc.mpich \"$@\"; }; mpirun() { mpirun.mpich \"$@\"; }'}");
    project.ranksum("run", "--filter", "wave[ranks=3,restart=yes]").expect(OK, "1 passed");
    assertThat(
            Python.run(
                project.root,
                """
        import glob, netCDF4
        print(netCDF4.Dataset(glob.glob('baselines/references/*')[0])['height'].shape)
        """))
        .contains("(4, 36, 60)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"local", "container", "slurm"})
  void aStepAfterTheLaunchMakesTheFieldAndTheCheckedFile(String runtime) throws IOException {
    if (runtime.equals("slurm")) {
      Tools.requireSlurm();
    }
    project.write("scenarios/s/in.txt", "1 2\n3 4\n");
    project.scenario(
        "s",
        "runtime: "
            + runtime
            + (runtime.equals("container") ? "\nimage: " + Tools.requireImage() : "")
            + """

            command: cp in.txt raw
            after: mkdir out; cp raw 'out/a b.txt'; head -n 1 raw >run.log
            repetitions: 2
            checks: [{file: run.log, pattern: ^1 2$}]
            collect: {format: field, files: out/*.txt, name: u}
            """);
    project.runAndApprove();
    project.replace("scenarios/s/in.txt", "3", "5");
    project.ranksum("run").expect(REGRESSED, "u: 1 of 4 cells", "(row=1, column=0): 3 -> 5");
    project.replace("scenarios/s/in.txt", "1", "0");
    project.ranksum("run").expect(FAILED, "run.log");
  }
}
