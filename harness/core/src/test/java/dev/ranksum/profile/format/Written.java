package dev.ranksum.profile.format;

import static java.util.stream.Collectors.joining;

import dev.ranksum.testing.MpiuseFiles;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A made-up output of one tool, with random values, and some of the rows that reading it must give.
 */
record Written(String format, String text, Map<String, Double> expected) {
  static final List<Function<Random, Written>> ALL =
      List.of(
          Written::pprof,
          Written::pstatSummary,
          Written::pstatDetail,
          Written::pablo,
          Written::mpiuse,
          Written::trace,
          Written::replayLog,
          Written::osu,
          Written::imb,
          Written::hpl,
          Written::hpcc,
          Written::npb,
          Written::ior,
          Written::mpip,
          Written::darshan,
          Written::lammps);

  @SuppressWarnings("AnnotateFormatMethod")
  private static String fill(String template, Object... values) {
    return String.format(Locale.ROOT, template, values);
  }

  private static String clock(long milliseconds) {
    if (milliseconds < 60_000) {
      return fill("%,d", milliseconds);
    }
    long seconds = milliseconds / 1000;
    return (seconds < 3600
            ? fill("%d", seconds / 60)
            : fill("%d:%02d", seconds / 3600, seconds / 60 % 60))
        + fill(":%02d.%03d", seconds % 60, milliseconds % 1000);
  }

  private static String pprofTable(String heading, long time, long calls) {
    return fill(
        """
        %s
        ---------------------------------------------------------------------------------------
        %%Time    Exclusive    Inclusive       #Call      #Subrs  Inclusive Name
                      msec   total msec                          usec/call
        ---------------------------------------------------------------------------------------
        100.0        0.419 %12s           1 %11d   21885421 .TAU application
         99.0 %12s %12s %11d           0         77 solve 2 (phase 1.5) [{a.c} {3,1}-{9,1}]
         99.0 %12s %12s %11d           0         77 .TAU application => solve 2 (phase 1.5)

        """,
        heading,
        clock(time),
        calls,
        clock(time),
        clock(time),
        calls,
        clock(time),
        clock(time),
        calls);
  }

  static Written pprof(Random random) {
    long first = 1 + (long) Math.pow(10, 7 * random.nextDouble());
    long second = 1L + random.nextInt(9_000_000);
    int calls = 1 + random.nextInt(9999);
    String text =
        pprofTable("NODE 0;CONTEXT 0;THREAD 0:", first, calls)
            + pprofTable("NODE 1;CONTEXT 0;THREAD 0:", second, calls)
            + pprofTable("FUNCTION SUMMARY (total):", first + second, 2L * calls)
                .replace("           1 ", "           2 ")
            + pprofTable("FUNCTION SUMMARY (mean):", (first + second) / 2, calls);
    return new Written(
        "pprof",
        text,
        Map.of(
            "solve 2 (phase 1.5)||0|time",
            first / 1e3,
            "solve 2 (phase 1.5)||sum|calls",
            2.0 * calls,
            ".TAU application||1|time",
            0.000419));
  }

  static Written pstatSummary(Random random) {
    double time = (10 + random.nextInt(89)) / 10.0;
    return new Written(
        "pstat",
        fill(
            """
         Performance information
         -----------------------

         Timer overhead =  4.00D-07 seconds/call

        Name         Min   Avg   Max    Min     Avg     Max     Min     Avg     Max   Mx/calls   Min     Max     Sum
        stage 2/3     1     1     1   0.26    0.28    0.29     0.35    0.35     %.1f    0.35      0.0     0.0     0.0
        stage 2/3 1.E+042.E+051.E+07  7.00E-3 1.95E-2 *******   10.     11.    1.11E+2 2.64E-2   0.0     0.0     0.0

        """,
            time),
        Map.of(
            "stage 2/3||max|time",
            time,
            "stage 2/3|occurrence=2|max|time",
            111.0,
            "stage 2/3|occurrence=2|mean|calls",
            2e5));
  }

