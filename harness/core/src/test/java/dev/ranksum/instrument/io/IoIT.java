package dev.ranksum.instrument.io;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import dev.ranksum.text.Resource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IoIT {
  private static final String SOLVER = "s[ranks=2]";
  private static final String STEPS = "scenarios/s/steps.c";
  private static final String ONCE =
      "repetitions: 1\nwarmup: 0\ntolerances: [{kind: timed, gate: false}]\ncollect: [io]\n";

  /** A call of strace's on one of the programs' own files, with its result. */
  private static final Pattern ON_DATA =
      Pattern.compile(
          "(\\w+)\\((?:\\d+<[^>]*/traced/data[^/>]*>.*= (\\d+)|.*= \\d+<[^>]*/traced/data[^/>]*>)");

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  private void copy(String name) throws IOException {
    project.write("scenarios/s/" + name, Resource.text(IoIT.class, name));
  }

  private long count(String caseId, String measure) throws IOException {
    return project.metric(caseId, "files", measure).get("current").asLong();
  }

  private List<String> findings() throws IOException {
    return project
        .result(SOLVER)
        .get("findings")
        .valueStream()
        .map(one -> one.get("text").asText())
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "calls.c, gcc -w -g -pthread -o app calls.c, ./app all",
    "streams.cpp, g++ -g -o app streams.cpp, ./app",
    "units.f90, gfortran -g -o app units.f90, ./app",
    "arrays.py, test -f arrays.py, /usr/bin/python3 arrays.py"
  })
  void theCountsAreThoseOfStraceAndHaveTheirLines(String source, String build, String command)
      throws Exception {
    Tools.require("strace");
    Tools.require("gfortran");
    copy(source);
    project.scenario("s", ONCE + "build: " + build + "\ncommand: " + command + "\n");
    project.ranksum("run").expect(OK);

    project.shell(
        "cp -r scenarios/s traced && cd traced && %s && strace -ff -y -s 0 -e trace=%%desc -o trace %s"
            .formatted(build, command));
    Map<String, Long> traced = traced(project.root.resolve("traced"));
    assertThat(traced.get("writes")).isGreaterThan(5);
    for (String measure :
        List.of("opens", "reads", "writes", "syncs", "bytes_read", "bytes_written")) {
      assertThat(count("s", measure)).as(measure).isEqualTo(traced.getOrDefault(measure, 0L));
    }
    assertThat(
            project
                .metric("s", "files", "writes")
                .at("/detail/breakdown/functions/0/lines/0/file")
                .asText())
        .endsWith(source);
  }

  private static Map<String, Long> traced(Path folder) throws IOException {
    Map<String, Long> counts = new TreeMap<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file :
          files.filter(one -> one.getFileName().toString().startsWith("trace.")).toList()) {
        for (Matcher call :
            Files.readAllLines(file).stream()
                .map(ON_DATA::matcher)
                .filter(Matcher::matches)
                .toList()) {
          Stream.of("open", "read", "write", "sync")
              .filter(call.group(1)::contains)
              .forEach(
                  kind -> {
                    counts.merge(kind + "s", 1L, Long::sum);
                    if (kind.equals("read") || kind.equals("write")) {
                      counts.merge(
                          kind.equals("read") ? "bytes_read" : "bytes_written",
                          Long.valueOf(call.group(2)),
                          Long::sum);
                    }
                  });
        }
      }
    }
    return counts;
  }

  private void solver(String mpi) throws IOException {
    Tools.require("mpicc." + mpi);
    project.scenario(
        "s",
        ONCE
            + """
            ranks: 2
            launcher: mpirun.MPI
            build: mpicc.MPI -w -g -O1 -o app steps.c && head -c 512 /dev/zero >table.dat
            mpi: ./app
            """
                .replace("MPI", mpi));
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich", "openmpi5", "mpich5"})
  void neitherMpisFilesNorStandardOutputCount(String mpi) throws IOException {
    copy("steps.c");
    solver(mpi);
    project.ranksum("run").expect(OK);

    assertThat(count(SOLVER, "opens")).isEqualTo(3);
    assertThat(count(SOLVER, "syncs")).isZero();
    assertThat(count(SOLVER, "metadata")).isEqualTo(3);
    assertThat(count(SOLVER, "bytes_read")).isEqualTo(512);
    assertThat(count(SOLVER, "bytes_written")).isBetween(2 * 9400L, 2 * 9800L);
    assertThat(count(SOLVER, "writes")).isLessThanOrEqualTo(6);
  }

  @Test
  void aRefactoringIsGreenAndEachWorseUseOfAFileIsRedWithItsLine() throws IOException {
    copy("steps.c");
    solver("mpich");
    project.runAndApprove();

    project.replace(STEPS, "\"a\", 0.5", "\"" + "a-long-name.".repeat(20) + "\", 12345.5");
    project.replace(STEPS, "out-%d.dat", "result-%d.txt");
    project.replace(STEPS, "%4d ", "%5d ");
    project.ranksum("run").expect(OK);
    assertThat(project.verdict(SOLVER)).isEqualTo("passed");

    copy("steps.c");
    project.replace(STEPS, "rank == 0", "rank >= 0");
    project.replace(STEPS, "/* after a step */", "fflush(out);\n  fsync(fileno(out));");
    project.ranksum("run").expect(REGRESSED);
    assertThat(findings())
        .satisfiesExactlyInAnyOrder(
            text ->
                assertThat(text)
                    .startsWith("files opens 3 -> 4")
                    .contains("for table.dat", "steps.c:13 in read_table")
                    .endsWith("every rank now opens table.dat, which one rank did"),
            text ->
                assertThat(text)
                    .startsWith("files syncs 0 -> 400")
                    .endsWith("for out-*.dat, from a new call at steps.c:23 in write_step"),
            text ->
                assertThat(text)
                    .contains("-> 400", "for out-*.dat", "steps.c:22 in write_step")
                    .containsPattern(
                        "the same bytes go in smaller pieces: [\\d.]+ kB -> 4\\d B a call$"));
  }

  @Test
  void aLostCloseIsRedWithTheLineThatOpened() throws IOException {
    project.write(
        "scenarios/s/app.c",
        """
        #include <stdio.h>
        #include <unistd.h>
        int main(void) {
          for (int step = 0; step < 5; step++) {
            FILE *file = tmpfile();
            close(dup(fileno(file)));
            fclose(file);
          }
        }
        """);
    project.scenario("s", ONCE + "build: cc -g -o app app.c\ncommand: ./app\n");
    project.runAndApprove();
    project.replace("scenarios/s/app.c", "fclose(file);", "");
    project
        .ranksum("run")
        .expect(REGRESSED, "never_closed 0 -> 5", "for (temporary files)", "app.c:5 in main");
  }

  @Test
  void whatCannotBeSeenIsNamed() throws IOException {
    copy("calls.c");
    project.scenario(
        "s",
        ONCE
            + """
            matrix: {way: [raw, queue, map, metadata, static]}
            build: gcc -w -pthread $(test {{ way }} != static || echo -static) -o app calls.c
            command: ./app {{ way }}
            """);
    project.ranksum("run").expect(FAILED, "maps data into memory");

    assertThat(message("raw")).contains("past the C library", "100 bytes written");
    assertThat(message("queue")).contains("io_uring or libaio");
    assertThat(message("static")).contains("static binary");
    assertThat(count("s[way=map]", "bytes_mapped")).isEqualTo(5000);
    assertThat(count("s[way=metadata]", "metadata")).isEqualTo(5);
    assertThat(count("s[way=metadata]", "syncs")).isEqualTo(1);
  }

  private String message(String way) throws IOException {
    assertThat(project.verdict("s[way=" + way + "]")).isEqualTo("failed");
    return project.result("s[way=" + way + "]").get("message").asText();
  }

  @Test
  void theConstructorOfAProjectsLibraryCountsAndASanitizerDoesNot() throws IOException {
    project.write(
        "scenarios/s/early.c",
        "#include <stdio.h>\n__attribute__((constructor)) void early(void) { fclose(fopen(\"early\", \"w\")); }\n");
    copy("calls.c");
    project.scenario(
        "s",
        ONCE
            + """
            build: |
              gcc -shared -fPIC -o libearly.so early.c
              gcc -w -pthread -fsanitize=address -o app calls.c -Wl,--no-as-needed ./libearly.so
            command: ./app metadata
            """);
    project.ranksum("run").expect(OK);

    assertThat(count("s", "opens")).isEqualTo(2);
    assertThat(count("s", "reads")).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"container", "slurm"})
  void itCountsInOtherRuntimes(String runtime) throws IOException {
    if (runtime.equals("slurm")) {
      Tools.requireSlurm();
    }
    String image = runtime.equals("container") ? ", image: " + Tools.requireImage() : "";
    project.write("ranksum.yaml", "defaults: {runtime: " + runtime + image + "}");
    copy("calls.c");
    project.scenario("s", ONCE + "build: cc -w -pthread -o app calls.c\ncommand: ./app all\n");
    project.ranksum("run").expect(OK);

    assertThat(count("s", "opens")).isEqualTo(6);
    assertThat(count("s", "bytes_written")).isEqualTo(3 * 28890 + 10130 + 9);
  }

  @Test
  void theCLibraryIsDecodedAndChangedAsObjdumpReadsIt() throws Exception {
    for (String name : List.of("lengths.c", "places.c", "instructions.h", "redirect.h")) {
      project.write(name, Resource.text(IoIT.class, name));
    }
    project.shell(
        """
        set -e
        gcc -O1 -o lengths lengths.c
        gcc -O1 -o places places.c
        objdump -d --insn-width=15 "$(gcc -print-file-name=libc.so.6)" | grep -v '(bad)' >listing
        cut -s -f 2 listing | ./lengths
        cut -s -f 1 listing | ./places
        """);
  }
}
