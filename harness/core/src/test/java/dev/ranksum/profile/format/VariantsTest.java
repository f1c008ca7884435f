package dev.ranksum.profile.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.ranksum.testing.Rows;
import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the tools print under their ordinary options, and in their other builds. */
class VariantsTest {
  private static final String IMB_END = "# All processes entering MPI_Finalize\n";
  private static final String LAMMPS = "LAMMPS (29 Aug 2024)\n";
  private static final String LOOP = "Loop time of 2 on 2 procs for 50 steps with 90 atoms\n";
  private static final String WALL = "Total wall time: 0:00:02\n";
  private static final String MEMORY =
      "Per MPI rank memory allocation (min/avg/max) = 3 | 3 | 3 Mbytes\n";

  @Test
  void nvidiasHplGivesTheRateOfAllItsGpus() throws IOException {
    Rows rows =
        Rows.of(
            """
            T/V                N    NB     P     Q         Time          Gflops (   per GPU)
            WC0            60000  1024     2     2         3.60       4.000e+04 ( 1.000e+04)
            ||Ax-b||_oo/(eps*(||A||_oo*||x||_oo+||b||_oo)*N)=   0.0003 ...... PASSED
            """);
    assertThat(rows.get("HPL|n=60000;nb=1024;p=2;q=2;variant=WC0||rate")).isEqualTo(4e13);
    assertThat(rows.leftOut).containsExactly("the rate for each GPU");
  }

