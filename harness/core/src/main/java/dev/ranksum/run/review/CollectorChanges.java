package dev.ranksum.run.review;

import static dev.ranksum.model.review.GateChange.Group.EDITED;
import static dev.ranksum.model.review.GateChange.Group.GONE;
import static dev.ranksum.model.review.GateChange.Group.LOOSENED;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.instrument.Instrument;
import dev.ranksum.instrument.registry.Instruments;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.spec.Case;
import dev.ranksum.profile.reduce.Sample;
import dev.ranksum.run.base.CollectorText;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How today's collectors differ from the base's. Both sides are measured with today's, so no
 * verdict shows what they have stopped reading.
 */
record CollectorChanges(
    BaseLauncher launcher, ToleranceChanges tolerances, Changes.OfCase changes) {
  /** All that these keys do shows in the metrics that are read. */
  private static final Set<String> READING =
      Set.of(
          "files",
          "pattern",
          "start",
          "end",
          "rows",
          "skip",
          "context",
          "separator",
          "path",
          "region",
          "measure",
          "measures",
          "values",
          "columns",
          "labels",
          "region_from",
          "rank_from",
          "totals",
          "numbered",
          "decimal_mark",
          "unit",
          "kind",
          "better",
          "reduce",
          "portable",
          "ungated",
          "same_across",
          "inclusive",
          "group_by",
          "tick_rate",
          "variables",
          "ignore",
          "attributes",
          "name",
          "prefix",
          "join",
          "type",
          "shape",
          "byte_order",
          "order",
          "offset");

  private record Switch(boolean usual, boolean strict) {}

  private static final Map<String, Switch> SWITCHES =
      Map.of(
          "converged", new Switch(true, true),
          "optional", new Switch(false, false),
          "partial", new Switch(false, false));

  /** A collector of the base, and the one of today's that is most like it. */
  private record Edit(Case.Collect old, Case.Collect today) {
    List<String> keys() {
      return CollectorText.of(old).keysThatDifferIn(CollectorText.of(today));
    }

    String words(String key) {
      return owner(today)
          + old.format()
          + " collector's "
          + key
          + " "
          + quoted(CollectorText.of(old).valuesOf(key))
          + " -> "
          + quoted(CollectorText.of(today).valuesOf(key));
    }
  }

  void tell(Case before, Case now, CaseResult result) throws IOException {
    List<Case.Collect> todays = notIn(before, now);
    List<Edit> toRead = new ArrayList<>();
    for (Case.Collect old : notIn(now, before)) {
      Optional<Edit> edit =
          todays.stream()
              .filter(today -> today.format().equals(old.format()))
              .map(today -> new Edit(old, today))
              .min(Comparator.comparingInt(one -> one.keys().size()));
      if (edit.isEmpty()) {
        changes.add(GONE, nameOf(old));
        continue;
      }
      edit.get().keys().stream()
          .filter(key -> !READING.contains(key))
          .forEach(key -> tellSetting(edit.get(), key));
      if (edit.get().keys().stream().anyMatch(READING::contains)) {
        toRead.add(edit.get());
      }
    }
    if (!toRead.isEmpty()
        && (result.metrics().isEmpty() || !compareReadings(toRead, todays, now, result))) {
      toRead.forEach(
          edit ->
              edit.keys().stream()
                  .filter(READING::contains)
                  .forEach(key -> changes.add(EDITED, edit.words(key))));
    }
  }

  /** The collectors of one case that another does not have. */
  private static List<Case.Collect> notIn(Case other, Case one) {
    Set<CollectorText> theirs = CollectorText.all(other.collect());
    return one.collect().stream()
        .filter(collect -> !theirs.contains(CollectorText.of(collect)))
        .toList();
  }

  private void tellSetting(Edit edit, String key) {
    Optional<Instrument> instrument = Instruments.named(edit.old.format());
    if (instrument.filter(one -> one.buildKeys().contains(key)).isPresent()) {
      return;
    }
    Switch known =
        instrument
            .map(one -> one.switches().get(key))
            .map(usual -> new Switch(usual, true))
            .orElse(SWITCHES.get(key));
    if (known == null) {
      changes.add(EDITED, edit.words(key));
    } else if (edit.old.settings().flag(key).orElse(known.usual) == known.strict
        && edit.today.settings().flag(key).orElse(known.usual) != known.strict) {
      changes.add(LOOSENED, edit.words(key));
    }
  }

  /** Returns whether the base's collectors could read a launch of the base. */
  private boolean compareReadings(
      List<Edit> edits, List<Case.Collect> todays, Case now, CaseResult result) throws IOException {
    List<Case.Collect> olds = edits.stream().map(Edit::old).toList();
    Set<String> formats = olds.stream().map(Case.Collect::format).collect(toSet());
    List<Case.Collect> all =
        Stream.concat(
                olds.stream(), todays.stream().filter(today -> formats.contains(today.format())))
            .toList();
    // An instrument that has a launch of its own reads nothing here.
    List<Optional<Sample>> read =
        launcher.read(now, all).filter(each -> each.size() == all.size()).orElse(List.of());
    List<Sample> before = read.stream().limit(olds.size()).flatMap(Optional::stream).toList();
    if (before.size() < olds.size()) {
      return false;
    }
    new ReadingChanges(result.metrics(), tolerances, changes)
        .tell(before, read.subList(olds.size(), read.size()));
    return true;
  }

  private static String owner(Case.Collect collect) {
    return collect.partOf().map(name -> "in the format " + name + ", the ").orElse("the ");
  }

  private static String nameOf(Case.Collect collect) {
    List<String> source =
        Stream.of("pattern", "start", "files")
            .map(CollectorText.of(collect)::valuesOf)
            .filter(values -> !values.isEmpty())
            .findFirst()
            .orElse(List.of());
    return owner(collect)
        + collect.format()
        + " collector"
        + (source.isEmpty() ? "" : " of " + quoted(source));
  }

  private static String quoted(List<String> values) {
    return values.isEmpty() ? "none" : Words.quoted(String.join(", ", values));
  }
}
