package dev.ranksum.setup;

import static dev.ranksum.model.ExitCode.OK;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ranksum.testing.Copies;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Plants a regression of each kind in a solver with MPI and OpenMP, under what {@code init} writes.
 * The findings must be those in the README's table, where "..." stands for any text.
 */
class EveryKindIT {
  private static final Path SOLVER = Path.of("src/test/resources/dev/ranksum/setup/kinds");

  /**
   * One edit of a source file.
   *
   * @param test the CTest test that must turn red
   * @param blamed text on the line that the finding must name
   */
  private record Plant(
      String kind, String test, String file, String old, String fresh, String blamed) {}

  private static final String SWEEP =
      "  for (int i = 1; i < CELLS; i++) u[i] = 0.5 * (u[i] + u[i - 1]);\n";
  private static final String INFLOW =
      "  if (rank == 1) MPI_Recv(&inflow, 1, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);\n";
  private static final String RELAX = "  relax(u);\n";
  private static final String WAIT = "  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);\n";

  private static final List<Plant> PLANTS =
      List.of(
          new Plant("Answer", "answer", "answer.c", "int i = 0;", "int i = 1;", "assert("),
          new Plant(
              "MPI calls", "sweep", "sweep.c", "step % 5 == 0", "step % 2 == 0", "MPI_Allreduce"),
          new Plant(
              "Work",
              "mesh",
              "mesh.c",
              "  free(old);\n",
              "  for (int i = 0; i < CELLS; i += 4) if (u[i] < 0) u[i] = 0;\n  free(old);\n",
              "if (u[i] < 0)"),
          new Plant("Leak", "tally", "tally.c", "  free(bins);\n", "", "calloc("),
          new Plant("Peak memory", "mesh", "mesh.c", "malloc(CELLS", "malloc(3 * CELLS", "malloc("),
          new Plant(
              "MPI handle",
              "halo",
              "halo.c",
              "  MPI_Type_free(&edge);\n",
              "",
              "MPI_Type_contiguous"),
          new Plant(
              "I/O",
              "mesh",
              "mesh.c",
              "  fflush(out);\n",
              "  fflush(out);\n  fsync(fileno(out));\n",
              "fsync("),
          new Plant(
              "Threads",
              "tally",
              "tally.c",
              "    bins[bin] =",
              "#pragma omp critical\n    bins[bin] =",
              "omp critical"),
          new Plant(
              "Chain of ranks", "sweep", "sweep.c", SWEEP + INFLOW, INFLOW + SWEEP, "MPI_Recv"),
          new Plant("Overlap", "halo", "halo.c", RELAX + WAIT, WAIT + RELAX, "MPI_Waitall"),
          new Plant(
              "Latent deadlock",
              "halo",
              "halo.c",
              """
                if (rank == 1) MPI_Recv(&theirs, 1, MPI_INT, other, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
                MPI_Send(&cells, 1, MPI_INT, other, 7, MPI_COMM_WORLD);
                if (rank == 0)\
              """,
              "  MPI_Send(&cells, 1, MPI_INT, other, 7, MPI_COMM_WORLD);\n ",
              "MPI_Send("),
          new Plant(
              "Memory error",
              "tally",
              "tally.c",
              "< BINS; bin++) sum",
              "<= BINS; bin++) sum",
              "<= BINS"));

  @Test
  void harmlessEditsAreGreenAndEachKindIsRedAtItsLine(@TempDir Path folder) throws Exception {
    List.of("cmake", "make", "mpicc", "valgrind").forEach(Tools::require);
    Sandbox project = new Sandbox(folder);
    Copies.copy(SOLVER, folder);
    project.ranksum("init").expect(OK);
    assertThat(project.read("scenarios/suite/suite.scenario.yaml")).contains("threads: 4");
    project.runAndApprove();

    editHarmlessly(project);
    project.ranksum("run").expect(OK);
    assertThat(project.results().get("cases").valueStream())
        .hasSize(5)
        .allMatch(result -> result.get("verdict").asText().equals("passed"));

    for (Plant plant : PLANTS) {
      project.replace("src/" + plant.file(), plant.old(), plant.fresh());
    }
    Sandbox.Result run = project.ranksum("run");
    assertThat(run.exitCode()).as(run.output()).isNotZero();
    for (Plant plant : PLANTS) {
      String id = "suite[test=" + plant.test() + "]";
      String shown = findingInReadme(plant.kind());
      assertThat(project.verdict(id)).as(run.output()).isIn("regressed", "failed");
      assertThat(shown).containsPattern(placeOf(plant, project) + "\\b");
      assertThat(sentencesOf(project.result(id)))
          .as(run.output())
          .anyMatch(withGaps(shown).asPredicate(), shown);
    }
  }

  /** Comments that move each line, a rename, a split function and a moved file. */
  private static void editHarmlessly(Sandbox project) throws IOException {
    for (String file : List.of("halo.c", "mesh.c", "sweep.c", "tally.c")) {
      project.write("src/" + file, "/* A part of the solver. */\n\n" + project.read("src/" + file));
    }
    project.replace("src/halo.c", "exchange(", "swap_edges(");
    project.replace(
        "src/mesh.c", "  for (int i = 0; i < CELLS; i++) old[i] = 0.5 * u[i];", "  halve(old, u);");
    project.replace(
        "src/mesh.c",
        "static double smooth(",
        """
        static void halve(double *half, const double *u) {
          for (int i = 0; i < CELLS; i++) half[i] = 0.5 * u[i];
        }

        static double smooth(""");
    project.write("src/core/grid.c", project.read("src/field.c"));
    Files.delete(project.root.resolve("src/field.c"));
  }

  private static String placeOf(Plant plant, Sandbox project) throws IOException {
    String source = project.read("src/" + plant.file());
    String through = source.substring(0, source.indexOf(plant.blamed()) + 1);
    return plant.file() + ":" + through.lines().count();
  }

  private static List<String> sentencesOf(JsonNode result) {
    return result.get("verdict").asText().equals("failed")
        ? List.of(result.get("message").asText())
        : result.get("findings").findValuesAsText("text");
  }

  private static String findingInReadme(String kind) throws IOException {
    Matcher row =
        Pattern.compile("(?m)^\\| \\[" + kind + "].*\\| `(.*)` \\|$")
            .matcher(Files.readString(Sandbox.CHECKOUT.resolve("README.md")));
    assertThat(row.find()).as("the README's row for %s", kind).isTrue();
    return row.group(1);
  }

  /** A percentage may be any, since it depends on the compiler. */
  private static Pattern withGaps(String finding) {
    return Pattern.compile(
        Stream.of(finding.split(" ?\\.\\.\\. ?|[\\d.]+(?= %)"))
            .map(Pattern::quote)
            .collect(joining(".*", "(?s)", "")));
  }
}