  @Test
  void anHplThatChecksNothingIsTold() throws IOException {
    String text = Written.hpl(new Random(1)).text().replaceFirst(".*PASSED\n", "");
    assertThat(Rows.of(text).notes).singleElement().asString().contains("did not check");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
      OSU MPI Init Test v7.0~nprocs: 6, min: 120 ms, max: 170 ms, avg: 150 ms ! Init|processes=6|max|time ! 0.17
      OSU MPI_Get Bandwidth Test v7.0~# Size Bandwidth (MB/s) Validation~8 4.25 passed ! MPI_Get Bandwidth|size=8||bandwidth ! 4.25e6
      OSU MPI Non-blocking Barrier Latency Test~# Overall = Compute + MPI_Wait~  Overall(us) Pure Comm.(us)~9.50 4.00 ! Non-blocking Barrier Latency|||time ! 9.5e-6
      OSU MPI Latency Test v7.4~# Size Latency (us) Transmit Size~64 2.00 32 ! Latency|size=64|mean|latency ! 2e-6
      OSU OpenSHMEM Atomic Operation Rate Test~# Operation Million ops/s Latency (us)~shmem_int_add 1.25 0.80 ! OpenSHMEM Atomic Operation Rate|operation=shmem_int_add||rate ! 1.25e6
      OMB Python MPI Latency Test~# Size (B) Latency (us)~16 3.00 ! Python MPI Latency|size=16|mean|latency ! 3e-6
      OSU MPI Hello World Test~This is a test with 2 processes~# OSU MPI Latency Test~# Size Latency (us)~1 2.00 ! Latency|size=1|mean|latency ! 2e-6
      """)
  void osuHasManyTables(String lines, String key, double value) throws IOException {
    assertThat(Rows.of("# " + lines.replace('~', '\n') + "\n").get(key)).isEqualTo(value);
  }

  @Test
  void osuWithVariedWindowsHasAColumnForEach() throws IOException {
    Rows rows =
        Rows.of(
            """
            # OSU MPI Multiple Bandwidth / Message Rate Test v7.4
            # [ pairs: 2 ] [ window size: varied ]

            # Uni-directional Bandwidth (MB/sec)
            #          1          2
            4       1.00       3.00

            # Message Rate Profile
            #          1          2
            4  250000.00  750000.00
            """);
    String row = "Multiple Bandwidth / Message Rate|pairs=2;size=4;window=2||";
    assertThat(rows.values)
        .hasSize(4)
        .contains(entry(row + "bandwidth", 3e6), entry(row + "message_rate", 75e4));
  }

  @Test
  void imbHasGroupsMapsAndThreads() throws IOException {
    Rows groups =
        Rows.of(
            """
            # Benchmarking Multi-PingPong
            # ( 2 groups of 2 processes each running simultaneous )
              Group  #bytes #repetitions  t[usec]  Mbytes/sec
                  0       8         1000     2.00        4.00
                  1       8         1000     4.00        2.00
                  1      16 time-out.; Time limit is over
            # Benchmarking Bcast
            # #processes = 4; rank order (rowwise):
            #    0    2
              #bytes #repetitions  t[usec]
                   8         1000     1.00
            """
                + IMB_END);
    assertThat(groups.values)
        .contains(
            entry("Multi-PingPong|group=1;groups=2;processes=2;size=8||latency", 4e-6),
            entry("Bcast|processes=4;size=8||latency", 1e-6));
    Rows threads =
        Rows.of(
            """
            #    Intel(R) MPI Benchmarks 2021.11, MT part
            # Benchmarking PingPongMT
            # #processes = 2 (threads: 4)
              #bytes #repetitions  t_avg[usec]
                  16         1000         5.00
            """);
    assertThat(threads.get("PingPongMT|processes=2;size=16|mean|latency")).isEqualTo(5e-6);
  }

  @Test
  void anOldIorThatPrintsOnlyItsSummaryGivesTheMeans() throws IOException {
    Rows rows =
        Rows.of(
            """
            IOR-2.10.3: MPI Coordinated Test of Parallel I/O
            Summary:
                api                = POSIX
                clients            = 4 (2 per node)
                repetitions        = 3
                xfersize           = 2 MiB
            Operation  Max (MiB)  Min (MiB)  Mean (MiB)   Std Dev  Mean (s)
            ---------  ---------  ---------  ----------   -------  --------
            write          60.00      40.00       50.00      8.00   2.50000   EXCEL
            """);
    String row = "write|api=POSIX;processes=4;size=2097152||";
    assertThat(rows.values)
        .contains(entry(row + "bandwidth", 52428800.0), entry(row + "time", 2.5));
  }

  @Test
  void anOldIorPrintsItsHeaderOnce() throws IOException {
    String test = "IOR-2.10.0: MPI Coordinated Test\nSummary:\naccess = ";
    Rows rows =
        Rows.of(
            test
                + "single-shared-file\naccess bw(MiB/s) iter\nwrite 1.00 0\n"
                + test
                + "file-per-process\nwrite 2.00 0\n");
    assertThat(rows.get("write|access=file-per-process||bandwidth")).isEqualTo(2 << 20);
  }

  @Test
  void aScriptsOwnHeadingsAreNoTables() throws IOException {
    String ior = Written.ior(new Random(1)).text();
    assertThat(Rows.of("Summary:\n" + ior).values).isEqualTo(Rows.of(ior).values);
    String osu = Written.osu(new Random(1)).text();
    assertThat(Rows.of(osu + "# Bandwidth between racks\n# Latency\n").values)
        .isEqualTo(Rows.of(osu).values);
  }

  @Test
  void aReplicasOwnTableIsNotMergedWithTheBreakdown() throws IOException {
    Rows rows =
        Rows.of(
            LOOP
                + """
                PRD stats:
                  Comm     time (%) = 0.75 (37.5)
                  Other    time (%) = 0.5 (25)
                MPI task timing breakdown:
                Comm    | 1.5  | 1.5  | 1.5  | 0.0 | 75.00
                Other   |      | 0.5  |      |     | 25.00
                """);
    assertThat(rows.get("Comm|processes=2;run=1;table=PRD|mean|time")).isEqualTo(0.75);
    assertThat(rows.get("Comm|processes=2;run=1;table=tasks|mean|time")).isEqualTo(1.5);
  }

  @Test
  void iorMayStopAtItsTimeLimit() throws IOException {
    String text =
        Written.ior(new Random(1))
            .text()
            .replace("api ", "Command line : ior -T 1\nOptions:\napi ")
            .replace(": 2", ": 9");
    assertThat(Rows.of(text).notes).singleElement().asString().contains("time limit");
  }

  @Test
  void lammpsCountsSyncTwiceAndMayPrintNoDeviation() throws IOException {
    Rows rows =
        Rows.of(
            LAMMPS
                + LOOP
                + """
                MPI task timing breakdown:
                Pair    | 1.5  | 1.5  | 1.5  | -nan |  99.0 | 75.00
                Sync    | 0.1  | 0.25 | 0.4  | 30.0 |  99.0 | 12.50
                Other   |      | 0.5  |      |      |       | 25.00
                Thread timing breakdown (MPI rank 0):
                Pair    | 1.1  | 1.2  | 1.3  |  0.2 | 60.00
                """
                + WALL);
    assertThat(rows.values)
        .contains(
            entry("Pair|processes=2;run=1|mean|time", 1.5),
            entry("Sync|processes=2;run=1|mean|time", 0.25));
    assertThat(rows.leftOut).containsExactly("the timing of rank 0's threads");
  }

  @Test
  void theTopLogOfPartitionsHasNoLastLine() throws IOException {
    String start =
        LAMMPS + "Running on 2 partitions of processors\nStep CPU Status Barrier\n50 0.5 DF 0.75\n";
    Rows rows = Rows.of(start + LOOP);
    assertThat(rows.values)
        .containsOnly(
            entry("loop|processes=2;run=1||time", 2.0), entry("thermo|run=1||Barrier", 0.75));
    assertThat(rows.leftOut).singleElement().asString().contains("Status");
    assertThatThrownBy(() -> Rows.of(start + LOOP + start.substring(LAMMPS.length())))
        .hasMessageContaining("cut short");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
      Temp Step TotEng~3 0 -1.5~2 50 -2.25
      TotEng~WARNING: something~-1.5~-2.25
      ------------ Step 0 ----- CPU = 0 (sec) ---~TotEng = -1.5000 Temp = 3.0000~------------ Step 50 ----- CPU = 2 (sec) ---~Temp = 2.0000~TotEng = -2.2500
      ---~keywords: ['Step', 'TotEng', ]~data:~  - [0, -1.5, ]~  - [50, -2.25, ]~...
      """)
  void everyThermoStyleGivesItsLastValues(String lines) throws IOException {
    Rows rows = Rows.of(LAMMPS + MEMORY + lines.replace('~', '\n') + "\n" + LOOP + WALL);
    assertThat(rows.get("thermo|run=1||TotEng")).isEqualTo(-2.25);
  }

