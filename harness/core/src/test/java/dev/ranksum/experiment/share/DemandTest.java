package dev.ranksum.experiment.share;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.model.metric.Kind;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DemandTest {
  @TempDir Path folder;

  private Demand demand(String keys, Set<Kind> gated) throws IOException {
    Sandbox project = new Sandbox(folder);
    project.scenario("a", "{" + keys + "}");
    return new Demand(project.cases().get(0), gated);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          command: ./a                                                | 1
          mpi: ./a, ranks: 3                                          | 3
          mpi: ./a, ranks: 3, env: {OMP_NUM_THREADS: 2}               | 6
          mpi: ./a, ranks: 2, cpus_per_rank: 4                        | 8
          command: OMP_NUM_THREADS=3 mpirun -n 2 ./a                  | 6
          command: ./a, setup: 'export OMP_NUM_THREADS=$N'            | 2147483647
          command: mpirun --oversubscribe -np 5 ./a                   | 5
          command: mpiexec -n 2 ./a && mpiexec -n 7 ./b               | 7
          mpi: ./a, ranks: 2, launcher_args: --bind-to none           | 2
          mpi: ./a, ranks: 2, launcher_args: --bind-to core           | 2147483647
          command: taskset -c 0 ./a                                   | 2147483647
          command: ./a, env: {OMP_PROC_BIND: close}                   | 2147483647
          mpi: ./a, ranks: 1, gpus_per_rank: 1                        | 2147483647
          """)
  void aCaseTakesACoreForEachThreadOfEachRank(String keys, int cores) throws IOException {
    assertThat(demand(keys, EnumSet.allOf(Kind.class)).cores()).isEqualTo(cores);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          command: ./a                                                                    | true
          command: ./a, collect: [{format: regex, pattern: "(?<value>1)"}]                  | true
          command: ./a, collect: [{format: regex, pattern: "(?<value>1)", kind: exact}]     | false
          command: ./a, collect: [{format: work}]                                         | false
          command: ./a, collect: [{format: work}], tolerances: [{region: total, gate: true}] | true
          command: ./a, collect: [{format: work}], expect: [{region: total, measure: time, below: 9}] | true
          command: ./a, tolerances: [{kind: timed, gate: false}]                          | false
          """)
  void aScenarioTellsWhetherItsTimingsMayCount(String keys, boolean timed) throws IOException {
    assertThat(demand(keys, EnumSet.allOf(Kind.class)).mayBeTimed()).isEqualTo(timed);
    assertThat(demand(keys, Set.of(Kind.EXACT, Kind.RESULT)).mayBeTimed()).isFalse();
  }
}
