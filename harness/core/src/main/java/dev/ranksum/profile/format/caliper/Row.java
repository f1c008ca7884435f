package dev.ranksum.profile.format.caliper;

import dev.ranksum.input.Fields;
import dev.ranksum.input.Printed;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.profile.Rank;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** One record, as it is gathered from its cells. */
final class Row {
  /** Attributes that name what ran beneath the annotated path, outermost first. */
  private static final List<String> CALLEES =
      List.of(
          "mpi.function",
          "source.function#callpath.address",
          "source.function#cali.sampler.pc",
          "cupti.kernel.name",
          "rocm.kernel.name");

  record Value(String column, ColumnMeaning quantity, Printed printed) {}

  final Function<String, CaseFailure> error;
  final List<Value> values = new ArrayList<>();

  /** What tells the row from others of its path, such as a source line. */
  final Map<String, String> context = new TreeMap<>();

  final Set<String> leftOut = new HashSet<>();
  OptionalInt rank = OptionalInt.empty();

  private final List<String> regions = new ArrayList<>();
  private final Map<String, List<String>> callees = new HashMap<>();

  Row(Function<String, CaseFailure> error) {
    this.error = error;
  }

  void addRegion(String name) {
    regions.add(name);
  }

  void addText(String column, String text) {
    if (column.equals("mpi.rank")) {
      addNumber(column, Optional.empty(), text);
    } else if (CALLEES.contains(column)) {
      callees.computeIfAbsent(column, unused -> new ArrayList<>()).add(text);
    } else {
      context.merge(column, text, (outer, inner) -> outer + "/" + inner);
    }
  }

  void addNumber(String column, Optional<ColumnMeaning> quantity, String text) {
    if (column.equals("mpi.rank")) {
      if (!Fields.isDigits(text) || text.length() > 7) {
        throw error.apply(
            "the rank " + Words.quoted(text) + " is not a number below " + Rank.MOST + ".");
      }
      rank = OptionalInt.of(Integer.parseInt(text));
    } else if (quantity.isEmpty() || (isOwnMetric(quantity.get()) && Printed.isNotFinite(text))) {
      leftOut.add(column);
    } else {
      values.add(
          new Value(column, quantity.get(), Printed.parse(text, Words.quoted(column), error)));
    }
  }

  private static boolean isOwnMetric(ColumnMeaning quantity) {
    return quantity.measure().unit().isEmpty();
  }

  List<String> path() {
    List<String> path = new ArrayList<>(regions);
    for (String column : CALLEES) {
      // A call stack ends in the function that was sampled.
      if (!column.endsWith(".pc") || !callees.containsKey("source.function#callpath.address")) {
        path.addAll(callees.getOrDefault(column, List.of()));
      }
    }
    return path;
  }
}
