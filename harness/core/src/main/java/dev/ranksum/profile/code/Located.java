package dev.ranksum.profile.code;

import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.code.CodeSite;
import dev.ranksum.model.code.FileShare;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.path.CriticalPath;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One metric of one launch, by place, summed over the ranks.
 *
 * @param calls what was counted beneath each call of one host by another
 * @param sources the text of those of the places' files that are the project's
 * @param frames the call tree, where the source has one and not only a graph of calls
 * @param stacks where the source has whole stacks. They give the costs once their places are known
 * @param course the value over the run, at even steps; empty where that is not known
 * @param files the leading files, largest first, if the metric counts I/O
 * @param path of a critical path. Each of its shares is at the stack with the same index
 */
public record Located(
    MetricKey key,
    Map<Place, Double> costs,
    Map<Call, Double> calls,
    Map<String, SourceFile> sources,
    List<Breakdown.Frame> frames,
    List<StackCost> stacks,
    List<Double> course,
    List<FileShare> files,
    @Nullable CriticalPath path) {
  public record Call(String caller, String callee) {}

  /** With its name relative to the project's root. */
  public record SourceFile(String name, List<String> lines) {
    boolean has(int line) {
      return line > 0 && line <= lines.size();
    }

    /** What a line is known by: its text without blanks, which indenting does not change. */
    String textOf(int line) {
      return lines.get(line - 1).replaceAll("\\s+", "");
    }
  }

  public Located(MetricKey key, Map<Place, Double> costs, Map<Call, Double> calls) {
    this(key, costs, calls, Map.of(), List.of());
  }

  public Located(
      MetricKey key,
      Map<Place, Double> costs,
      Map<Call, Double> calls,
      Map<String, SourceFile> sources,
      List<Breakdown.Frame> frames) {
    this(key, costs, calls, sources, frames, List.of(), List.of(), List.of(), null);
  }

  /** Each stack is charged to its first frame in the project's own source. */
  public static Located byStack(MetricKey key, List<StackCost> stacks, List<Double> course) {
    return new Located(
        key, Map.of(), Map.of(), Map.of(), List.of(), stacks, course, List.of(), null);
  }

  /** Its costs, however small. */
  public Map<CodeSite, Double> bySite() {
    Map<CodeSite, Double> sites = new HashMap<>();
    costs.forEach(
        (place, value) -> {
          SourceFile source = sources.get(place.file());
          String file =
              source == null
                  ? place.file().substring(place.file().lastIndexOf('/') + 1)
                  : source.name();
          sites.merge(
              new CodeSite(Breakdowns.name(place.function()), file, place.line(), source != null),
              value,
              Double::sum);
        });
    return sites;
  }

  public Located inFiles(List<FileShare> others) {
    return new Located(key, costs, calls, sources, frames, stacks, course, others, path);
  }

  public Located along(CriticalPath other) {
    return new Located(key, costs, calls, sources, frames, stacks, course, files, other);
  }

  /** A call tree alone, whose regions are metrics of their own. */
  public static Located tree(MetricKey key, List<Breakdown.Frame> frames) {
    return new Located(key, Map.of(), Map.of(), Map.of(), frames);
  }
}