  static Written pstatDetail(Random random) {
    double time = random.nextInt(999_999) / 1e3;
    return new Written(
        "pstat",
        fill(
            """
         Detailed Performance Information
         --------------------------------
         Name                  Node      Calls CPU Time (s)  Wall Time (s)
         grid:  pass 2            0          7         1.000 %13.3f
         grid:  pass 2            1          0         0.000         0.000
         grid:  pass 2            0          9         2.000         2.500
         grid:  pass 2            1          9         2.000         3.500
        """,
            time),
        Map.of(
            "grid:  pass 2||0|time",
            time,
            "grid:  pass 2||1|calls",
            0.0,
            "grid:  pass 2|occurrence=2|1|time",
            3.5));
  }

  static Written pablo(Random random) {
    int calls = 1 + random.nextInt(999);
    double own = random.nextInt(9999) / 100.0;
    BiFunction<String, String, String> table =
        (title, cells) ->
            "*****\n"
                + title
                + "\n*****\nMPI I/O Calls | Count\n=====+=====\nMPI Write |"
                + cells
                + "\n-----+-----\nTOTAL: |"
                + cells
                + "\n=====\n";
    String text =
        table.apply(
                "MPI I/O Instrumentation Summary Table",
                fill(
                    " %d | %.2f | %.2f | %d | 100.00 | 1.50 | 20.91", calls, own + 1.5, own, calls))
            + table.apply(
                "MPI I/O Call Summary Table: UNIX I/O Counts",
                fill(" 0 | 0 | 0 | 0 | %d | 0 | 0 | 0 | 0", calls))
            + table.apply(
                "MPI I/O Call Summary Table: UNIX I/O Duration",
                "0.00| 0.00| 0.00| 0.00| 1.50| 0.00| 0.00| 0.00| 0.00")
            + table.apply(
                "Distribution of MPI Read and Write Requests by Size(K = 1024bytes)",
                fill(" 0 | %d | 0 | 0 | %d", calls, 4096 * calls));
    return new Written(
        "pablo",
        text + "|",
        Map.of(
            "MPI Write||sum|time",
            own,
            "MPI Write|call=write|sum|posix_time_of",
            1.5,
            "MPI Write|sizes=4K-64K|sum|requests",
            (double) calls,
            "MPI Write||sum|bytes",
            4096.0 * calls));
  }

  static Written mpiuse(Random random) {
    int bytes = 1 + random.nextInt(9_000_000);
    return new Written(
        "mpiuse",
        MpiuseFiles.log(
            1,
            3,
            List.of(
                new MpiuseFiles.Request(true, 0, "xv", 7, bytes),
                new MpiuseFiles.Request(false, 2, "rho", 7, 64))),
        Map.of(
            "send|peer=0;step=3;subtype=xv|1|bytes",
            (double) bytes,
            "requests||1|peak_bytes",
            bytes + 64.0));
  }

  static Written trace(Random random) {
    int count = 7 + random.nextInt(99_999);
    return new Written(
        "ti",
        fill(
            """
        0 init 1
        1 init
        0 compute 2.5e8
        0 isend 1 5 %d
        1 recv 0 5 1e6
        0 wait 0 1 5
        0 alltoallv 100 1 40 1000 1 80 1 1
        1 alltoallv 100 80 2 1000 40 2
        0 finalize
        1 finalize
        """,
            count),
        Map.of(
            "isend||0|bytes",
            8.0 * count,
            "compute||0|flops",
            2.5e8,
            "alltoallv||0|bytes",
            164.0,
            "alltoallv||1|bytes",
            82.0));
  }

  static Written replayLog(Random random) {
    double time = random.nextInt(99_999_999) / 1e6;
    return new Written(
        "smpi-log",
        fill(
            """
        > [node-b:1:(2) 0.500000] [smpi_replay/VERBOSE] 1 Isend 0 1e6 0.500000
        [node-a:0:(1) 9.000000] ./src/replay.cpp:71: [smpi_replay/VERBOSE] 0 compute 1e9 %.6f
        [node-a:0:(1) 9.000000] [smpi_replay/INFO] Simulation time 100.250000
        """,
            time),
        Map.of("compute||0|time", time, "isend||1|calls", 1.0, "total|||time", 100.25));
  }

