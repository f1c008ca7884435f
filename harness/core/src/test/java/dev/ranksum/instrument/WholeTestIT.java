package dev.ranksum.instrument;

import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import dev.ranksum.text.Resource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The instruments reach what a test starts, in whichever way, and never change how it ends. */
class WholeTestIT {
  private static final String PYTHON = "/usr/bin/python3";

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    Tools.require("ctest");
    project = new Sandbox(folder.resolve("with a blank"));
    for (String source : List.of("barriers.c", "tiny.c", "turns.h", "places.c")) {
      project.write(source, Resource.text(WholeTestIT.class, source));
    }
  }

  /** Each line of the tests is a name and a command. Each line of the build sees the sources. */
  private void suite(String build, String keys, String tests) throws IOException {
    project.write(
        "ranksum.yaml",
        "builds:\n  app:\n    build: |\n"
            + ("cmake {{ source_dir }}\ncp {{ source_dir }}/*.[ch] .\n" + build).indent(6));
    project.write(
        "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.22)\nproject(small NONE)\nenable_testing()\n"
            + tests
                .lines()
                .map(line -> "add_test(NAME " + line.replaceFirst(" ", " COMMAND ") + ")\n")
                .collect(joining()));
    project.scenario("s", "ctest: app\nrepetitions: 1\nwarmup: 0\n" + keys);
  }

  private JsonNode result(String test) throws IOException {
    return project.result("s[test=" + test + "]");
  }

  private Stream<JsonNode> sums(String test, String region, String measure) throws IOException {
    return StreamSupport.stream(result(test).get("metrics").spliterator(), false)
        .filter(metric -> metric.get("region").asText().equals(region))
        .filter(metric -> metric.get("measure").asText().equals(measure))
        .filter(metric -> metric.get("reduce").asText().equals("sum"));
  }

  /** By job. */
  private Map<Integer, Integer> barriers(String test) throws IOException {
    return sums(test, "MPI_Barrier", "calls")
        .collect(toMap(one -> one.at("/labels/job").asInt(1), one -> one.get("current").asInt()));
  }

  private double instructions(String test) throws IOException {
    return sums(test, "application", "instructions")
        .mapToDouble(metric -> metric.get("current").asDouble())
        .sum();
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich", "openmpi5", "mpich5"})
  void theProbeReachesTheRanksOfEachMpiThroughAScriptThatClearsTheVariable(String mpi)
      throws IOException {
    Tools.require("mpicc." + mpi);
    suite(
        "mpicc.%s -o app barriers.c".formatted(mpi),
        "collect: {format: probe, compiler: mpicc.%s}".formatted(mpi),
        "t sh -c [[LD_PRELOAD= mpirun.%s -n 2 env -u LD_PRELOAD ./app 3]]".formatted(mpi));
    project.ranksum("run").expect(OK);
    assertThat(barriers("t")).isEqualTo(Map.of(1, 6));
  }

  @Test
  void theProbeFollowsEachWayToStartAProgram() throws IOException {
    Tools.require("mpicc.mpich");
    project.write("run.cmake", "execute_process(COMMAND mpirun.mpich -n 2 ./app 2)");
    suite(
        """
        mpicc.mpich -o app barriers.c
        mpicc.mpich -fsanitize=address -o checked barriers.c
        mpicc.mpich -c barriers.c
        cc -DSTUBS -shared -fPIC -o libstubs.so barriers.c
        cc -o serial barriers.o ./libstubs.so
        """,
        "collect: {format: probe, compiler: mpicc.mpich}",
        """
        cmake cmake -P ${CMAKE_SOURCE_DIR}/run.cmake
        python PYTHON -c [[import os, subprocess; subprocess.run(["./app", "1"], env={}); os.environ.clear(); os.system("./app 2")]]
        sanitized env -i ASAN_OPTIONS=detect_leaks=0 ./checked 5
        side_by_side sh -c [[(until test -e done; do sleep 0.05; done; rm done; ./app 1) & mpirun.mpich -n 2 ./app 2; ./app 3; touch done; wait]]
        stubs ./serial 1
        no_mpi mpirun.mpich -n 2 true
        """
            .replace("PYTHON", PYTHON));
    assertThat(project.ranksum("run").expect(OK, "6 new").output()).doesNotContain("warning");
    assertThat(barriers("cmake")).isEqualTo(Map.of(1, 4));
    assertThat(barriers("python")).isEqualTo(Map.of(1, 1, 2, 2));
    assertThat(barriers("sanitized")).isEqualTo(Map.of(1, 5));
    assertThat(barriers("side_by_side")).isEqualTo(Map.of(1, 1, 2, 4, 3, 3));
    assertThat(barriers("stubs")).isEmpty();
    assertThat(barriers("no_mpi")).isEmpty();
  }

  @Test
  void aTestThatTheProbeCannotCountPassesAndIsNamed() throws IOException {
    Tools.require("mpicc.mpich");
    Tools.require("mpicc.openmpi");
    // A copy of a small tool stands in for a launcher whose ranks start without the environment.
    Path srun = project.root.resolveSibling("srun");
    suite(
        """
        mpicc.mpich -o app barriers.c
        mpicc.openmpi -o other barriers.c
        mpicc.mpich -c barriers.c
        cc -o static barriers.o -l:libmpich.a $(pkg-config --static --libs mpich | sed 's/-lmpich //')
        cc -DWEAK -o weak barriers.c
        cp /bin/true 'SRUN'
        """
            .replace("SRUN", srun.toString()),
        "collect: {format: probe, compiler: mpicc.mpich}",
        """
        mixed mpirun.mpich -n 1 ./app 1 : -n 1 ./static 1
        missed mpirun.mpich -n 1 ./app 1 : -n 1 env RANKSUM_FOLDER=/nowhere ./app 1
        other ./other 1
        aborts sh -c [[./app 1 7; test $? = 7]]
        weak ./weak
        elsewhere "SRUN" -n 2 ./app 1
        """
            .replace("SRUN", srun.toString()));
    String output = project.ranksum("run").expect(OK, "6 new").output();
    Map<String, String> causes =
        Map.of(
            "mixed", "static has MPI linked statically",
            "missed", "saw only 1 of the 2 ranks of app",
            "other", "built for another MPI",
            "aborts", "did not reach MPI_Finalize",
            "weak", "weak looks for an MPI",
            "elsewhere", "srun started no rank that the probe could enter");
    for (Map.Entry<String, String> cause : causes.entrySet()) {
      assertThat(output.lines())
          .anyMatch(
              line ->
                  line.contains("[test=" + cause.getKey() + "]")
                      && line.contains(cause.getValue()));
      assertThat(barriers(cause.getKey())).isEmpty();
    }
  }

  @Test
  void bothInstrumentsReachTheRanksOfSrunOnTwoNodes() throws IOException {
    Tools.requireSlurm();
    Tools.require("valgrind");
    suite(
        "mpicc.mpich -o app barriers.c",
        """
        runtime: slurm
        nodes: 2
        exclusive: false
        count_up_to: 1m
        collect: [{format: probe, compiler: mpicc.mpich}, {format: work, cache: false}]
        """,
        "t srun --mpi=pmi2 -N 2 -n 2 ./app 3");
    project.ranksum("run").expect(OK, "1 new");
    assertThat(barriers("t")).isEqualTo(Map.of(1, 6));
    assertThat(instructions("t")).isPositive();
  }

  @Test
  void onlyTheWorkOfATestsOwnProgramsIsCounted() throws IOException {
    Tools.require("valgrind");
    Tools.require("mpicc.mpich");
    project.write("run.cmake", "execute_process(COMMAND env -i ./diff)");
    suite(
        "cc -O1 -DNAME=a -o diff places.c && cc -O1 -DNAME=a -static -o static places.c",
        "count_up_to: 1m\ncollect: {format: work, cache: false, ignore: static2}",
        """
        alone ./diff
        cmake cmake -P ${CMAKE_SOURCE_DIR}/run.cmake
        script sh -c [[cp static static2; ./static2; mpirun.mpich -n 2 ./diff | awk 1 | diff - /dev/null; ./static &]]
        driver PYTHON -c [[import subprocess; subprocess.run(["./diff"], env={})]]
        computes PYTHON -c [[sum(i * i for i in range(9000))]]
        hides PYTHON -c [[import os; os.system("./diff"); sum(i * i for i in range(90000))]]
        tools cmake -E echo
        """
            .replace("PYTHON", PYTHON));
    project
        .ranksum("run")
        .expect(OK, "7 new", "s[test=tools]: \"work\" measures nothing in it: no work was counted");
    double once = instructions("alone");
    assertThat(once).isBetween(3e5, 1e6);
    assertThat(instructions("cmake") / once).isBetween(0.99, 1.01);
    assertThat(instructions("script") / once).isBetween(2.99, 3.2);
    assertThat(instructions("driver") / once).isBetween(0.99, 1.01);
    assertThat(instructions("computes")).isGreaterThan(1e6);
    assertThat(instructions("hides")).isGreaterThan(1e7);
  }

  @Test
  void aTinyTestKeepsItsCountInALongerPathAndALargerEnvironment() throws IOException {
    Tools.require("valgrind");
    project.write("run", "mkdir -p ./$DEEP && cp tiny ./$DEEP/t && exec ./$DEEP/t");
    String keys = "count_up_to: 1m\ncollect: work\n";
    suite("cc -O1 -o tiny tiny.c", keys, "t sh ${CMAKE_SOURCE_DIR}/run");
    project.runAndApprove();
    project.scenario(
        "s",
        IntStream.range(0, 900)
            .mapToObj(i -> "PAD" + i + ": x, ")
            .collect(
                joining(
                    "", "ctest: app\n" + keys + "env: {", "DEEP: " + "deep/".repeat(200) + "}")));
    project.ranksum("run").expect(OK, "1 passed");
    project.replace("tiny.c", "30000", "40000");
    project.ranksum("run").expect(REGRESSED, "instructions");
  }
}
