package dev.ranksum.instrument.safety;

import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import dev.ranksum.text.Resource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Answers that depend on the order of wildcards are red, and those that do not are green. */
class RaceIT {
  private static final String SOURCE = Resource.text(RaceIT.class, "wildcards.c");

  private static List<String> placesWith(String pattern) {
    List<String> lines = SOURCE.lines().toList();
    return IntStream.range(0, lines.size())
        .filter(i -> lines.get(i).matches(pattern))
        .mapToObj(i -> "wildcards.c:" + (i + 1) + " on rank 0")
        .toList();
  }

  private static List<String> findings(Sandbox project, String how) throws IOException {
    return project.result("s[how=" + how + ",ranks=3]").findValues("sentence").stream()
        .map(JsonNode::asText)
        .toList();
  }

  @Test
  void aRaceIsRedAtItsLineAndACorrectUseOfWildcardsIsGreen(@TempDir Path folder)
      throws IOException {
    Tools.require("mpicc.mpich");
    Sandbox project = new Sandbox(folder.resolve("with a blank"));
    project.write("wildcards.c", SOURCE);
    project.write(
        "ranksum.yaml",
        """
        builds:
          app:
            build: mpicc.mpich -g -o app {{ source_dir }}/wildcards.c
        """);
    project.scenario(
        "s",
        """
        repetitions: 1
        warmup: 0
        ranks: 3
        uses: [app]
        launcher: mpirun.mpich
        matrix: {how: [sum, stuck, each, right, turns]}
        mpi: '{{ builds.app }}/app {{ how }}'
        after: echo "${RANKSUM_WRAP##*/}" >> '%s/{{ how }}.launches'
        collect:
          - safety
          - {format: regex, pattern: '(?<measure>\\w+) = (?<value>\\S+)', region: solver, kind: result}
        """
            .formatted(folder));

    project.ranksum("run").expect(REGRESSED);

    String race =
        "with the receive from any source at %s matched in another order, "
            .formatted(placesWith(".*/\\* first \\*/").get(0));
    assertThat(findings(project, "sum")).containsExactly(race + "solver total is 4 and not 5");
    assertThat(findings(project, "stuck"))
        .singleElement()
        .asString()
        .startsWith(race + "the launch hung in a deadlock: rank 0 waits in MPI_Recv from 2");
    assertThat(findings(project, "each"))
        .hasSize(8)
        .anyMatch(one -> one.endsWith("solver mistaken is 1 and not 0"))
        .allSatisfy(one -> assertThat(one).contains(placesWith(".*ANY, way.*")));
    assertThat(findings(project, "right")).isEmpty();
    assertThat(findings(project, "turns")).isEmpty();
    assertThat(folder.resolve("right.launches")).content().contains("lowest", "highest");
    assertThat(folder.resolve("turns.launches")).content().doesNotContain("lowest", "highest");

    project.ranksum("approve", "--reason", "an old code").expect(OK);
    project.replace("wildcards.c", "static int rank;", "\nstatic int rank;");
    project.ranksum("run", "--filter", "*how=sum*").expect(OK);
    project.replace(
        "wildcards.c",
        "first + 2 * second);",
        "first + 2 * second);\nif (first == 2) MPI_Abort(WORLD, 3);");
    project
        .ranksum("run", "--filter", "*how=sum*")
        .expect(REGRESSED, "another order, the launch failed");
  }
}