  @Test
  void twoThermoColumnsOfOneNameAreNoRepeats() throws IOException {
    assertThat(Rows.of("Step 1[2] 1[2]\n50 7 900\n" + LOOP).values)
        .contains(
            entry("thermo|occurrence=1;run=1||1[2]", 7.0),
            entry("thermo|occurrence=2;run=1||1[2]", 900.0));
  }

  @Test
  void darshanReadsRecordsWithoutNamesAndSaysWhatItLeavesOut() throws IOException {
    Rows rows =
        Rows.of(
            """
            # darshan log version: 3.41
            # PNETCDF_VAR module data
            PNETCDF_VAR\t0\t11\tPNETCDF_VAR_BYTES_WRITTEN\t640\t\tN/A\tN/A
            # DFS module data
            DFS\t0\t12\tDFS_WRITEXS\t2\t\t\t
            DFS\t0\t12\tDFS_OPENS\t5\t\t\t
            # LUSTRE module data
            LUSTRE\t0\t13\tLUSTRE_STRIPE_SIZE\t1048576\t/a\t/\tlustre
            """);
    assertThat(rows.values)
        .containsOnly(
            entry("PNETCDF_VAR write||sum|bytes", 640.0), entry("DFS open||sum|calls", 5.0));
    assertThat(rows.leftOut).containsExactly("DFS_WRITEXS", "the module LUSTRE");
  }

