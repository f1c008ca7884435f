package dev.ranksum.launch;

import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ranksum.stored.Json;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.text.Resource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CallSitesIT {
  private static final String SOURCE = "scenarios/s/sites.c";
  private static final String PLAIN = "mpi: ./program\ncollect: {format: probe}";

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    project = new Sandbox(folder.resolve("with a blank"));
    for (String source : List.of("sites.c", "sites.F90", "unusual.c")) {
      project.write("scenarios/s/" + source, Resource.text(CallSitesIT.class, source));
    }
  }

  private void scenario(String mpi, String build, String rest) throws IOException {
    project.write("ranksum.yaml", "defaults: {" + MpiIT.place(mpi) + "}");
    project.scenario(
        "s",
        "ranks: 2\nrepetitions: 1\nwarmup: 0\ntolerances: [{kind: timed, gate: false}]\nbuild: "
            + build
            + " -o program\n"
            + rest);
  }

  private Sandbox.Result run(String build) throws IOException {
    scenario("mpich", build, PLAIN);
    return project.ranksum("run");
  }

  private void approve(String build) throws IOException {
    scenario("mpich", build, PLAIN);
    project.runAndApprove();
  }

  @ParameterizedTest
  @CsvSource({
    "openmpi,mpicc -O2 sites.c,sites.c:22 in sum_over_ranks",
    "openmpi,mpicxx.openmpi -x c++ sites.c,sites.c:20 in sum_over_ranks",
    "openmpi,mpif90.openmpi sites.F90,sites.F90:12 in wait_for_all",
    "openmpi,mpif90.openmpi -DF90 sites.F90,sites.F90:12 in wait_for_all",
    "openmpi,mpif90.openmpi -O2 -DF08 sites.F90,sites.F90:12 in wait_for_all",
    "mpich,mpicc -no-pie sites.c,sites.c:22 in sum_over_ranks",
    "mpich,mpicxx.mpich -x c++ sites.c,sites.c:20 in sum_over_ranks",
    "mpich,mpif90.mpich sites.F90,sites.F90:12 in wait_for_all",
    "mpich,mpif90.mpich -O2 -DF90 sites.F90,sites.F90:12 in wait_for_all",
    "mpich,mpif90.mpich -DF08 sites.F90,sites.F90:12 in wait_for_all"
  })
  void aNewCallIsNamedThroughEveryBinding(String mpi, String build, String site)
      throws IOException {
    scenario(mpi, build + " -g", PLAIN);
    project.runAndApprove();
    scenario(mpi, build + " -g -DEXTRA", PLAIN);
    assertThat(project.ranksum("run").expect(REGRESSED).output())
        .containsPattern("calls \\d+ -> .*, from a new call at " + site + "\\b");
  }

  @Test
  void movedCodeChangesNothingAndIsNotNew() throws IOException {
    approve("mpicc -g sites.c");
    Map<String, String> approved = project.baselines();
    project.write(
        "scenarios/s/moved.c", "\n\n" + project.read(SOURCE).replace("sum_over_ranks", "total"));
    approve("mpicc -g moved.c");
    assertThat(project.baselines()).isEqualTo(approved);
    run("mpicc -g -DSTEPS=4 -DLENGTH=2 -DNO_BARRIER moved.c").expect(REGRESSED);
    assertThat(project.result("s[ranks=2]").toString())
        .contains(
            "from more calls at moved.c:20 in total",
            "from more bytes at moved.c:20 in total",
            "from a call in main that is no longer made")
        .doesNotContain("new call");
  }

  @Test
  void withoutLinesTheFunctionIsNamedAndWithoutSymbolsNone() throws IOException {
    approve("mpicc sites.c");
    run("mpicc -DEXTRA sites.c")
        .expect(REGRESSED, "from more calls in sum_over_ranks (build with -g to see the line)");
    assertThat(
            run("mpicc -s -rdynamic -DEXTRA sites.c")
                .expect(REGRESSED, "(unnamed, in program)")
                .output())
        .doesNotContain("exported", "new call");
  }

  @Test
  void aBaselineWithoutSitesGetsTheLeadingOnes() throws IOException {
    approve("mpicc -g sites.c");
    String file = "baselines/portable/s.ranks=2.json";
    JsonNode baseline = Json.MAPPER.readTree(project.read(file));
    baseline
        .get("metrics")
        .forEach(metric -> ((ObjectNode) metric).remove(List.of("functions", "floor")));
    project.write(file, baseline.toString());
    run("mpicc -g -DEXTRA sites.c")
        .expect(
            REGRESSED,
            "now made at sites.c:18 in sum_over_ranks (6), at sites.c:22 in sum_over_ranks (6)");
  }

  @Test
  void aCommandsPhasesAreExplainedAgainstAnotherRevision() throws Exception {
    scenario(
        "mpich",
        "mpicc -g sites.c",
        "command: mpirun.mpich -n 2 \"$RANKSUM_PROBE\" ./program\n"
            + "collect: {format: probe, phases: true, compiler: mpicc.mpich}");
    project.git("init");
    project.commit();
    project.replace(SOURCE, "#include", "#define EXTRA\n#include");
    assertThat(project.ranksum("run", "--against", "HEAD").expect(REGRESSED).output())
        .containsPattern("MPI_Allreduce calls 6 -> 12.*a new call at sites.c:23")
        .containsPattern("\\[phase=solve] calls 6 -> 12.*a new call at sites.c:23");
  }

  @Test
  void approvingAgainstAnotherRevisionLeavesTheSitesOfMovedCode() throws Exception {
    approve("mpicc -g sites.c");
    Map<String, String> approved = project.baselines();
    project.git("init");
    project.commit();
    project.write(SOURCE, "\n\n" + project.read(SOURCE).replace("sum_over_ranks", "total"));
    project.runAndApprove("--against", "HEAD");
    assertThat(project.baselines()).isEqualTo(approved);
  }

  @Test
  void theCallsOfAllThreadsHaveTheirSites() throws IOException {
    scenario(
        "openmpi",
        "mpicc -g -pthread unusual.c",
        "mpi: ./program threads\ncollect: {format: probe}");
    project.runAndApprove();
    JsonNode sends =
        Json.MAPPER
            .readTree(project.read("baselines/portable/s.ranks=2.json"))
            .get("metrics")
            .get("MPI_Send/calls");
    assertThat(sends.at("/functions/0/lines/0").asText())
        .as(sends.toString())
        .matches(sends.get("value").asInt() == 4000 ? "\\w+" : "\\w+ 4000");
  }

  @Test
  void onlyACountOfTheProbeCostsALaunch() throws IOException {
    String command =
        "command: echo >>'"
            + project.root.resolve("launches")
            + "'; mpirun.mpich -n 2 \"$RANKSUM_PROBE\" ./program; echo n=%d\n"
            + "collect: [{format: probe, compiler: mpicc.mpich},"
            + " {format: regex, pattern: 'n=(?<value>.*)', measure: calls, kind: exact}]";
    scenario("mpich", "mpicc -g sites.c", command.formatted(1));
    project.runAndApprove();
    assertThat(project.read("launches")).hasSize(2);
    scenario("mpich", "mpicc -g sites.c", command.formatted(2));
    assertThat(project.ranksum("run").expect(REGRESSED, "calls 1 -> 2").output())
        .doesNotContain("sites.c");
    assertThat(project.read("launches")).hasSize(3);
  }

  @Test
  void aFailedSearchForSitesIsOnlyANote() throws IOException {
    scenario(
        "mpich",
        "mpicc -g sites.c",
        "command: mkdir '"
            + project.root.resolve("once")
            + "' && mpirun.mpich -n 2 \"$RANKSUM_PROBE\" ./program\n"
            + "collect: {format: probe, compiler: mpicc.mpich}");
    project.ranksum("run").expect(OK, "cannot name the calls");
  }
}
