package dev.ranksum.instrument.memory;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import dev.ranksum.text.Resource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real programs with the heap counter. */
class MemoryIT {
  private static final String SOURCE = Resource.text(MemoryIT.class, "heap.c");

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    project = new Sandbox(folder.resolve("with a blank"));
    project.write("scenarios/s/heap.c", SOURCE);
  }

  private static String lineOf(String comment) {
    return "heap.c:" + SOURCE.substring(0, SOURCE.indexOf(comment)).lines().count();
  }

  private List<String> findings(String caseId) throws IOException {
    return project.result(caseId).get("findings").findValuesAsText("text");
  }

  /** The sums of the peak, the allocations, and the bytes and blocks that are never freed. */
  private List<Long> counts(String caseId) throws IOException {
    Map<String, Long> sums = new HashMap<>();
    for (JsonNode metric : project.result(caseId).get("metrics")) {
      if (metric.path("region").asText().equals("heap")
          && metric.path("reduce").asText().equals("sum")) {
        sums.put(metric.get("measure").asText(), metric.get("current").asLong());
      }
    }
    return Stream.of("peak", "allocations", "never_freed", "blocks_never_freed")
        .map(sums::get)
        .toList();
  }

  private void serial(String mode) throws IOException {
    project.scenario(
        "s",
        """
        build: cc -g -O1 -pthread -o app heap.c
        command: MODE=%s ./app | cat
        repetitions: 1
        warmup: 0
        collect: [memory]
        """
            .formatted(mode));
  }

  @Test
  void aLeakIsToldFromWhatIsHeldAndBothNameTheirLines() throws IOException {
    serial("plain");
    project.ranksum("run");
    project.ranksum("approve", "s").expect(OK);

    serial("leak");
    project.ranksum("run").expect(REGRESSED);
    assertThat(findings("s"))
        .anySatisfy(
            text ->
                assertThat(text)
                    .startsWith("heap never_freed 0")
                    .contains(
                        "6.1 MB",
                        ", growing with each step, from "
                            + lineOf("the leak")
                            + " in keep_history"));
    assertThat(project.read("reports/latest/cases/s.html"))
        .contains("The heap over the run", "line before", "Flame graph of bytes at the peak");

    serial("drip");
    project.ranksum("run").expect(REGRESSED);
    assertThat(findings("s"))
        .anySatisfy(
            text ->
                assertThat(text).contains("blocks_never_freed 0 -> 100", "growing with each step"));

    serial("held");
    project.ranksum("run").expect(REGRESSED);
    assertThat(findings("s"))
        .anySatisfy(
            text ->
                assertThat(text)
                    .contains("held until the end and not growing, from " + lineOf("the table")));

    serial("early");
    project
        .ranksum("run")
        .expect(REGRESSED, "in 100 more blocks that one phase of the run has left");

    serial("beneath");
    project.ranksum("run").expect(REGRESSED);
    assertThat(findings("s"))
        .singleElement()
        .asString()
        .contains("bytes_in_large_blocks", lineOf("the array"));
  }

  @Test
  void eachWayToAllocateCountsAndAPeakDoesNotDependOnHowThreadsInterleave(@TempDir Path outside)
      throws IOException {
    project.scenario(
        "s",
        """
        matrix: {mode: [family, together, in-turn, dealt, fork, varies, worker, machine]}
        build: cc -g -O1 -fopenmp -o app heap.c
        env: {MODE: "{{ mode }}", OMP_WAIT_POLICY: passive, LAUNCHES: "%s"}
        command: ./app
        repetitions: 2
        warmup: 0
        collect: [memory]
        """
            .formatted(outside.resolve("launches")));
    project.ranksum("run").expect(OK, "new");
    assertThat(counts("s[mode=family]"))
        .containsExactly(7000L + 3 * 65536, 10L, 7000L + 2 * 65536, 9L);
    assertThat(counts("s[mode=together]")).containsExactly(4_000_000L, 4L, 0L, 0L);
    assertThat(counts("s[mode=in-turn]")).containsExactly(1_000_000L, 4L, 0L, 0L);
    assertThat(counts("s[mode=dealt]")).containsExactly(4_000_000L, 6L, 0L, 0L);
    assertThat(counts("s[mode=fork]")).containsExactly(1_000_000L, 1L, 1_000_000L, 1L);
    assertThat(counts("s[mode=worker]")).isEqualTo(counts("s[mode=fork]"));
    assertThat(counts("s[mode=machine]")).containsExactly(2_000_000L, 2L, 0L, 0L);
    assertThat(project.result("s[mode=varies]").toString()).contains("\"varies\":true");
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich", "openmpi5", "mpich5"})
  void nothingOfMpisOrOfTheProbesCounts(String mpi) throws IOException {
    Tools.require("mpicc." + mpi);
    project.scenario(
        "s",
        """
        ranks: 2
        launcher: mpirun.MPI
        build: mpicc.MPI -g -O1 -DWITH_ -o app heap.c
        mpi: ./app
        repetitions: 1
        warmup: 0
        collect: [probe, memory]
        """
            .replace("MPI", mpi)
            .replace("WITH_", "WITH_MPI"));
    project.ranksum("run");
    assertThat(counts("s[ranks=2]")).containsExactly(2 * 1_000_007L, 2 * 101L, 0L, 0L);
  }

  @Test
  void aSpawnedProcessCountsWithoutTheProbe() throws IOException {
    Tools.require("mpicc.openmpi");
    project.scenario(
        "s",
        """
        ranks: 1
        launcher: mpirun.openmpi
        build: mpicc.openmpi -O1 -DWITH_MPI -o app heap.c
        env: {MODE: spawn}
        mpi: ./app
        repetitions: 1
        warmup: 0
        collect: [memory]
        """);
    project.ranksum("run").expect(OK);
    assertThat(counts("s[ranks=1]").get(1)).isEqualTo(2 * 101L);
  }

  @Test
  void aRankThatExitsWithAnErrorLetsTheOthersFinish() throws IOException {
    Tools.require("mpicc.openmpi");
    project.write(
        "scenarios/s/late.c",
        """
        #include <mpi.h>
        #include <unistd.h>
        int main(void) {
          int rank;
          MPI_Init(NULL, NULL);
          MPI_Comm_rank(MPI_COMM_WORLD, &rank);
          MPI_Finalize();
          usleep(rank * 500000);
          return 1;
        }
        """);
    project.scenario(
        "s",
        """
        ranks: 2
        launcher: mpirun.openmpi
        build: mpicc.openmpi -o app late.c
        mpi: ./app
        env: {OMPI_MCA_odls_base_sigkill_timeout: 0}
        exit_code: 1
        repetitions: 1
        warmup: 0
        collect: [memory, io]
        """);
    project.ranksum("run").expect(OK, "new");
  }

  @Test
  void aThreadIsCountedWhileAnotherWaitsForItInsideDlopen() throws IOException {
    project.write(
        "scenarios/s/plugin.c",
        """
        #include <pthread.h>
        void *grow(void *);
        __attribute__((constructor)) static void start(void) {
          pthread_t thread;
          pthread_create(&thread, NULL, grow, NULL);
          pthread_join(thread, NULL);
        }
        """);
    project.write(
        "scenarios/s/grow.c",
        """
        #include <stdlib.h>
        #include <time.h>
        void *kept;
        void *grow(void *old) {
          free(aligned_alloc(64, 64));
          tzset();
          return kept = realloc(old, 50000);
        }
        """);
    project.write(
        "scenarios/s/main.c",
        "#include <dlfcn.h>\nint main(void) { return !dlopen(\"./plugin.so\", RTLD_NOW); }");
    project.scenario(
        "s",
        """
        build: |
          cc -shared -fPIC -o grow.so grow.c
          cc -shared -fPIC -pthread -o plugin.so plugin.c ./grow.so
          cc -o app main.c -ldl
        command: ./app
        repetitions: 1
        warmup: 0
        timeout: 1m
        collect: [memory, io]
        """);
    project.ranksum("run").expect(OK, "new");
    assertThat(counts("s").get(2)).isEqualTo(50_000);
  }

  @Test
  void neitherASmallStackNorAForkBesideTheLoaderStopsTheProgram() throws IOException {
    project.write("scenarios/s/straits.c", Resource.text(MemoryIT.class, "straits.c"));
    project.scenario(
        "s",
        """
        matrix: {mode: [small-stack, fork]}
        build: cc -shared -fPIC -DLIBRARY -o use.so straits.c && cc -pthread -o app straits.c ./use.so
        env: {MODE: "{{ mode }}"}
        command: ./app
        repetitions: 1
        warmup: 0
        timeout: 1m
        collect: [memory, io]
        """);
    project.ranksum("run").expect(OK, "new");
    for (String caseId : List.of("s[mode=small-stack]", "s[mode=fork]")) {
      assertThat(counts(caseId)).containsExactly(1000L, 1L, 1000L, 1L);
      assertThat(project.metric(caseId, "files", "opens").get("current").asLong()).isEqualTo(1);
    }
  }

  @Test
  void aProgramThatCannotBeCountedIsRefusedWithTheCause() throws IOException {
    project.write(
        "scenarios/s/own.c",
        """
        void *__libc_malloc(unsigned long);
        void *malloc(unsigned long size) { return __libc_malloc(size); }
        """);
    project.scenario(
        "s",
        """
        matrix: {flag: [-static, -fsanitize=address, own.c]}
        build: cc -pthread {{ flag }} -o app heap.c
        env: {MODE: in-turn, ASAN_OPTIONS: detect_leaks=0}
        command: ./app
        repetitions: 1
        warmup: 0
        collect: [memory]
        """);
    project
        .ranksum("run")
        .expect(
            FAILED,
            "app is a static binary",
            "app is built with a sanitizer",
            "app has a malloc of its own");
  }

  @Test
  void pythonsImportsAndEnvironmentDoNotCountAndItsFindingNamesItsLine() throws IOException {

    String script =
        """
        %s
        history = []
        def step(number):
            state = [number * 1.5] * 1000
            %s
        import os, pathlib
        for number in range(200):
            step(number)
            pathlib.Path(os.environ["FOLDER"]).resolve()
        history.clear()
        for number in range(2000):
            cycle = [bytes(1000)]
            cycle.append(cycle)
        """;
    String scenario =
        """
        command: /usr/bin/python3 run.py
        env: {PADDING: %s, FOLDER: %s}
        repetitions: 1
        warmup: 0
        collect: [memory]
        """;
    project.write("scenarios/s/run.py", script.formatted("import json", "pass"));
    project.scenario("s", scenario.formatted("x", "/no/where"));
    project.ranksum("run");
    project.ranksum("approve", "s").expect(OK);

    project.write("scenarios/s/run.py", script.formatted("import json, decimal, argparse", "pass"));
    project.scenario("s", scenario.formatted("x".repeat(30_000), "/no/where/deeper/down"));
    project.ranksum("run").expect(OK);

    project.write("scenarios/s/run.py", script.formatted("import json", "history.append(state)"));
    project.ranksum("run").expect(REGRESSED);
    assertThat(findings("s"))
        .anySatisfy(
            text ->
                assertThat(text)
                    .startsWith("heap peak")
                    .contains("growing with each step, from run.py:4 in step"));
  }
}
