package dev.ranksum.profile.format.generic;

import dev.ranksum.profile.Sink;
import dev.ranksum.text.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Google Benchmark writes its repetitions, statistics of them and benchmarks that did not run as
 * records of one shape, each with a time.
 */
final class BenchmarkRuns {
  private final Sink sink;
  private final Set<String> measured = new HashSet<>();

  BenchmarkRuns(Sink sink) {
    this.sink = sink;
  }

  /** What a record's values are for; empty if it has none. */
  Optional<Meaning.Use> useOf(List<Records.Field> record) {
    String name = ReportedError.textOf("name", record);
    String type = ReportedError.textOf("run_type", record);
    if (type.equals("aggregate")) {
      String statistic = ReportedError.textOf("aggregate_name", record);
      String benchmark = name.substring(0, Math.max(0, name.length() - statistic.length() - 1));
      // With --benchmark_report_aggregates_only, these two are all that there is of the time.
      if (List.of("mean", "median").contains(statistic) && !measured.contains(benchmark)) {
        return Optional.of(Meaning.Use.VALUE);
      }
      sink.leftOut("the aggregate " + Words.quoted(statistic));
      return Optional.empty();
    }
    if (!type.equals("iteration")) {
      return Optional.of(Meaning.Use.VALUE);
    }
    if (ReportedError.textOf("skipped", record).equals("true")) {
      sink.leftOut(Words.quoted(name) + " (it was skipped)");
      return Optional.empty();
    }
    measured.add(name);
    boolean again = ReportedError.textOf("repetition_index", record).matches("[1-9]\\d*");
    return Optional.of(again ? Meaning.Use.REPEAT : Meaning.Use.VALUE);
  }
}