  @Test
  void mpipsConciseReportHasTheApplicationsTimes() throws IOException {
    Rows rows =
        Rows.of(
            """
            @ mpiP
            @--- Task Time Statistics (seconds) ---
                       AppTime    MPITime   MPI%   App Task   MPI Task
            Max       5.500000   1.250000                 1          0
            Mean      5.000000   1.000000
            Aggregate 10.000000  2.000000  20.00
            @--- Aggregate Time (top twenty, descending, milliseconds) ---
            Call   Site  Time   App%   MPI%  Count   COV
            Send      1  2e+03  20.00 100.00     8  0.10
            @--- Aggregate Sent Message Size (top twenty, descending, bytes) ---
            Call   Site  Count  Total  Avrg  Sent%
            Send      1      8    512    64 100.00
            @--- Aggregate Point-To-Point Sent (top twenty, descending) ---
            Call   MPI Sent %   Comm Size   Data Size
            Send          100     0 -   7    64 - 127
            @--- Callsite Time statistics (all callsites, milliseconds): 1 ---
            Name   Site  Tasks   Max   Mean   Min MaxRnk MinRnk
            Send      1      2  1250   1000   750      0      1
            @--- End of Report ---
            """);
    assertThat(rows.values)
        .contains(
            entry("application||max|time_inclusive", 5.5),
            entry("application||max|mpi_time", 1.25),
            entry("MPI_Send||sum|time", 2.0),
            entry("MPI_Send||sum|bytes", 512.0));
    assertThat(rows.notes).isEmpty();
    assertThat(rows.leftOut).containsExactly("the section \"Aggregate Point-To-Point Sent\"");
  }

  @Test
  void underMpipsThresholdTheTotalsOfTheSitesCount() throws IOException {
    String whole =
        Written.mpip(new Random(1))
            .text()
            .replace("@ mpiP\n", "@ mpiP\n@ MPIP env var : -t 10.0\n");
    assertThat(Rows.of(whole).get("MPI_Bcast||1|calls")).isEqualTo(2);
    Rows rows = Rows.of(whole.replaceFirst("Bcast +1 +1 .*\n", ""));
    assertThat(rows.get("MPI_Bcast||sum|calls"))
        .isEqualTo(Rows.of(whole).get("MPI_Bcast||0|calls") + 2);
    assertThat(rows.notes).singleElement().asString().contains("threshold");
  }

  @Test
  void theTagsOfOtherLaunchersAreDropped() throws IOException {
    String text = Written.ior(new Random(1)).text();
    for (String tag : new String[] {"stdout[0] ", "[prterun-n1-77@1,0]<stdout>: "}) {
      assertThat(Rows.of(text.replaceAll("(?m)^", tag)).values).isEqualTo(Rows.of(text).values);
    }
  }

  @Test
  void pprofSaysThatItLeavesOutCallPaths() throws IOException {
    assertThat(Rows.of(Written.pprof(new Random(1)).text()).leftOut)
        .singleElement()
        .asString()
        .contains("call paths");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
      osu     ! # OSU MPI Latency Test~# Bytes Time~8 1.00
      osu     ! # OSU MPI Latency Test~# Size Latency (us)~8 1.00 2.00
      imb     ! # Benchmarking A~#bytes t[msec]~8 1.00
      imb     ! # Benchmarking A~size time~8 1.00~# All processes entering MPI_Finalize
      hpl     ! T/V N NB P Q Seconds Tflops~WR0 9000 8 1 1 1.00 4.861e-01
      hpl     ! T/V N NB P Q Time
      hpl     ! T/V N NB P Q Time Gflops~mixed 1000 8 1 1 1.00 6.6e-01~residual ...... PASSED
      ior     ! IOR-9.0: MPI Coordinated Test~access bw(GiB/s)~write 1.00
      npb     ! DC Benchmark Completed~Class = S~Tuples/s = 5~Verification = SUCCESSFUL
      darshan ! # darshan log version: 2.06
      """)
  void anUnknownLayoutIsNotCalledCutShort(String format, String lines) {
    assertThatThrownBy(() -> Rows.of(lines.replace('~', '\n') + "\n", "format=" + format))
        .hasMessageContaining("layout is unknown")
        .hasMessageNotContaining("cut short");
  }
}
