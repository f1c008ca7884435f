package dev.ranksum.instrument.preload;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.input.Lines;
import dev.ranksum.input.Source;
import dev.ranksum.instrument.IgnoredPrograms;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Format;
import dev.ranksum.profile.Sink;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Reads the record of each process of a launch, and proves that none is missing. */
public abstract class PreloadedFormat implements Format {
  private static final String OR_IGNORE =
      " To go on without counting it, name it under the collector's \"ignore\".";

  private final String name;

  protected PreloadedFormat(String name) {
    this.name = name;
  }

  /** Takes the processes of one launch that count, one by one, in the order of their ranks. */
  public interface Totals {
    /** With the instrument's own lines of its record still to be read. */
    void add(ProcessRecord process) throws IOException;

    void finish();
  }

  protected abstract Totals totalsFor(Sink sink);

  @Override
  public String name() {
    return name;
  }

  @Override
  public List<String> keys() {
    return List.of(IgnoredPrograms.KEY);
  }

  @Override
  public boolean hasTimings() {
    return false;
  }

  @Override
  public List<Glob> usualFiles() {
    return List.of(new Glob("**/ranksum-" + name + ".*.txt"));
  }

  @Override
  public Optional<String> whyAbsent() {
    return Optional.of(
        "nothing was counted: the launch ran only shells, tools such as awk and diff, and programs that \"ignore\" names. Or the ranks do not see the case's folder.");
  }

  @Override
  public boolean isMarkedBy(String line) {
    return line.equals(header());
  }

  private String header() {
    return "ranksum-" + name + " 1";
  }

  @Override
  public Reader configure(Settings settings) {
    // Only the launch uses this key. Reading it here shows a mistake before anything runs.
    IgnoredPrograms.of(settings);
    return this::read;
  }

  private void read(List<Source> sources, Sink sink) throws IOException {
    List<ProcessHead> heads = new ArrayList<>();
    for (Source source : sources) {
      try (Lines lines = new Lines(source)) {
        heads.add(ProcessHead.read(lines, header()));
      }
    }
    for (ProcessHead head : heads) {
      if (head.refusal().isPresent()) {
        throw new CaseFailure(
            "\"format: "
                + name
                + "\" cannot count this launch: "
                + head.refusal().get()
                + OR_IGNORE);
      }
    }
    requireAllRanks(heads, sink.expectedRanks());
    Set<String> parents = heads.stream().flatMap(head -> head.parent().stream()).collect(toSet());
    Totals totals = totalsFor(sink);
    for (ProcessHead head :
        heads.stream().sorted(Comparator.comparingInt(ProcessHead::rank)).toList()) {
      // How often a test's script looks whether its programs have ended depends on the clock.
      if (head.isPythonInATest() && parents.contains(head.id())) {
        continue;
      }
      if (head.hasEnded()) {
        try (Lines lines = new Lines(head.source())) {
          totals.add(new ProcessRecord(head, lines));
        }
      } else if (head.isFork()) {
        sink.note(
            "\""
                + name
                + "\" leaves out a fork of "
                + head.title()
                + " that was killed, or had not ended when the launch did.");
      } else {
        throw new CaseFailure(
            head.title()
                + " was killed or aborted, or had not ended when the launch did, so \"format: "
                + name
                + "\" has no counts of it."
                + OR_IGNORE);
      }
    }
    totals.finish();
  }

  private void requireAllRanks(List<ProcessHead> heads, int launched) {
    Map<Integer, Set<Integer>> bySize = new TreeMap<>();
    heads.forEach(
        head -> bySize.computeIfAbsent(head.ranks(), unused -> new HashSet<>()).add(head.rank()));
    bySize.put(
        launched,
        heads.stream()
            .filter(head -> launched == 0 || head.ranks() == 0 || head.ranks() == launched)
            .map(ProcessHead::rank)
            .collect(toSet()));
    bySize.forEach(
        (ranks, seen) -> {
          List<Integer> absent =
              IntStream.range(0, ranks).boxed().filter(rank -> !seen.contains(rank)).toList();
          if (!absent.isEmpty()) {
            throw new CaseFailure(
                "\"format: "
                    + name
                    + "\" has no counts of rank "
                    + Words.some(absent, 3)
                    + " of "
                    + ranks
                    + ". Each rank must run a program, and see the case's folder. Under \"command\", put \"$RANKSUM_WRAP\" between the launcher and the program.");
          }
        });
  }
}
