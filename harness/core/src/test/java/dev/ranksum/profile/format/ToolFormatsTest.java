package dev.ranksum.profile.format;

import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.InputException;
import dev.ranksum.model.metric.Role;
import dev.ranksum.profile.reduce.Sample;
import dev.ranksum.testing.MpiuseFiles;
import dev.ranksum.testing.MpiuseFiles.Request;
import dev.ranksum.testing.Rows;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.TauFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolFormatsTest {
  @TempDir Path folder;

  private static String text(String format) {
    return Written.ALL.stream()
        .map(writer -> writer.apply(new Random(1)))
        .filter(written -> written.format().equals(format))
        .findFirst()
        .orElseThrow()
        .text();
  }

  private Sample sample(String text, String... settings) throws IOException {
    return Rows.open(
            List.of(Files.writeString(folder.resolve("out.txt"), text)), Rows.settings(settings))
        .sample();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      osu      | Pass                 | Fail                    | validation says "Fail"
      osu      | 255.01               | nan                     | not finite
      osu      | Bandwidth (MB/s)     | Speed (knots)           | unknown
      imb      | # All processes      | # no                    | MPI_Finalize" is missing
      hpl      | PASSED               | FAILED                  | FAILED
      hpl      | 9000                 | 7000                    | does not fit
      hpcc     | Success=1            | Success=0               | Success=0
      npb      | SUCCESSFUL           | UNSUCCESSFUL            | says "UNSUCCESSFUL"
      ior      | : 2                  | : 3                     | 2 rows for write, and 3 repetitions
      mpip     | *      3             | *      4                | do not add up
      darshan  | # nprocs: 4          | # *ERROR*: The POSIX module contains incomplete data! | too low
      lammps   | 0.5                  | 9.5                     | do not add up
      lammps   | Total wall time      | ERROR: Lost atoms       | Lost atoms
      pablo    | UNIX I/O Duration    | other                   | "UNIX I/O Duration" is missing
      mpiuse   | requests: 2          | requests: 3             | the footer says 3
      mpiuse   | -64 0                | -64 8                   | add up to 0
      mpiuse   | # stic etic dtic     | # dtic acttic           | July 2019
      pprof    | NODE 1;              | NODE 2;                 | nothing for rank 1
      pprof    | NODE 0;CONTEXT 0;THREAD 0: | default.dep       | pprof -d
      ti       | 1 40 1000 1 80 1 1   | 1                       | rank 0: alltoallv has 2 arguments, but with 2 ranks it takes 6 to 8
      ti       | 1 finalize           | 1 barrier               | without finalize
      ti       | 1 recv 0 5 1e6       | 1 recv 0 1e6            | the dialect with tags
      smpi-log | Simulation time 100.250000 | Stalling SMPI instance | deadlock
      """)
  void aToolsOwnFailureOrAFailedSelfCheckIsAnError(
      String format, String old, String damage, String message) {
    assertThat(text(format)).contains(old);
    assertThatThrownBy(() -> Rows.of(text(format).replace(old, damage)))
        .isInstanceOf(CaseFailure.class)
        .hasMessageContaining(message);
  }

  @Test
  void aFileWithTwoFormatsNamesBoth() {
    assertThatThrownBy(() -> Rows.of(text("osu") + text("npb")))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("could be osu or npb");
  }

  @Test
  void ranksTagsOfLaunchersAreDropped() throws IOException {
    for (String tag : List.of("[1,0]<stdout>:", "[0] ", " 0: ")) {
      assertThat(Rows.of(text("imb").replaceAll("(?m)^", tag)).values)
          .isEqualTo(Rows.of(text("imb")).values);
    }
  }

  @Test
  void pprofThatLostItsLineBreaksReadsTheSame() throws IOException {
    assertThat(Rows.of(text("pprof").replaceAll("\\s+", " ")).values)
        .isEqualTo(Rows.of(text("pprof")).values);
  }

  @Test
  void aLastNameOfPprofThatMayBeCutIsRefusedOrTold() throws IOException {
    String whole = text("pprof");
    assertThatThrownBy(() -> Rows.of(whole.substring(0, whole.lastIndexOf("cation =>"))))
        .hasMessageContaining("the last row is not whole");
    assertThat(Rows.of(whole.substring(0, whole.indexOf("ve 2"))).notes)
        .singleElement()
        .asString()
        .contains("\"sol\" may be cut short");
    assertThat(Rows.of(whole.strip()).notes).isEmpty();
  }

  @Test
  void theTimeOfALoopOrAJobHasThatRole() throws IOException {
    assertThat(roles(text("lammps"), "loop")).containsExactly(Role.LOOP_TIME);
    assertThat(roles(text("lammps"), "Pair")).containsExactly(Role.TIME);
    assertThat(roles(text("pprof").replace("solve 2 (phase 1.5)", "loop"), "loop"))
        .containsExactly(Role.LOOP_TIME);
    String nwchem =
        "Performance information\n Name Min Avg Max\n loop 1 1 1 1.9 1.9 1.9 1.9 1.9 1.9\n\n Total times  cpu: 2.0s wall: 2.1s\n";
    assertThat(roles(nwchem, "loop")).containsExactly(Role.LOOP_TIME);
    assertThat(roles(nwchem, "job")).containsExactly(Role.JOB_TIME);
    assertThat(roles(text("darshan"), "job")).containsExactly(Role.JOB_TIME);
  }

  private List<Role> roles(String text, String region) throws IOException {
    return sample(text).readings().stream()
        .filter(
            reading ->
                reading.key().region().equals(region) && reading.key().measure().equals("time"))
        .map(reading -> reading.measure().role())
        .toList();
  }

  @Test
  void aTimerCalledLoopCountsInTheBalance() throws IOException {
    String text = text("pprof");
    assertThat(sample(text.replace("solve 2 (phase 1.5)", "loop")).balance())
        .isNotEmpty()
        .isEqualTo(sample(text).balance());
  }

  @Test
  void pprofHasCountersDeviationsAndEvents() throws IOException {
    Rows rows =
        Rows.of(
            """
        NODE 0;CONTEXT 0;THREAD 0:
        %Time   Exclusive   Inclusive       #Call      #Subrs Count/Call Standard Name
        100.0   1.662E+04   8.405E+06 4.20241E+06           2    8405247     12.5 multiply
        USER EVENTS Profile :NODE 0, CONTEXT 0, THREAD 0
        NumSamples   MaxValue   MinValue  MeanValue  Std. Dev.  Event Name
                 3          8          2          4          0  Message size for broadcast
        """);
    assertThat(rows.values)
        .contains(
            entry("multiply||0|counter", 16620.0),
            entry("Message size for broadcast||0|bytes", 12.0));
    assertThat(rows.resolutions)
        .contains(entry("multiply||0|calls", 10.0), entry("multiply||0|counter_inclusive", 1000.0));
  }

  @Test
  void aStepInTheLastPrintedDigitIsNoRegression() throws IOException {
    Sandbox project = new Sandbox(folder);
    String table =
        "Performance information\n Name Min Avg Max\n solve 1 1 1 1.9 1.9 1.9 1.9 1.9 1.9\n\n";
    project.scenario("s", "command: cat out.txt\ncollect: [{format: pstat}]");
    project.write("scenarios/s/out.txt", table);
    project.runAndApprove();
    project.write("scenarios/s/out.txt", table.replace("1.9", "2.0"));
    project.ranksum("run").expect(OK, "1 passed");
    project.write("scenarios/s/out.txt", table.replace("1.9", "2.9"));
    project.ranksum("run").expect(REGRESSED, "solve time 1.9 s -> 2.9 s");
  }

  @Test
  void anOverflowIsUnknownAndNotASmallerMaximum() throws IOException {
    Sample sample =
        sample(Written.pstatDetail(new Random(1)).text().replace("        3.500", "*************"));
    assertThat(sample.readings().stream().map(reading -> reading.key().toString()))
        .contains("grid:  pass 2 time")
        .doesNotContain("grid:  pass 2 [occurrence=2] time");
    assertThat(sample.notes()).singleElement().asString().contains("unknown");
  }

  @Test
  void repeatedTablesAreOneSampleOfALaunchAndSeveralOfAComparison() throws IOException {
    Sandbox project = new Sandbox(folder);
    IntFunction<String> runs =
        base ->
            IntStream.range(0, 9)
                .mapToObj(
                    i ->
                        "# OSU MPI Latency Test v5.8\n# Size Latency (us)\n8 "
                            + base
                            + ".0"
                            + i
                            + "\n")
                .collect(joining());
    assertThat(sample(runs.apply(2)).readings())
        .singleElement()
        .extracting(Sample.Reading::value)
        .isEqualTo(2.04e-6);
    project.write("slow.txt", runs.apply(6));
    project
        .ranksum("compare", "out.txt", "slow.txt")
        .expect(REGRESSED, "Latency [size=8] latency 2.04 us -> 6.04 us");
  }

  @Test
  void mpiusePairsRequestsAcrossRanksAndGatesBySubtype() throws IOException {
    for (int step = 1; step <= 2; step++) {
      MpiuseFiles.write(
          folder,
          0,
          step,
          List.of(new Request(true, 1, "xv", 7, 100), new Request(true, 1, "xv", 8, 50)));
      MpiuseFiles.write(
          folder,
          1,
          step,
          List.of(
              new Request(false, 0, "xv", 7, 100),
              new Request(false, 0, "xv", step == 2 ? 9 : 8, 50)));
    }
    Sample sample = Rows.open(List.of(folder), Rows.settings("tick_rate=2kHz")).sample();
    Map<String, Double> values =
        sample.readings().stream()
            .collect(
                Collectors.toMap(
                    reading -> reading.key() + " " + reading.key().reduce(),
                    Sample.Reading::value));
    assertThat(values)
        .contains(
            entry("send [subtype=xv] bytes sum", 300.0),
            entry("recv [subtype=xv] open_time max", 4.0),
            entry("requests unmatched sum", 2.0));
    assertThat(sample.notes())
        .contains("step 2: an unmatched send of xv from rank 0 to rank 1 (tag 8, 50 B)");
    assertThat(Rows.read(folder, "group_by=peer").measures.get("recv|peer=0|1|open_time").unit())
        .isEqualTo("ticks");
    Files.delete(folder.resolve("mpiuse_report-rank1-step2.dat"));
    assertThatThrownBy(() -> Rows.read(folder)).hasMessageContaining("step 2 has no log of rank 1");
  }

  @Test
  void mpiuseReportsARequestThatNeverCompleted() throws IOException {
    assertThat(sample(text("mpiuse").replaceFirst(".* -64 0\n", "")).notes())
        .containsExactly("step 3: rank 1 has 1 request that never completed");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      0 Isend 1 5 1/0 wait              | isend         | 20
      0 send 1 5 1/0 send 1 7           | send          | 27
      0 send 1 5 1                      | send          | 1
      0 Isend 1 5 2.9 0/0 wait 0 1 5    | isend         | 16
      0 sendRecv 3 1 9 1 1 0            | sendrecv      | 12
      0 allToAll 5 9 0 0                | alltoall      | 120
      0 reduce 5 5e8 1 3                | reduce        | 10
      0 scatter 5 5 0 1 1               | scatter       | 60
      0 scatter 5 5 1 1 1               | scatter       | 0
      0 gatherv 5 1 2 3 0 14 14         | gatherv       | 80
      0 scatterv 1 2 3 1 0 0 0          | scatterv      | 48
      0 allgatherv 5 5 5 5 0 5 10       | allgatherv    | 5
      0 reducescatter 1 2 3 1e6 0       | reducescatter | 48
      """)
  void traceBytesAreSendCountsTimesTheTypesSize(String lines, String action, double bytes)
      throws IOException {
    assertThat(
            Rows.of(lines.replace('/', '\n') + "\n1 barrier\n2 barrier\n")
                .get(action + "||0|bytes"))
        .isEqualTo(bytes);
  }

  @Test
  void whatATraceLeavesOpenIsSaid() throws IOException {
    assertThat(sample("0 barrier\n0 send 0 5 1\n0 Win_fence\n0 bcast 5 0 -1\n").notes())
        .hasSize(3)
        .anyMatch(note -> note.contains("old dialect"))
        .anyMatch(note -> note.contains("\"win_fence\" is unknown"))
        .anyMatch(note -> note.contains("derived datatype"));
    assertThatThrownBy(() -> Rows.of("0 barrier\n0 alltoall 5 5\n"))
        .hasMessageContaining("set ranks");
    assertThat(Rows.of("0 barrier\n0 alltoall 5 5\n", "ranks=4").get("alltoall||0|bytes"))
        .isEqualTo(20);
  }

  @Test
  void anIndexListsTheFilesOfATrace() throws IOException {
    Files.writeString(folder.resolve("a.txt"), "0 init\n0 send 1 0 99\n0 finalize");
    Files.writeString(folder.resolve("b.txt"), "1 init\n1 recv 0 0 99\n1 finalize");
    assertThat(Rows.read(Files.writeString(folder.resolve("index"), "a.txt\r\nb.txt\r\n")).values)
        .isEqualTo(Rows.read(folder).values)
        .containsEntry("send||0|bytes", 99.0);
  }

  @Test
  void perRankDataGivesImbalanceTheSlowestRankAndTheShareOfMpi() throws IOException {
    TauFiles.write(
        folder,
        2,
        rank ->
            List.of(
                new TauFiles.Timer("work", 1, rank == 1 ? 2_999_900 : 999_900),
                new TauFiles.Timer("MPI_Barrier()", 1, rank == 1 ? 0 : 2_000_000)));
    new Sandbox(folder)
        .ranksum("show", ".")
        .expect(
            OK,
            "33 % of the time in MPI; load imbalance 1.50 (max / mean outside MPI); slowest is rank 1");
  }
}
