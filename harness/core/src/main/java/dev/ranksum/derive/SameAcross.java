package dev.ranksum.derive;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.derived.Derived;
import dev.ranksum.model.derived.Peer;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the peers of {@code same_across}. A result's peer is the first case that has it, among
 * those that differ only on the axes that are named.
 */
final class SameAcross implements Derivation {
  /** The cases that should agree when some axes are free. */
  private record Family(CaseId fixed, Set<String> free) {}

  @Override
  public Stream<String> axesOf(Case wanted) {
    return Stream.concat(
        wanted.tolerances().stream()
            .filter(rule -> rule.selector().matchesCase(wanted.id().toString()))
            .flatMap(rule -> rule.sameAcross().stream()),
        wanted.collect().stream()
            .flatMap(collect -> collect.settings().axes("same_across").stream()));
  }

  @Override
  public Map<CaseId, Derived> of(List<MeasuredCase> group) {
    Map<Family, Map<MetricKey, Peer>> firsts = new LinkedHashMap<>();
    for (MeasuredCase member : group) {
      for (Metric metric : member.measured().metrics()) {
        Set<String> free = freeAxesOf(member, metric);
        if (!free.isEmpty()) {
          firsts
              .computeIfAbsent(
                  new Family(member.id().over(free), free), unused -> new LinkedHashMap<>())
              .putIfAbsent(metric.key(), new Peer(member.id(), metric.key(), Optional.of(metric)));
        }
      }
    }
    Map<Set<String>, Map<CaseId, List<MeasuredCase>>> families = new HashMap<>();
    Map<CaseId, Derived> derived = new HashMap<>();
    firsts.forEach(
        (family, results) -> {
          Map<CaseId, List<MeasuredCase>> byFixed =
              families.computeIfAbsent(
                  family.free,
                  free -> group.stream().collect(groupingBy(member -> member.id().over(free))));
          of(requireNonNull(byFixed.get(family.fixed)), results.values())
              .forEach((id, more) -> derived.merge(id, more, Derived::and));
        });
    return derived;
  }

  private static Map<CaseId, Derived> of(List<MeasuredCase> family, Collection<Peer> firsts) {
    MeasuredCase leader = family.get(0);
    if (family.size() == 1) {
      return Map.of(
          leader.id(),
          new Derived(List.of(), List.of(), firsts.stream().map(Peer::key).toList(), List.of()));
    }
    Set<MetricKey> ofLeader = leader.measured().byKey().keySet();
    Set<CaseId> seen = new HashSet<>();
    Map<CaseId, Derived> derived = new HashMap<>();
    for (MeasuredCase member : family) {
      Map<MetricKey, Metric> own = member.measured().byKey();
      List<Peer> peers = new ArrayList<>();
      for (Peer first : firsts) {
        Metric metric = own.get(first.key());
        if (first.id().equals(member.id()) && !ofLeader.contains(first.key())) {
          peers.add(new Peer(leader.id(), first.key(), Optional.empty()));
        } else if (seen.contains(first.id())
            && (metric == null || !freeAxesOf(member, metric).isEmpty())) {
          peers.add(first);
        }
      }
      seen.add(member.id());
      derived.put(member.id(), new Derived(List.of(), peers, List.of(), List.of()));
    }
    return derived;
  }

  private static Set<String> freeAxesOf(MeasuredCase member, Metric metric) {
    if (metric.measure().kind() != Kind.RESULT) {
      return Set.of();
    }
    CaseId id = member.id();
    return Stream.concat(
            metric.measure().sameAcross().stream(),
            member.wanted().tolerances().stream()
                .filter(
                    rule ->
                        !rule.sameAcross().isEmpty()
                            && rule.selector().matches(id.toString(), metric.key(), Kind.RESULT))
                .flatMap(rule -> rule.sameAcross().stream()))
        // A project's defaults may name an axis that only its other scenarios have.
        .filter(axis -> axis.equals(CaseId.RANKS) || id.axes().containsKey(axis))
        .collect(toSet());
  }
}
