package dev.ranksum.instrument.safety;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.ranksum.instrument.events.Collective;
import dev.ranksum.instrument.events.Communicator;
import dev.ranksum.instrument.events.Listener.Blocked;
import dev.ranksum.instrument.events.Message;
import dev.ranksum.instrument.events.Operation;
import dev.ranksum.instrument.events.Site;
import dev.ranksum.instrument.safety.SafetyFindings.Kind;
import dev.ranksum.instrument.safety.SafetyFindings.Sentence;
import dev.ranksum.text.Words;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * The deadlocks of one replay. They are reported at its end. Until then, one may turn out to be a
 * message that is never received or a collective out of order, which have findings of their own.
 */
final class Deadlocks {
  private static final int MOST_GROUPS = 6;

  private record Key(Kind kind, Set<Site> sites) {}

  private static final class Seen {
    List<Blocked> first;
    List<Blocked> last;
    final Set<Integer> gone;
    final Set<Integer> ranks = new TreeSet<>();
    long times;

    Seen(List<Blocked> waits, Set<Integer> gone) {
      first = waits;
      last = waits;
      this.gone = gone;
    }
  }

  private final SafetyFindings findings;
  private final Predicate<Communicator> isOutOfStep;
  private final Map<Key, Seen> all = new LinkedHashMap<>();

  Deadlocks(SafetyFindings findings, Predicate<Communicator> isOutOfStep) {
    this.findings = findings;
    this.isOutOfStep = isOutOfStep;
  }

  void add(List<Blocked> waits, Set<Integer> gone) {
    Set<Site> sites = new HashSet<>();
    boolean isLatent = false;
    for (Blocked one : waits) {
      sites.add(one.call().site());
      sites.add(one.on().get(0).site());
      isLatent |= one.call().hasReturned();
    }
    Seen seen =
        all.computeIfAbsent(
            new Key(isLatent ? Kind.LATENT_DEADLOCK : Kind.DEADLOCK, sites),
            unused -> new Seen(waits, gone));
    if (!standsAlone(seen.first) && standsAlone(seen.last)) {
      seen.first = seen.last;
    }
    seen.last = waits;
    seen.times++;
    waits.forEach(one -> seen.ranks.add(one.call().rank()));
  }

  void report() {
    all.forEach(
        (key, seen) -> {
          List<Blocked> waits = standsAlone(seen.first) ? seen.first : seen.last;
          if (standsAlone(waits)) {
            findings.add(
                key.kind,
                key.sites,
                seen.ranks,
                seen.times,
                () -> sentenceOf(key.kind, waits, seen.gone));
          }
        });
  }

  private boolean standsAlone(List<Blocked> waits) {
    for (Blocked one : waits) {
      for (Operation operation : one.on()) {
        if (operation instanceof Collective.Part part
            ? isOutOfStep.test(part.whole().communicator())
            : operation instanceof Message send
                && send.isSend()
                && one.call().hasReturned()
                && !send.isPaired()) {
          return false;
        }
      }
    }
    return true;
  }

  /** Ranks in one place are told by the first of them, and the odd ones come first. */
  private static Sentence sentenceOf(Kind kind, List<Blocked> waits, Set<Integer> gone) {
    List<List<Blocked>> groups =
        waits.stream()
            .collect(
                groupingBy(
                    one ->
                        waits.size() <= 2
                            ? one
                            : List.of(one.call().site(), one.on().get(0).site()),
                    LinkedHashMap::new,
                    toList()))
            .values()
            .stream()
            .sorted(Comparator.comparingInt(List::size))
            .toList();
    Sentence sentence = new Sentence();
    for (int i = 0; i < Math.min(groups.size(), MOST_GROUPS); i++) {
      describe(groups.get(i), sentence.words(i == 0 ? "" : "; "));
    }
    if (groups.size() > MOST_GROUPS) {
      sentence.words("; others wait in ", Words.count(groups.size() - MOST_GROUPS, "more place"));
    }
    if (!gone.isEmpty()) {
      sentence.words("; ", Words.ranks(List.copyOf(gone)), " made no further call");
    }
    List<Blocked> passed = waits.stream().filter(one -> one.call().hasReturned()).toList();
    boolean hasASend =
        passed.stream()
            .flatMap(one -> one.on().stream())
            .anyMatch(one -> one instanceof Message send && send.kind() == Message.Kind.SEND);
    return kind == Kind.DEADLOCK
        ? sentence
        : sentence.words(
            hasASend
                ? ". It only goes on while MPI buffers the message"
                : ". It only goes on while MPI lets a rank leave the collective early");
  }

  private static void describe(List<Blocked> group, Sentence sentence) {
    Site call = group.get(0).call().site();
    Operation operation = group.get(0).on().get(0);
    sentence.words("rank ", operation.rank(), " waits in ");
    if (!call.equals(operation.site())) {
      sentence.call(call).words(" for ");
    }
    sentence.words(operation.site().function());
    if (operation instanceof Message message) {
      sentence.words(
          message.isSend() ? " to " : " from ",
          message.peer() == Message.ANY ? "any rank" : message.peer(),
          message.tag() == Message.ANY ? ", any tag," : ", tag " + message.tag() + ",");
    }
    sentence.at(operation.site(), true);
    if (group.size() > 1) {
      List<Integer> others =
          group.stream().skip(1).map(one -> one.call().rank()).distinct().toList();
      sentence.words(", like ", Words.ranks(others));
    }
  }
}
