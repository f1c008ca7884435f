package dev.ranksum.profile.format.generic;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.profile.Sink;
import dev.ranksum.text.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Google Benchmark writes its repetitions, statistics of them and benchmarks that did not run as
 * records of one shape, each with a time.
 */
final class BenchmarkRuns {
  static final String ERROR_FLAG = "error_occurred";

  private final Sink sink;
  private final Set<String> measured = new HashSet<>();

  BenchmarkRuns(Sink sink) {
    this.sink = sink;
  }

  /** What a record's values are for; empty if it has none. */
  Optional<Meaning.Use> useOf(List<Records.Field> record) {
    String name = textOf("name", record);
    String type = textOf("run_type", record);
    if (type.equals("aggregate")) {
      String statistic = textOf("aggregate_name", record);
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
    if (textOf("skipped", record).equals("true")) {
      sink.leftOut(Words.quoted(name) + " (it was skipped)");
      return Optional.empty();
    }
    measured.add(name);
    boolean again = textOf("repetition_index", record).matches("[1-9]\\d*");
    return Optional.of(again ? Meaning.Use.REPEAT : Meaning.Use.VALUE);
  }

  /** Google Benchmark exits with 0 after a benchmark has failed, and says so only in its record. */
  static void requireNoError(List<Records.Field> record, Function<String, CaseFailure> error) {
    if (textOf(ERROR_FLAG, record).equalsIgnoreCase("true")) {
      String name = textOf("name", record);
      String message = textOf("error_message", record);
      throw error.apply(
          (name.isEmpty() ? "a benchmark" : "the benchmark " + shown(name))
              + " reports an error"
              + (message.isEmpty() ? "." : ": " + shown(message)));
    }
  }

  private static String textOf(String name, List<Records.Field> record) {
    for (Records.Field field : record) {
      if (field.name().equals(name)) {
        return field.text().strip();
      }
    }
    return "";
  }

  private static String shown(String text) {
    return "\"" + Words.printable(Words.shortened(text, 240)) + "\"";
  }
}
