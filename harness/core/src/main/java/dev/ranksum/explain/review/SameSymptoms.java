package dev.ranksum.explain.review;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the symptoms of different cases that are shown to have one cause. */
final class SameSymptoms {

  /** A place, a relative change or a scenario, by which a group is found again. */
  private record Sign(Symptom.Likeness likeness, Object evidence) {}

  private final List<List<Symptom>> groups = new ArrayList<>();
  private final Map<Sign, List<Symptom>> bySign = new HashMap<>();

  private SameSymptoms() {}

  /** Each group begins with one that names a place, if any does. */
  static List<List<Symptom>> among(List<Symptom> symptoms) {
    SameSymptoms same = new SameSymptoms();
    symptoms.stream()
        .sorted(Comparator.comparing(symptom -> symptom.sites().isEmpty()))
        .forEach(same::add);
    return same.groups;
  }

  /**
   * A symptom with a place joins those of that place. One without joins those of its scenario if no
   * place could be known, or else those that moved by the same share.
   */
  private void add(Symptom symptom) {
    Symptom.Likeness likeness = symptom.likeness();
    Optional<Sign> share =
        Optional.ofNullable(symptom.lead().change())
            .filter(change -> change != 0)
            .map(change -> new Sign(likeness, change));
    Optional<Sign> scenario =
        Optional.of(new Sign(likeness, symptom.scenario())).filter(unused -> !symptom.isDivided());
    List<Sign> signs =
        symptom.sites().isEmpty()
            ? Stream.concat(scenario.stream(), share.stream()).toList()
            : List.of(new Sign(likeness, symptom.sites()));
    List<Symptom> group =
        signs.stream().map(bySign::get).filter(Objects::nonNull).findFirst().orElse(null);
    if (group == null) {
      group = new ArrayList<>();
      groups.add(group);
      for (Sign sign : signs) {
        bySign.put(sign, group);
      }
    }
    group.add(symptom);
    if (share.isPresent()) {
      bySign.putIfAbsent(share.get(), group);
    }
  }
}
