package dev.ranksum.instrument;

import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import dev.ranksum.text.Resource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A command names the wrappers in any way, and runs its programs in any folder. */
class ChainIT {
  private static final String PROBE = "{format: probe, compiler: mpicc.mpich}";
  private static final String WORK = "{format: work, cache: false}";

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    Tools.require("mpicc.mpich");
    project = new Sandbox(folder);
    project.write("scenarios/s/moves.c", Resource.text(ChainIT.class, "moves.c"));
  }

  private void run(String place, String collectors, String command) throws IOException {
    project.write("ranksum.yaml", "defaults: {" + place + "}");
    project.scenario(
        "s",
        """
        repetitions: 1
        warmup: 0
        tolerances: [{kind: timed, gate: false}]
        build: mkdir sub && mpicc.mpich -g -o moves moves.c
        collect: [%s]
        command: |
          app=$PWD/moves
        %s
        """
            .formatted(collectors, command.indent(2)));
    project.ranksum("run").expect(OK);
    try (Stream<Path> files = Files.walk(project.root)) {
      assertThat(files.map(file -> project.root.relativize(file).toString()))
          .filteredOn(name -> !name.startsWith("reports"))
          .noneMatch(name -> name.matches(".*ranksum-(probe|work).*"));
    }
  }

  private int barriers() throws IOException {
    int sum = 0;
    for (JsonNode metric : project.result("s").get("metrics")) {
      if (metric.get("region").asText().equals("MPI_Barrier")
          && metric.get("measure").asText().equals("calls")
          && metric.get("reduce").asText().equals("sum")) {
        assertThat(metric.at("/detail/breakdown").toString()).contains("moves.c");
        sum += metric.get("current").asInt();
      }
    }
    return sum;
  }

  @Test
  void eachRankIsMeasuredOnceWhateverNamesItsWrappersAndWhereverItRuns() throws IOException {
    Tools.require("valgrind");
    run(
        "",
        PROBE + ", " + WORK,
        """
        mpirun.mpich -n 1 "$RANKSUM_PROBE" "$RANKSUM_WORK" "$app" {{ source_dir }} : -n 1 -wdir sub "$RANKSUM_WORK" "$RANKSUM_PROBE" "$app"
        "$RANKSUM_WORK" sh -c :
        cd {{ source_dir }}
        mpirun.mpich -n 1 "$RANKSUM_WRAP" timeout 100 "$RANKSUM_WRAP" "$app"
        """);

    assertThat(barriers()).isEqualTo(3);
    JsonNode sum = project.metric("s", "application", "instructions");
    assertThat(sum.get("current").asDouble() / 3).isBetween(5e6, 7.5e6);
  }

  @ParameterizedTest
  @ValueSource(strings = {"container", "apptainer", "slurm"})
  void aProfileIsFoundInEveryRuntime(String runtime) throws IOException {
    if (runtime.equals("slurm")) {
      Tools.requireSlurm();
    }
    String image =
        switch (runtime) {
          case "container" -> ", image: " + Tools.requireImage();
          case "apptainer" -> ", image: " + Tools.requireApptainerImage();
          default -> "";
        };
    run(
        "runtime: " + runtime + image,
        PROBE,
        """
        cd {{ source_dir }}
        mpirun.mpich -launcher fork -hosts localhost -n 1 -wdir / "$RANKSUM_WRAP" "$app"
        """);

    assertThat(barriers()).isEqualTo(1);
  }

  @Test
  void aCommandKeepsItsVariablesWhenItsCollectorsAreRemoved() throws IOException {
    run("", "", "\"$RANKSUM_WRAP\" \"$RANKSUM_PROBE\" \"$RANKSUM_WORK\" test -x moves");
  }
}