  static Written osu(Random random) {
    double latency = random.nextInt(999_999) / 100.0;
    return new Written(
        "osu",
        fill(
            """
        # OSU MPI-CUDA Allreduce Latency Test v7.5
        # Size       Avg Latency(us)   Min Latency(us)   Max Latency(us)  Iterations  P99 Tail Lat(us)  Validation
        # Datatype: MPI_FLOAT.
        4        %.2f     1.25     9999.99     1000     3.00    Pass
        2 more processes have sent a help message
        # OSU MPI Bandwidth Test v5.8
        # Size      Bandwidth (MB/s)
        1024                  255.01
        """,
            latency),
        Map.of(
            "CUDA Allreduce Latency|datatype=MPI_FLOAT;size=4|mean|latency",
            latency / 1e6,
            "Bandwidth|size=1024||bandwidth",
            255.01e6));
  }

  static Written imb(Random random) {
    double slowest = random.nextInt(999_999) / 100.0;
    return new Written(
        "imb",
        fill(
            """
        #    Intel(R) MPI Benchmarks 2021.3, MPI-1 part
        # Benchmarking Sendrecv
        # #processes = 4
               #bytes #repetitions  t_min[usec]  t_max[usec]  t_avg[usec]   Mbytes/sec
                    0         1000         0.10         0.30         0.20         0.00
                 1024         1000         0.50      %.2f         0.75        16.68
               524288 time-out.; Time limit (10 s) is over
        # Benchmarking Barrier
        # #processes = 8
         #repetitions  t_min[usec]  t_max[usec]  t_avg[usec]
                 1000         1.00         3.00         2.00
        # All processes entering MPI_Finalize
        """,
            slowest),
        Map.of(
            "Sendrecv|processes=4;size=1024|max|latency",
            slowest / 1e6,
            "Sendrecv|processes=4;size=1024||bandwidth",
            16.68e6,
            "Barrier|processes=8|mean|latency",
            2e-6));
  }

  static Written hpl(Random random) {
    double rate = (10_000 + random.nextInt(89_999)) / 1e3;
    return new Written(
        "hpl",
        fill(
            """
        HPLinpack 2.3  --  High-Performance Linpack benchmark
        T/V    : Wall time / encoded variant.
        Column=000000192 Fraction= 9.2%% Gflops=1.637e+02
        T/V                N    NB     P     Q               Time                 Gflops
        WR11C2R4        9000   192     2     4            %.2f             %.4e
        ||Ax-b||_oo/(eps*(||A||_oo*||x||_oo+||b||_oo)*N)=   5.36e-03 ...... PASSED
        End of Tests.
        """,
            486.1215 / rate, rate),
        Map.of("HPL|n=9000;nb=192;p=2;q=4;variant=WR11C2R4||rate", rate * 1e9));
  }

  static Written hpcc(Random random) {
    double rate = random.nextInt(99_999) / 1e5;
    return new Written(
        "hpcc",
        "This is the DARPA/DOE HPC Challenge Benchmark version 1.5.0\n"
            + hpl(random).text()
            + fill(
                """
        Begin of Summary section.
        Success=1
        CommWorldProcs=4
        HPL_Tflops=%.5f
        HPL_order=R
        StarSTREAM_Triad=16.5
        MPIFFT_Gflops=-1
        MaxPingPongLatency_usec=1.5
        End of Summary section.
        """,
                rate),
        Map.of(
            "HPL|processes=4||rate",
            rate * 1e12,
            "StarSTREAM_Triad|processes=4||bandwidth",
            16.5e9,
            "MaxPingPongLatency|processes=4||latency",
            1.5e-6));
  }

  static Written npb(Random random) {
    double rate = random.nextInt(999_999) / 100.0;
    return new Written(
        "npb",
        fill(
            """
         NAS Parallel Benchmarks 3.4 -- IS Benchmark
         Initialization time =  9.99
         IS Benchmark Completed
         Class           =                        B
         Size            =             64x  64x  64
         Time in seconds =                     0.87
         Total processes =                       16
         Active processes=                       16
         Mop/s total     =                    %.2f
         Verification    =               SUCCESSFUL
        """,
            rate),
        Map.of("IS|class=B;processes=16||rate", rate * 1e6, "IS|class=B;processes=16||time", 0.87));
  }

