package dev.ranksum.profile.format.benchmark;

import dev.ranksum.input.Printed;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.profile.format.Column;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.Setup;
import dev.ranksum.profile.format.TextFormat;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The NAS Parallel Benchmarks. One log may hold several kernels. */
public final class NpbFormat extends TextFormat {
  private static final Pattern COMPLETED =
      Pattern.compile("([A-Z][\\w.-]*) Benchmark Completed\\.?$");
  private static final Pattern COMPILE_OPTION = Pattern.compile("([A-Z][A-Z_\\d]*) *= *(.*)");
  private static final Pattern TIMERS =
      Pattern.compile("SECTION +Time|nprocs *=.*minimum|(?i:timer) +\\d+ *\\(|Additional timers");

  /** The results that are parameters, and the label that each becomes. */
  private static final Map<String, String> PARAMETERS =
      Map.of(
          "Size", "size",
          "Iterations", "iterations",
          "Active processes", "active",
          "Compiled procs", "active",
          "Threads", "threads",
          "Version", "version");

  public NpbFormat() {
    super("npb", " Benchmark", "NAS Parallel Benchmarks|\\w Benchmark Completed");
  }

  @Override
  protected void read(Scan scan) throws IOException {
    boolean running = false;
    Setup setup = Setup.NONE;
    Consumer<Setup> pending = unused -> {};
    boolean amongOptions = false;
    // A kernel's values wait for its compile options, which follow them.
    while (scan.next()) {
      String line = scan.line();
      Optional<MatchResult> kernel = scan.match(COMPLETED);
      boolean starts = line.startsWith("NAS Parallel Benchmarks");
      if (starts || (kernel.isPresent() && !running)) {
        scan.requireWhole(!running, "the kernel before this one has no results");
        pending.accept(setup);
        pending = unused -> {};
        setup = starts ? Setup.NONE.and(line) : Setup.NONE;
        running = starts;
      }
      if (kernel.isPresent()) {
        running = false;
        pending = readResults(scan, kernel.get().group(1));
      } else if (line.matches("BTIO -- .*write interval.*")
          || (amongOptions && scan.match(COMPILE_OPTION).isPresent())) {
        setup = setup.and(line);
      } else if (line.startsWith("BTIO -- statistics")) {
        scan.leaveOut("the statistics of BTIO");
      } else if (scan.match(TIMERS).isPresent()) {
        scan.leaveOut("the timers of a kernel's sections");
      }
      amongOptions = line.startsWith("Compile options") || (amongOptions && !line.isEmpty());
    }
    scan.requireWhole(!running, "the last kernel has no results");
    pending.accept(setup);
  }

  /** Returns what puts the values, once the rest of their setup is known. */
  private static Consumer<Setup> readResults(Scan scan, String kernel) throws IOException {
    Map<String, String> results = new HashMap<>();
    for (int lines = 0; !results.containsKey("Verification"); lines++) {
      scan.requireWhole(scan.next() && lines < 50, "the results end before their verification");
      String[] pair = scan.line().split("\\s*=\\s*", 2);
      results.put(pair[0], pair.length < 2 ? "" : pair[1]);
    }
    String verification = results.getOrDefault("Verification", "");
    if (verification.equals("NOT PERFORMED")) {
      scan.sink.note(kernel + " did not verify its result.");
    } else {
      scan.require(
          verification.equals("SUCCESSFUL"),
          "the verification of " + kernel + " says " + Words.quoted(verification) + ".");
    }
    UnaryOperator<String> result =
        label -> {
          scan.requireKnown(results.containsKey(label), "the results lack \"" + label + "\"");
          return results.getOrDefault(label, "");
        };
    Scan.Row row = scan.row(kernel).with("class", result.apply("Class"));
    for (String workers : List.of("processes", "threads")) {
      row =
          results.containsKey("Total " + workers)
              ? row.with(workers, scan.countLabel(result.apply("Total " + workers)))
              : row;
    }
    Scan.Row labelled = row;
    Printed rate = scan.number(result.apply("Mop/s total"));
    Printed time = scan.number(result.apply("Time in seconds"));
    return build -> {
      Scan.Row values = labelled.under(withParameters(build, results));
      values.put(Measure.rate("rate", "op/s"), rate, Unit.named("Mop/s"));
      // The time is only gated on request: the rate measures the same, with more digits.
      values.put(Column.TIME.gated(Gate.WHEN_NAMED), time, Scan.SECONDS);
    };
  }

  private static Setup withParameters(Setup build, Map<String, String> results) {
    Setup setup = build;
    for (Map.Entry<String, String> parameter : PARAMETERS.entrySet()) {
      String value = results.get(parameter.getKey());
      setup = value == null ? setup : setup.with(parameter.getValue(), value.replace(" ", ""));
    }
    return setup;
  }
}
