package dev.ranksum.profile.format;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/** Writes the output of benchmarks and codes, with random values in the columns that each uses. */
final class Logs {
  static final List<String> FORMATS =
      List.of(
          "stream",
          "babelstream",
          "hpcg",
          "mdtest",
          "nccl",
          "gbench",
          "gbench-json",
          "gromacs",
          "cp2k",
          "espresso",
          "openfoam");

  final String format;
  final Map<String, Double> expected = new LinkedHashMap<>();
  private final StringBuilder text = new StringBuilder();
  private final Random random;

  Logs(String kind, long seed) {
    random = new Random(seed);
    format = kind.replace("babel", "").replace("-json", "");
    switch (kind) {
      case "stream" -> stream();
      case "babelstream" -> babelStream();
      case "hpcg" -> hpcg();
      case "mdtest" -> mdtest();
      case "nccl" -> nccl();
      case "gbench" -> gbench();
      case "gbench-json" -> gbenchJson();
      case "gromacs" -> gromacs();
      case "cp2k" -> cp2k();
      case "espresso" -> espresso();
      case "openfoam" -> openfoam();
      default -> throw new IllegalArgumentException(kind);
    }
  }

  String text() {
    return text.toString();
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void line(String layout, Object... cells) {
    text.append(String.format(Locale.ROOT, layout, cells)).append('\n');
  }

  /** A number with two decimals, which nothing reads. */
  private double any() {
    return (1 + random.nextInt(99_999)) / 100.0;
  }

  private double value(String key, double factor) {
    double value = any();
    expected.put(key, value * factor);
    return value;
  }

  private int count(String key) {
    int count = 1 + random.nextInt(5_000);
    expected.put(key, (double) count);
    return count;
  }

  private void stream() {
    line("STREAM version $Revision: 5.10 $\nArray size = 900 (elements), Offset = 0 (elements)");
    line("Number of Threads requested = 8\nNumber of Threads counted = 4");
    line("Function    Best Rate MB/s  Avg time     Min time     Max time");
    for (String kernel : List.of("Copy", "Scale", "Add", "Triad")) {
      double rate = value(kernel + "|elements=900;threads=4||bandwidth", 1e6);
      line("%-11s%12.2f  %11.6f  %11.6f  %11.6f", kernel + ":", rate, any(), any(), any());
    }
    line("--------\nSolution Validates: avg error less than 1e-13 on all three arrays");
  }

  private void babelStream() {
    boolean binary = random.nextBoolean();
    line("BabelStream\nPrecision: float\nArray size: 4.2 MB (=0.0 GB)");
    line("Function    %-12sMin (sec)   Max         Average", binary ? "MiBytes/sec" : "GB/s");
    for (String kernel : List.of("Copy", "Mul", "Add", "Triad", "Dot")) {
      double rate =
          value(kernel + "|array=4.2 MB;precision=float||bandwidth", binary ? 1 << 20 : 1e9);
      line("%-12s%-12.3f%-12.5f%-12.5f%-12.5f", kernel, rate, any(), any(), any());
    }
  }

  private void hpcg() {
    String labels = "|nx=48;processes=6||";
    line("HPCG-Benchmark\nMachine Summary::Distributed Processes=6");
    line("Global Problem Dimensions::Global nx=48\nSpectral Convergence Tests::Result=PASSED");
    line(
        "Iteration Count Information::Optimized CG iterations per set=%d",
        count("CG" + labels + "iterations"));
    line(
        "Reproducibility Information::Scaled residual mean=%.2f",
        value("CG" + labels + "residual", 1));
    line(
        "Benchmark Time Summary=\nBenchmark Time Summary::MG=%.2f",
        value("MG" + labels + "time", 1));
    line("Floating Point Operations Summary=\nGB/s Summary=");
    line("GB/s Summary::Raw Read B/W=%.2f", value("Raw Read B/W" + labels + "bandwidth", 1e9));
    line("GFLOP/s Summary=\nGFLOP/s Summary::Raw MG=%.2f", value("Raw MG" + labels + "rate", 1e9));
    line("User Optimization Overheads=");
    line(
        "Final Summary::HPCG result is VALID with a GFLOP/s rating of=%.2f",
        value("Final Summary" + labels + "rate", 1e9));
    line("Final Summary::Results are valid but execution time (sec) is=%.2f", any());
  }

  private void mdtest() {
    String colon = random.nextBoolean() ? ":" : "";
    line("mdtest-4.0.0 was launched with 4 total task(s) on 1 node(s)");
    for (int tasks : List.of(2, 4)) {
      line("%d tasks, 80 files\n\nSUMMARY rate: (of 3 iterations)", tasks);
      line("   Operation      Max     Min    Mean     Std Dev\n   ---------      ---     ---");
      for (String phase : List.of("File creation", "File stat", "Tree removal")) {
        double mean = value(phase + "|items=80;processes=" + tasks + "||rate", 1);
        line("   %-18s%s %14.3f %14.3f %14.3f %14.3f", phase, colon, any(), any(), mean, any());
      }
      line("   File read         %s 0.000 0.000 0.000 0.000", colon);
    }
    line("-- finished at 01/02/2025 03:04:05 --");
  }

  private void nccl() {
    boolean reduces = random.nextBoolean();
    line("# nThread 1 nGpus 1 minBytes 64 maxBytes 256 validation: 1");
    line(
        "#  Rank  0 Group  0 Pid 7 on gpu1 device  0 [0x07] A\n#  Rank  1 Group  0 Pid 8 on gpu1 device  1 [0x08] A");
    line("#  size  count  type  redop  root  time  algbw  busbw #wrong  time  algbw  busbw #wrong");
    line("#   (B)  (elements)  (us)  (GB/s)  (GB/s)  (us)  (GB/s)  (GB/s)");
    for (int size = 64; size <= 256; size *= 2) {
      String labels = "|gpus=2;" + (reduces ? "redop=sum;" : "") + "size=" + size + ";type=half||";
      line(
          "%8d %8d  half %6s  -1%s %8.2f %7.2f %7.2f  0 %8.2f %7.2f %7.2f  0",
          size,
          size / 2,
          reduces ? "sum" : "",
          random.nextBoolean() ? "gpu1:7:7 [0] NCCL INFO Launch mode Parallel\n" : "",
          value("out-of-place" + labels + "time", 1e-6),
          value("out-of-place" + labels + "bandwidth", 1e9),
          any(),
          value("in-place" + labels + "time", 1e-6),
          any(),
          value("in-place" + labels + "bus_bandwidth", 1e9));
    }
    line("# Out of bounds values : 0 OK");
    line("# Avg bus bandwidth    : %.2f", value("Avg bus bandwidth|gpus=2||bandwidth", 1e9));
  }

  private void gbench() {
    line("Run on (2 X 2000 MHz CPU s)\nBenchmark      Time      CPU   Iterations UserCounters...");
    for (String name : List.of("pack<int, 3>/8", "halo_mean")) {
      line(
          "%-20s %8.2f us %8.2f us %9d bytes_per_second=%.2f%s/s items_per_second=%.2fk/s",
          name,
          value(name + "|||real_time", 1e-6),
          value(name + "|||cpu_time", 1e-6),
          1 + random.nextInt(999),
          value(name + "|||bandwidth", 1 << 20),
          random.nextBoolean() ? "M" : "Mi",
          value(name + "|||rate", 1e3));
    }
  }

  private void gbenchJson() {
    line("{\n\"context\": {\"mhz_per_cpu\": 2000},\n\"benchmarks\": [");
    for (int repeat = 1; repeat <= 3; repeat++) {
      line(
          "{\"name\": \"fft/8\", \"run_type\": \"iteration\", \"real_time\": %.2f, \"time_unit\": \"ms\"},",
          value("fft/8|repeat=" + repeat + "||real_time", 1e-3));
    }
    line(
        "{\"name\": \"fft/8_cv\", \"run_type\": \"aggregate\", \"real_time\": NaN, \"time_unit\": \"ms\"}\n]\n}");
  }

  private void gromacs() {
    line("    :-) GROMACS - gmx mdrun, 2022.5 (-:\nInput Parameters:\nStarted mdrun on rank 0 Mon");
    for (String step : List.of("first step", "last step")) {
      line("   Energies (kJ/mol)\n%15s%15s%15s", "LJ (SR)", "Pres. DC (bar)", "Potential");
      line(
          "%15.5e%15.5e%15.5e\n",
          any(), value(step + "|||Pres. DC (bar)", 1), -value(step + "|||Potential", -1));
    }
    line(
        " %s  Num   Num  Call  Wall time  Giga-Cycles",
        random.nextBoolean() ? "Computing:" : "Activity:");
    line("     Ranks Threads  Count  (s)  total sum  %%\n-----");
    line(
        " PME mesh *   2   1 %9d %10.3f %12.3f  41.0",
        count("PME mesh|||calls"), value("PME mesh|||time", 1), any());
    line(" PME wait for PP * %10.3f %12.3f   2.5", value("PME wait for PP|||time", 1), any());
    line(" Rest  %10.3f %12.3f   0.1\n-----", value("Rest|||time", 1), any());
    line(" Total  %10.3f %12.3f 100.0\n-----", value("Total|||time", 1), any());
    line("(*) A footnote\n    of two lines.\n-----\n Breakdown of PME mesh computation\n-----");
    line(
        " PME 3D-FFT   2   1  8 %10.3f %12.3f   0.6\n-----\n",
        value("PME 3D-FFT|part_of=PME mesh||time", 1), any());
    line(
        "     (ns/day)    (hour/ns)\nPerformance: %12.3f %12.3f",
        value("Performance|||rate", 1), any());
    line("Finished mdrun on rank 0 Mon");
  }

  private void cp2k() {
    line("  **** **  PROGRAM STARTED AT   2025\n CP2K| version string:   CP2K version 9.1");
    line("  *** SCF run converged in %5d steps ***", count("SCF|||iterations"));
    line(
        " ENERGY| Total FORCE_EVAL ( QS ) energy [a.u.]: %20.12f",
        -value("total energy|method=QS||energy", -1));
    for (String library : List.of("DBCSR", "CP2K")) {
      line(" -  %s MESSAGE PASSING PERFORMANCE  -\n -----", library.replace("CP2K", ""));
      line(" ROUTINE    CALLS    AVE VOLUME [Bytes]\n MP_Sync   4");
      line(" MP_Bcast %9d   12.\n -----", count("MP_Bcast|library=" + library + "||calls"));
    }
    line(" SUBROUTINE    CALLS  ASD    SELF TIME    TOTAL TIME");
    line("    MAXIMUM    AVERAGE  MAXIMUM  AVERAGE  MAXIMUM");
    for (String name : List.of("CP2K", "fft3d_ps")) {
      line(
          " %-30s %7d  2.0 %8.3f %8.3f %8.3f %8.3f",
          name,
          count(name + "||max|calls"),
          value(name + "||mean|time", 1),
          value(name + "||max|time", 1),
          any(),
          value(name + "||max|time_inclusive", 1));
    }
    line(" -----\n  **** **  PROGRAM ENDED AT   2025");
  }

  private void espresso() {
    line("     Program PWSCF v.7.2 starts on  1Jan2025\n     total energy   =  -1.00000000 Ry");
    line("!    total energy   = %17.8f Ry", -value("total energy|||energy", -1));
    line("     convergence has been achieved in %4d iterations", count("SCF|||iterations"));
    double wall = value("h_psi:pot|||time_inclusive", 1);
    int calls = count("h_psi:pot|||calls");
    for (int caller = 0; caller < 2; caller++) {
      line("     h_psi:pot    :  1.00s CPU %9.2fs WALL (%8d calls)", wall, calls);
    }
    int minutes = random.nextInt(60);
    expected.put("PWSCF|||time_inclusive", 7_200.0 + 60 * minutes);
    expected.put("PWSCF|||cpu_time", 60 * minutes + 3.25);
    line("     PWSCF        : %2dm 3.25s CPU     2h%2dm WALL\n   JOB DONE.", minutes, minutes);
  }

  private void openfoam() {
    line("Build  : OPENFOAM=2306\nExec   : pimpleFoam");
    int iterations = 0;
    for (int step = 1; step <= 3; step++) {
      int now = random.nextInt(90);
      iterations += now;
      line("Time = %.1f%s\n", step / 2.0, random.nextBoolean() ? "s" : "");
      line(
          "GAMG:  Solving for p, Initial residual = %.2f, Final residual = 1e-07, No Iterations %d",
          value("p|||residual", 1), now);
      line(
          "ExecutionTime = %.2f s  ClockTime = %d s\n",
          value("ExecutionTime|||cpu_time", 1), count("ClockTime|||time"));
    }
    expected.putAll(
        Map.of("p|||iterations", (double) iterations, "Time|||steps", 3.0, "Time|||reached", 1.5));
    line("End");
  }
}
