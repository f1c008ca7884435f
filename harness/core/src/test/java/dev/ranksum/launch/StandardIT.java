package dev.ranksum.launch;

import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.launch.local.ScratchShell;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import dev.ranksum.text.Resource;
import dev.ranksum.text.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The probe against the whole standard, under four MPIs. */
class StandardIT {
  private static final Path PROBE =
      Path.of("src/main/resources/dev/ranksum/instrument/probe").toAbsolutePath();

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    project = new Sandbox(folder);
    for (String source : List.of("modern.c", "edges.c", "edges.F90")) {
      project.write("scenarios/s/" + source, Resource.text(StandardIT.class, source));
    }
  }

  private void scenario(String mpi, String build, String program) throws IOException {
    project.write("ranksum.yaml", "defaults: {" + MpiIT.place(mpi) + "}");
    project.scenario(
        "s",
        "ranks: 2\nrepetitions: 1\nwarmup: 0\ntolerances: [{kind: timed, gate: false}]\ncollect: {format: probe}\nbuild: "
            + build
            + "\nmpi: "
            + program);
  }

  private Map<String, Integer> counts(String mpi, String build, String program) throws IOException {
    scenario(mpi, build, program);
    project.ranksum("run").expect(OK);
    return ProbeIT.counts(project);
  }

  private Map<String, Integer> modern(String mpi, String what) throws IOException {
    return counts(mpi, "mpicc -Wall -Werror modern.c", "./a.out " + what);
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich", "openmpi5", "mpich5"})
  void eachFunctionThatAnMpiExportsIsCountedWithItsTypesOrIsLocal(String mpi) throws IOException {
    Tools.require("mpicc." + mpi);
    String script =
        """
        set -e
        cp PROBE/* PROBE/../common/* .
        set -- 'mpicc.MPI -O0 -DRANKSUM_CHECK -Wall -Werror' ''
        . ./tools.sh
        . ./check.sh >/dev/null
        . ./build.sh
        nm -D --defined-only libranksum-probe.so | sed 's/.* /ours /'
        ldd libranksum-probe.so | awk '$1 ~ /^libmpi/ { print $3 }' | xargs nm -D --defined-only | sed -n 's/.* [TW] /theirs /p'
        echo done
        """;
    String output;
    try (ScratchShell bench = new ScratchShell()) {
      output =
          bench.output(
              script.replace("PROBE", Shell.quote(PROBE.toString())).replace(".MPI", "." + mpi));
    }
    assertThat(output).endsWith("done\n");
    Pattern local =
        Pattern.compile(
            Resource.text(StandardIT.class, "local-functions.txt")
                .lines()
                .filter(line -> !line.startsWith("#"))
                .collect(Collectors.joining("|", "MPIX?_(", ")(_c)?")));
    Set<String> ours = functions(output, "ours ");
    Set<String> theirs = functions(output, "theirs ");
    assertThat(theirs).hasSizeGreaterThan(400).containsAll(ours);
    assertThat(
            theirs.stream().filter(name -> !ours.contains(name) && !local.matcher(name).matches()))
        .isEmpty();
    String constructors = Files.readString(PROBE.resolve("constructors.h"));
    assertThat(ours)
        .filteredOn(local.asMatchPredicate())
        .allMatch(name -> constructors.contains("(" + name.replaceFirst("_c$", "") + ","));
  }

  private static Set<String> functions(String output, String whose) {
    return output
        .lines()
        .filter(line -> line.matches(whose + "MPIX?_[A-Z][a-z_0-9]+"))
        .map(line -> line.substring(whose.length()))
        .collect(Collectors.toSet());
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich", "openmpi5", "mpich5"})
  void callsThatMoveNothingCountAlikeInEveryBinding(String mpi) throws IOException {
    project.write("ranksum.yaml", "defaults: {" + MpiIT.place(mpi) + "}");
    project.scenario(
        "s",
        """
        repetitions: 1
        warmup: 0
        build: |
          mpicc -Wall -Werror edges.c -o C
          for binding in F77 F90 F08; do mpif90.MPI -fallow-argument-mismatch -D$binding edges.F90 -o $binding; done
        command: for binding in C F77 F90 F08; do mpirun.MPI -n 2 "$RANKSUM_PROBE" ./$binding; done
        collect: {format: probe, compiler: mpicc.MPI}
        """
            .replace("MPI", mpi));
    project.ranksum("run").expect(OK);

    Map<String, List<Integer>> ofEachJob =
        ProbeIT.counts(project).entrySet().stream()
            .collect(
                Collectors.groupingBy(
                    count -> count.getKey().replaceFirst(" \\[job=.]|job=.;", ""),
                    Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
    assertThat(ofEachJob)
        .allSatisfy(
            (key, counts) ->
                assertThat(counts)
                    .as(key)
                    .hasSize(4)
                    .containsOnly(key.endsWith(" bytes") ? 0 : counts.get(0)));
    assertThat(ProbeIT.counts(project))
        .containsAllEntriesOf(
            ProbeIT.table(
                """
        MPI_Waitall calls 4, MPI_Waitany calls 2, MPI_Wait calls 6, MPI_Startall calls 2, MPI_Isend calls 2,
        MPI_Sendrecv calls 4, MPI_Mrecv calls 2, MPI_Alltoallv calls 2, MPI_Put calls 2, requests never_completed 0,
        handles never_freed 10"""));
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich", "openmpi5", "mpich5"})
  void persistentCollectivesCountTheirBytesWhenTheyStart(String mpi) throws IOException {
    assertThat(modern(mpi, "collectives"))
        .containsAllEntriesOf(
            ProbeIT.table(
                "MPI_Allreduce_init calls 2, MPI_Alltoallv_init calls 2, MPI_Barrier_init calls 2, MPI_Start bytes 192, MPI_Startall bytes 160, requests never_completed 0"))
        .doesNotContainKey("MPI_Allreduce_init bytes");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mpich", "openmpi5", "mpich5"})
  void partitionsAndSessionsAreCounted(String mpi) throws IOException {
    assertThat(modern(mpi, "partitions"))
        .containsAllEntriesOf(
            ProbeIT.table(
                "MPI_Psend_init calls 1, MPI_Pready_range calls 1, MPI_Start bytes 192, MPI_Isendrecv bytes 32, MPI_Comm_idup_with_info calls 2, messages [peer=1] bytes 112, requests never_completed 0"));
    Map<String, Integer> twoSessions =
        ProbeIT.table(
            "MPI_Session_init calls 4, MPI_Session_finalize calls 4, MPI_Comm_create_from_group calls 4, messages [peer=1] bytes 64");
    assertThat(modern(mpi, "sessions"))
        .containsAllEntriesOf(twoSessions)
        .doesNotContainKey("MPI_Init calls");
    assertThat(modern(mpi, "both"))
        .containsAllEntriesOf(twoSessions)
        .containsKey("MPI_Init calls")
        .containsEntry("MPI_Comm_create_from_group [during=before_init] calls", 2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich", "openmpi5", "mpich5"})
  void aCallbackWithinFinalizeIsCountedApart(String mpi) throws IOException {
    assertThat(modern(mpi, "callback"))
        .containsAllEntriesOf(
            ProbeIT.table("MPI_Allreduce bytes 16, MPI_Allreduce [during=finalize] bytes 64"));
  }

  @Test
  void moreBytesThroughAPersistentCollectiveAreRedUnderAnotherMpi() throws IOException {
    scenario("openmpi", "mpicc modern.c", "./a.out collectives");
    project.runAndApprove();
    scenario("mpich", "mpicc -DLENGTH=4000 modern.c", "./a.out collectives");
    project.ranksum("run").expect(REGRESSED, "MPI_Start bytes 192 B -> 192 kB");
  }

  @Test
  void pythonIsCounted() throws IOException {
    project.write(
        "scenarios/s/app.py", "from mpi4py import MPI\nMPI.COMM_WORLD.Bcast(bytearray(100))\n");
    assertThat(counts("openmpi", "'true'", "/usr/bin/python3 app.py"))
        .containsEntry("MPI_Bcast bytes", 200);
  }

  @Test
  void aSanitizedBuildIsCountedBehindAWrapperThatSetsTheLibraryPath() throws IOException {
    assertThat(
            counts(
                "mpich",
                "mpicc -fsanitize=address modern.c",
                "sh -c 'LD_LIBRARY_PATH=/usr/lib ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0 ./a.out collectives'"))
        .containsEntry("MPI_Start bytes", 192);
  }

  @Test
  void openMpi5PinsRanksThatFitAndStillRunsMore() throws IOException {
    project.write("ranksum.yaml", "defaults: {" + MpiIT.place("openmpi5") + "}");
    String rest = "\nrepetitions: 1\nwarmup: 0\n";
    project.write(
        "scenarios/fits/on-one-core.sh",
        """
        allowed=$(sed -n 's/^Cpus_allowed_list:\\s*//p' /proc/self/status)
        grep -x "$allowed" /sys/devices/system/cpu/cpu*/topology/thread_siblings_list
        """);
    project.scenario("fits", "ranks: 1" + rest + "mpi: sh on-one-core.sh");
    project.scenario(
        "more",
        "ranks: "
            + (Runtime.getRuntime().availableProcessors() + 1)
            + rest
            + "mpi: printenv OMPI_COMM_WORLD_RANK");
    project.ranksum("run").expect(OK);
  }
}
