package dev.ranksum.profile.format.benchmark;

import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.profile.format.Column;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.TextFormat;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The NAS Parallel Benchmarks. One log may hold several kernels. */
public final class NpbFormat extends TextFormat {
  private static final Pattern COMPLETED =
      Pattern.compile("([A-Z][\\w-]*) Benchmark Completed\\.?$");

  public NpbFormat() {
    super("npb", " Benchmark", "NAS Parallel Benchmarks|\\w Benchmark Completed");
  }

  @Override
  protected void read(Scan scan) throws IOException {
    boolean running = false;
    while (scan.next()) {
      Optional<MatchResult> kernel = scan.match(COMPLETED);
      if (kernel.isPresent()) {
        running = false;
        readResults(scan, kernel.get().group(1));
      } else if (scan.line().startsWith("NAS Parallel Benchmarks")) {
        scan.requireWhole(!running, "the kernel before this one has no results");
        running = true;
      }
    }
    scan.requireWhole(!running, "the last kernel has no results");
  }

  private static void readResults(Scan scan, String kernel) throws IOException {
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
          scan.requireWhole(results.containsKey(label), "the results lack \"" + label + "\"");
          return results.getOrDefault(label, "");
        };
    Scan.Row row = scan.row(kernel).with("class", result.apply("Class"));
    for (String workers : List.of("processes", "threads")) {
      row =
          results.containsKey("Total " + workers)
              ? row.with(workers, scan.countLabel(result.apply("Total " + workers)))
              : row;
    }
    row.put(Measure.rate("rate", "op/s"), result.apply("Mop/s total"), Unit.named("Mop/s"));
    // The time is only gated on request: the rate measures the same, with more digits.
    row.put(
        Column.TIME.gated(Gate.WHEN_NAMED),
        result.apply("Time in seconds"),
        Unit.named(Unit.SECONDS));
  }
}
