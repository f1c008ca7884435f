package dev.ranksum.derive.growth;

import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import dev.ranksum.text.Resource;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Growth that no count at a case's own size shows, under the real counters. */
class GrowthIT {
  private static final String FILE = "scenarios/s/s.scenario.yaml";

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    Tools.require("mpicc");
    project = new Sandbox(folder);
    project.write("scenarios/s/mesh.c", Resource.text(GrowthIT.class, "mesh.c"));
  }

  @Test
  void aSmallSquareIsBlamedAndARenameIsNot() throws IOException {
    Tools.require("valgrind");
    project.scenario(
        "s",
        """
        matrix: {cells: [200, 400, 800, 1600]}
        predict: {cells: 1e8}
        build: cc -O2 -g -DSOLVE=solve -DGROWS=0 mesh.c
        command: ./a.out {{ cells }}
        collect: {format: work, cache: false}
        """);
    project.runAndApprove();

    project.replace(FILE, "solve -DGROWS=0", "relax -DGROWS=1");

    project.ranksum("run").expect(REGRESSED);
    assertThat(project.result("s[cells=1600]").path("message").asText())
        .containsPattern(
            "find_twins \\(mesh.c:9\\) now grows as cells\\^2: 0.4 % of the work at 1,600 cells, and 2\\d\\d times all the rest at 1e8");
    assertThat(project.verdict("s[cells=800]")).isEqualTo("passed");
  }

  @Test
  void anArrayAsLongAsTheRanksIsBlamed() throws IOException {
    project.scenario(
        "s",
        """
        ranks: [1, 2, 3, 4]
        predict: {ranks: 100_000}
        repetitions: 1
        build: mpicc -g -DPARALLEL -DGROWS=0 mesh.c
        mpi: ./a.out {{ ranks }}
        collect: memory
        """);
    project.runAndApprove();

    project.replace(FILE, "GROWS=0", "GROWS=1");

    project
        .ranksum("run")
        .expect(REGRESSED, "an array at mesh.c:21 grows with the ranks: 51.2 MB a rank at 100,000");
  }
}
