package dev.ranksum.instrument.safety;

import dev.ranksum.instrument.events.Site;
import dev.ranksum.profile.code.DefectReport;
import dev.ranksum.profile.code.Place;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/** The defects so far, each once however often it happens. */
final class SafetyFindings {
  /** A baseline stores these names. */
  enum Kind {
    LATENT_DEADLOCK,
    DEADLOCK,
    COLLECTIVE_MISMATCH,
    MISSING_COLLECTIVE,
    TYPE_MISMATCH,
    CHANGED_BUFFER,
    SHARED_BUFFER,
    UNFINISHED_REQUEST,
    UNRECEIVED_MESSAGE,
    MISPLACED_CALL,
    MISSING_FINALIZE,
    INVALID_ARGUMENT
  }

  /** Words and places. */
  static final class Sentence {
    private final List<DefectReport.Part> parts = new ArrayList<>();

    Sentence words(Object... words) {
      for (Object word : words) {
        parts.add(DefectReport.words(String.valueOf(word)));
      }
      return this;
    }

    /** "MPI_Send at halo.c:11". */
    Sentence call(Site site) {
      return words(site.function()).at(site, true);
    }

    /** The same for a call that the defect is not known by. */
    Sentence mention(Site site) {
      return words(site.function()).at(site, false);
    }

    Sentence at(Site site, boolean identifies) {
      words(" at ");
      List<Place> stack = new ArrayList<>();
      if (!site.place().equals(Site.UNKNOWN)) {
        stack.add(site.place());
        stack.addAll(site.callers());
      }
      parts.add(new DefectReport.Site(stack, identifies));
      if (identifies) {
        parts.add(new DefectReport.Subject(site.function()));
      }
      return this;
    }
  }

  private record Key(Kind kind, Set<Site> sites) {}

  private static final class Found {
    final Sentence sentence;
    final Set<Integer> ranks = new TreeSet<>();
    long times;

    Found(Sentence sentence) {
      this.sentence = sentence;
    }
  }

  private final Map<Key, Found> all = new LinkedHashMap<>();

  /** The sentence is only made for the first with these sites. */
  void add(
      Kind kind,
      Collection<Site> sites,
      Collection<Integer> ranks,
      long times,
      Supplier<Sentence> sentence) {
    Found found =
        all.computeIfAbsent(new Key(kind, Set.copyOf(sites)), unused -> new Found(sentence.get()));
    found.ranks.addAll(ranks);
    found.times += times;
  }

  List<DefectReport> reports() {
    List<DefectReport> reports = new ArrayList<>();
    all.forEach(
        (key, found) ->
            reports.add(
                new DefectReport(
                    Words.of(key.kind).replace('_', ' '),
                    List.copyOf(found.sentence.parts),
                    found.ranks,
                    found.times)));
    return reports;
  }
}
