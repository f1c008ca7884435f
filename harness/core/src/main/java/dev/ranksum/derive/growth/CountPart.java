package dev.ranksum.derive.growth;

import dev.ranksum.model.code.CodeSite;
import dev.ranksum.stats.Doubles;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** What one line, or several together, add to a count at each size. */
record CountPart(CodeSite site, Doubles counts) {
  /**
   * Lines that were counted in a launch of their own may add up to this much more than the whole.
   */
  private static final double SLACK = 1.005;

  /** The lines of a count, and what they leave of it. */
  static List<CountPart> of(Doubles totals, List<Map<CodeSite, Double>> bySize) {
    Map<String, double[]> counts = new TreeMap<>();
    Map<String, CodeSite> sites = new HashMap<>();
    double[] rest = new double[totals.size()];
    for (int size = 0; size < rest.length; size++) {
      double sum = bySize.get(size).values().stream().mapToDouble(Double::doubleValue).sum();
      double scale = sum > SLACK * totals.get(size) ? totals.get(size) / sum : 1;
      rest[size] = Math.max(0, totals.get(size) - sum);
      List<Map.Entry<CodeSite, Double>> lines = new ArrayList<>(bySize.get(size).entrySet());
      lines.sort(Map.Entry.comparingByValue());
      for (Map.Entry<CodeSite, Double> line : lines) {
        // Only the heavier lines of a case have their inlined function and their folder looked up.
        CodeSite site = line.getKey();
        String name = site.hasLine() ? site.place() : site.function();
        counts.computeIfAbsent(name, unused -> new double[rest.length])[size] +=
            scale * line.getValue();
        sites.put(name, site);
      }
    }
    List<CountPart> parts = new ArrayList<>();
    counts.forEach(
        (name, values) ->
            parts.add(
                new CountPart(sites.getOrDefault(name, CodeSite.UNKNOWN), Doubles.of(values))));
    parts.add(new CountPart(CodeSite.UNKNOWN, Doubles.of(rest)));
    parts.removeIf(part -> part.counts.max() == 0);
    return parts;
  }

  /** Some parts as one, which stands at the site of the largest. */
  static CountPart sum(List<CountPart> parts) {
    CountPart largest = parts.stream().max(Comparator.comparing(CountPart::last)).orElseThrow();
    return new CountPart(
        largest.site,
        Doubles.of(
            IntStream.range(0, largest.counts.size())
                .mapToDouble(
                    size -> parts.stream().mapToDouble(part -> part.counts.get(size)).sum())));
  }

  /** At the largest size. */
  double last() {
    return counts.get(counts.size() - 1);
  }

  double rise() {
    return last() - counts.get(0);
  }
}