  static Written ior(Random random) {
    double bandwidth = random.nextInt(359_999) / 100.0;
    return new Written(
        "ior",
        fill(
            """
        IOR-3.3.0: MPI Coordinated Test of Parallel I/O
        api                 : POSIX
        access              : file-per-process
        tasks               : 8
        repetitions         : 2
        access    bw(MiB/s)  IOPS       Latency(s)  block(KiB) xfer(KiB)  open(s)    wr/rd(s)   close(s)   total(s)   iter
        write     %.2f     180.25     0.000071    1024.00    256.00    0.007004   3.60     0.005917   3.61     0
        Commencing write performance test.
        write     100.00     180.25     0.000071    1024.00    256.00    0.007004   3.60     0.005917   3.61     1
        remove    -          -          -           -          -          -          -          -          0.001328   1
        Summary of all tests:
        Operation   Max(MiB)   Min(MiB)
        write        9999.00     100.00
        """,
            bandwidth),
        Map.of(
            "write|api=POSIX;processes=8;repeat=1;size=262144||bandwidth",
            bandwidth * (1 << 20),
            "remove|api=POSIX;processes=8||time",
            0.001328));
  }

  static Written mpip(Random random) {
    int calls = 1 + random.nextInt(9999);
    return new Written(
        "mpip",
        fill(
            """
        @ mpiP
        @--- MPI Time (seconds) ---------------------------------------------------
        Task    AppTime    MPITime     MPI%%
           0       10.5        0.5     7.90
           1       10.5        2.5     2.61
           *         21          3     5.25
        @--- Callsite Time statistics (all, milliseconds): 2 ----------------------
        Name              Site Rank  Count      Max     Mean      Min   App%%   MPI%%
        Bcast                1    0      %d    0.054   1.25e+03    0.022   0.09   1.11
        Bcast                1    1      2    0.054   0.5    0.022   0.09   1.11
        Bcast                1    *      %d    0.054   0.5    0.022   0.04   0.84

        Bcast                7    0      3    0.048   2    0.024   0.13   1.62
        Bcast                7    *      3    0.048   2    0.024   0.06   1.22
        @--- End of Report --------------------------------------------------------
        """,
            calls, calls + 2),
        Map.of(
            "MPI_Bcast||0|calls",
            calls + 3.0,
            "MPI_Bcast||0|time",
            1.25 * calls + 0.006,
            "outside MPI||1|time",
            8.0));
  }

  static Written darshan(Random random) {
    long bytes = random.nextInt(Integer.MAX_VALUE) * 1000L;
    BiFunction<String, Long, String> record =
        (rank, amount) ->
            Stream.of(
                    "BYTES_WRITTEN\t" + amount,
                    "STATS\t-1",
                    "MAX_BYTE_WRITTEN\t77",
                    "F_WRITE_TIME\t1.500000",
                    "F_VARIANCE_RANK_BYTES\t0.000000")
                .map(
                    counter ->
                        "POSIX\t"
                            + rank
                            + "\t16592106915301738621\tPOSIX_"
                            + counter
                            + "\t/data/my file\t/data\tlustre\n")
                .collect(joining());
    return new Written(
        "darshan",
        "# darshan log version: 3.41\n# nprocs: 4\n# run time: 12.5000\n# POSIX module: 242 bytes (compressed), ver=4\n# STDIO module: 9 bytes\n# POSIX module data\n"
            + record.apply("-1", bytes)
            + record.apply("2", 10L)
            + "# STDIO module data\n"
            + record.apply("0", 7L).replace("POSIX", "STDIO"),
        Map.of("POSIX write||sum|bytes", bytes + 10.0, "POSIX write||sum|time", 3.0));
  }

  static Written lammps(Random random) {
    double pair = (10_000 + random.nextInt(89_999)) / 1e3;
    return new Written(
        "lammps",
        fill(
            """
        LAMMPS (2 Aug 2023)
           Step          Temp          TotEng      CPU
                 0   3             -2.2744931      0
               250   1.6645597     -2.2812174      0.25
        Loop time of %.3f on 4 procs for 250 steps with 4000 atoms

        MPI task timing breakdown:
        Section |  min time  |  avg time  |  max time  |%%varavg| %%total
        ---------------------------------------------------------------
        Pair    | 7.2986     | %.3f     | 116.49     |  96.8 | 65.82
        Other   |            | 0.5        |            |       |  0.01

        Total wall time: 0:00:01
        """,
            pair + 0.5, pair),
        Map.of(
            "Pair|processes=4;run=1|mean|time",
            pair,
            "Other|processes=4;run=1|mean|time",
            0.5,
            "thermo|run=1||TotEng",
            -2.2812174));
  }
}
