package dev.ranksum.explain;

import dev.ranksum.explain.code.CodeChange;
import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.code.CodeLine;
import dev.ranksum.model.code.Routine;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/**
 * What became of one call in the program's source. Unlike {@link CodeChange}, it follows a line
 * from one function into another.
 *
 * @param twins for a site without a former self, those that could be the added one just as well
 */
record SiteChange(Optional<Site> before, Optional<Site> now, List<Site> twins) {
  /** Without a line, it stands for all of a function's calls whose lines are not known. */
  record Site(String function, Optional<CodeLine> line, double value) {
    /** The largest first. */
    static List<Site> of(Breakdown breakdown) {
      List<Site> sites = new ArrayList<>();
      for (Routine routine : breakdown.routines()) {
        routine
            .lines()
            .forEach(line -> sites.add(new Site(routine.name(), Optional.of(line), line.value())));
        double rest = routine.value() - routine.lines().stream().mapToDouble(CodeLine::value).sum();
        if (rest > 0) {
          sites.add(new Site(routine.name(), Optional.empty(), rest));
        }
      }
      sites.sort(Comparator.comparingDouble(Site::value).reversed());
      return sites;
    }

    private boolean sharesFunction(Site other) {
      return function.equals(other.function);
    }

    private boolean sharesText(Site other) {
      return line.isPresent() && line.map(CodeLine::mark).equals(other.line.map(CodeLine::mark));
    }

    private boolean sharesValue(Site other) {
      return value == other.value;
    }
  }

  double gain() {
    return now.map(Site::value).orElse(0.0) - before.map(Site::value).orElse(0.0);
  }

  /** Whether one call has gone and another has come, which may be the same one, edited. */
  boolean isReplacement() {
    return before.isPresent()
        && now.isPresent()
        && !before.get().sharesText(now.get())
        && !(before.get().line().isEmpty() && before.get().sharesFunction(now.get()));
  }

  /** Pairs the sites of two sides, by the strongest likeness first. */
  static List<SiteChange> between(Breakdown before, Breakdown now) {
    Pairing pairing = new Pairing(Site.of(before), Site.of(now));
    pairing.pair((old, site) -> old.sharesText(site) && old.sharesFunction(site));
    pairing.pair(Site::sharesText);
    pairing.poolWhereLinesAreUnknown();
    pairing.pair((old, site) -> old.sharesFunction(site) && old.line().isEmpty());
    pairing.pair((old, site) -> old.sharesFunction(site) && old.sharesValue(site));
    pairing.pair(Site::sharesValue);
    pairing.pair(Site::sharesFunction);
    pairing.pair((old, site) -> true);
    return pairing.withTheUnpaired();
  }

  private static final class Pairing {
    private record Tie(Site taken, Site left) {}

    private final List<Site> olds;
    private final List<Site> sites;
    private final List<SiteChange> changes = new ArrayList<>();
    private final List<Tie> ties = new ArrayList<>();

    Pairing(List<Site> olds, List<Site> sites) {
      this.olds = olds;
      this.sites = sites;
    }

    /** Sites that have kept their value are paired before the others can take their partners. */
    void pair(BiPredicate<Site, Site> alike) {
      pairNearest(alike.and(Site::sharesValue));
      pairNearest(alike);
    }

    private void pairNearest(BiPredicate<Site, Site> alike) {
      for (Site old : List.copyOf(olds)) {
        List<Site> candidates = sites.stream().filter(site -> alike.test(old, site)).toList();
        candidates.stream()
            .min(Comparator.comparingDouble(site -> Math.abs(site.value() - old.value())))
            .ifPresent(
                taken -> {
                  olds.remove(old);
                  sites.remove(taken);
                  changes.add(new SiteChange(Optional.of(old), Optional.of(taken), List.of()));
                  candidates.stream()
                      .filter(site -> !site.equals(taken) && site.sharesValue(taken))
                      .forEach(left -> ties.add(new Tie(taken, left)));
                });
      }
    }

    /** One side was built without {@code -g}, or a baseline kept only a function's first lines. */
    void poolWhereLinesAreUnknown() {
      for (Site lineless :
          Stream.concat(olds.stream(), sites.stream())
              .filter(site -> site.line().isEmpty())
              .toList()) {
        pool(olds, lineless, 1);
        pool(sites, lineless, 2);
      }
    }

    private static void pool(List<Site> side, Site lineless, int fewest) {
      List<Site> parts = side.stream().filter(lineless::sharesFunction).toList();
      if (parts.size() >= fewest) {
        side.removeAll(parts);
        side.add(
            new Site(
                lineless.function(),
                Optional.empty(),
                parts.stream().mapToDouble(Site::value).sum()));
      }
    }

    List<SiteChange> withTheUnpaired() {
      olds.forEach(
          old -> changes.add(new SiteChange(Optional.of(old), Optional.empty(), List.of())));
      for (Site site : sites) {
        List<Site> twins =
            ties.stream().filter(tie -> tie.left().equals(site)).map(Tie::taken).toList();
        changes.add(new SiteChange(Optional.empty(), Optional.of(site), twins));
      }
      return changes;
    }
  }
}
