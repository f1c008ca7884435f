package dev.ranksum.instrument.team;

import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.ranksum.instrument.path.ParallelRegion;
import dev.ranksum.model.path.PathShare.Use;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import dev.ranksum.text.Resource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real runtimes of OpenMP under the real counter. */
class TeamsIT {
  private static final String SOLVER =
      """
      #include <omp.h>
      static volatile double cells[64];
      __attribute__((noinline)) static void relax(void) {
      #pragma omp parallel for
        for (int i = 0; i < 64; i++)
          // the body
          for (int step = 0; step < 20000; step++) cells[i] += 1;
      #pragma omp parallel for schedule(static)
        for (int i = 0; i < 64; i++) for (int step = 0; step < 21000; step++) cells[i] += 2;
      }
      int main(void) {
        omp_set_dynamic(1);
        relax();
        return 0;
      }
      """;

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) {
    Tools.require("valgrind");
    project = new Sandbox(folder);
  }

  @ParameterizedTest
  @ValueSource(strings = {"g++", "clang++-14"})
  void eachConstructTakesAsLongAsTheoryGives(String compiler) throws IOException {
    Tools.require(compiler);
    project.write("scenarios/s/teams.cpp", Resource.text(TeamsIT.class, "teams.cpp"));
    project.scenario(
        "s",
        """
        build: %s -O1 -gdwarf-4 -fopenmp -o teams teams.cpp
        env: {OMP_NUM_THREADS: 1}
        command: ./teams >'%2$s/theory'
        after: for kind in teams openmp; do cp ranksum-work.*/*.$kind "%2$s/$kind" || true; done
        collect: {format: work, cache: false, threads: 16}
        """
            .formatted(compiler, project.root));
    project.ranksum("run").expect(OK);

    TeamRegions regions =
        TeamRegions.read(project.root.resolve("teams"), project.root.resolve("openmp"));
    SoftAssertions softly = new SoftAssertions();
    double unit = 0;
    for (String line : project.read("theory").lines().toList()) {
      String[] theory = line.split(",", -1);
      double units = Double.parseDouble(theory[1]);
      ParallelRegion region = requireNonNull(regions.next(), line);
      unit = unit == 0 ? region.length() / units : unit;
      softly.assertThat(region.length() / unit).as(line).isCloseTo(units, withinPercentage(3));
      List<String> queues =
          region.shares().stream()
              .filter(share -> share.use() == Use.QUEUE && share.value() > region.length() / 10.0)
              .map(ParallelRegion.Share::what)
              .distinct()
              .toList();
      softly.assertThat(String.join(" ", queues)).as(line).isEqualTo(theory[2]);
    }
    softly.assertAll();
    assertThat(regions.next()).isNull();
    assertThat(regions.unfollowed()).singleElement().asString().contains("doacross");
  }

  @Test
  void whatInitWritesMakesLostParallelismRed() throws IOException {
    project.write("solver.c", SOLVER);
    project.write("Makefile", "solver: solver.c\n\tgcc -O1 -g -fopenmp -o solver solver.c\n");
    project.ranksum("init").expect(OK, "4 OpenMP threads");
    String scenario = "scenarios/starter/starter.scenario.yaml";
    project.write(
        scenario, project.read(scenario).replaceAll("  - format: (memory|io|memcheck).*\n", ""));
    project.runAndApprove();

    project.write("solver.c", SOLVER.replace("// the body", "#pragma omp critical"));
    project
        .ranksum("run")
        .expect(
            REGRESSED,
            "with the same work: the threads queue at the critical section at solver.c:6");
    project.write("solver.c", SOLVER.replace("#pragma omp parallel for\n", "\n"));
    project.ranksum("run").expect(REGRESSED, "relax now runs on 1 thread of 4 (solver.c:7)");

    project.write("solver.c", SOLVER);
    project.replace(scenario, "threads: 4", "threads: 1");
    project.ranksum("run").expect(REGRESSED, "its OpenMP regions had only 1 thread");
  }
}
