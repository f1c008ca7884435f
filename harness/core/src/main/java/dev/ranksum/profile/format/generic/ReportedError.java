package dev.ranksum.profile.format.generic;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.text.Words;
import java.util.List;
import java.util.function.Function;

/**
 * Google Benchmark exits with 0 after a benchmark has failed, and says so only in that benchmark's
 * record, whose time is then 0 or empty.
 */
final class ReportedError {
  static final String FLAG = "error_occurred";

  private ReportedError() {}

  /** Fails the case if a record says that its benchmark failed. */
  static void requireNone(List<Records.Field> record, Function<String, CaseFailure> error) {
    if (textOf(FLAG, record).equalsIgnoreCase("true")) {
      String name = textOf("name", record);
      String message = textOf("error_message", record);
      throw error.apply(
          (name.isEmpty() ? "a benchmark" : "the benchmark " + shown(name))
              + " reports an error"
              + (message.isEmpty() ? "." : ": " + shown(message)));
    }
  }

  static String textOf(String name, List<Records.Field> record) {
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
