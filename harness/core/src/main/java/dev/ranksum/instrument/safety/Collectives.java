package dev.ranksum.instrument.safety;

import static java.util.Comparator.comparingInt;
import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.ranksum.instrument.events.Collective;
import dev.ranksum.instrument.events.Collective.Block;
import dev.ranksum.instrument.events.Collective.Part;
import dev.ranksum.instrument.events.Communicator;
import dev.ranksum.instrument.events.Signature.Data;
import dev.ranksum.instrument.safety.SafetyFindings.Kind;
import dev.ranksum.instrument.safety.SafetyFindings.Sentence;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Whether the members of a collective agree on its function, root, operation and data. */
final class Collectives {
  private static final int MOST_GROUPS = 4;

  private final SafetyFindings findings;

  /** Once the order is off, each later collective would seem to be wrong too. */
  private final Set<Communicator> outOfStep = new HashSet<>();

  Collectives(SafetyFindings findings) {
    this.findings = findings;
  }

  boolean isOutOfStep(Communicator communicator) {
    return outOfStep.contains(communicator);
  }

  /**
   * @param finalized the ranks that are known to have made their last call
   */
  void check(Collective whole, Set<Integer> finalized) {
    Communicator on = whole.communicator();
    List<Part> parts = whole.parts();
    if (parts.isEmpty() || isOutOfStep(on)) {
      return;
    }
    if (differ(parts, part -> part.site().function(), part -> " calls ")) {
      outOfStep.add(on);
      return;
    }
    List<Part> rooted = new ArrayList<>(parts);
    rooted.removeIf(part -> part.arguments().root() == Collective.NONE);
    if (!differ(
            rooted,
            part -> part.arguments().root(),
            part -> " has the root " + on.rankOf(part.arguments().root()) + " in ")
        && !differ(
            on.isInter() && !rooted.isEmpty() ? rooted : parts,
            part -> part.arguments().operation(),
            part -> " reduces with " + part.arguments().operation() + " in ")) {
      compareData(whole, parts);
    }
    List<Integer> never =
        whole.hasAll()
            ? List.of()
            : whole.absent().boxed().filter(finalized::contains).sorted().toList();
    if (!never.isEmpty()) {
      outOfStep.add(on);
      reportMissing(parts, never);
    }
  }

  private void reportMissing(List<Part> parts, List<Integer> never) {
    Part first = parts.get(0);
    List<Integer> callers = ranksOf(parts);
    findings.add(
        Kind.MISSING_COLLECTIVE,
        List.of(first.site()),
        never,
        1,
        () ->
            new Sentence()
                .words(Words.ranks(callers), callers.size() == 1 ? " calls " : " call ")
                .call(first.site())
                .words(
                    ", and ", Words.ranks(never), never.size() == 1 ? " never does" : " never do"));
  }

  /** Reports it if they do. Each opinion is told by its first rank, the rarest first. */
  private boolean differ(
      List<Part> parts, Function<Part, Object> opinion, Function<Part, String> verb) {
    boolean agree = true;
    for (Part part : parts) {
      agree &= opinion.apply(part).equals(opinion.apply(parts.get(0)));
    }
    if (agree) {
      return false;
    }
    List<List<Part>> groups =
        parts.stream().collect(groupingBy(opinion, LinkedHashMap::new, toList())).values().stream()
            .sorted(comparingInt(List::size))
            .limit(MOST_GROUPS)
            .toList();
    findings.add(
        Kind.COLLECTIVE_MISMATCH,
        groups.stream().map(group -> group.get(0).site()).toList(),
        ranksOf(parts),
        1,
        () -> {
          Sentence sentence = new Sentence();
          String separator = "";
          for (List<Part> group : groups) {
            Part first = group.get(0);
            sentence
                .words(separator, "rank ", first.rank(), verb.apply(first))
                .call(first.site())
                .words(group.size() == 1 ? "" : ", like " + Words.count(group.size() - 1, "other"));
            separator = "; ";
          }
          return sentence;
        });
    return true;
  }

  private static List<Integer> ranksOf(List<Part> parts) {
    return parts.stream().map(Part::rank).sorted().toList();
  }

  /**
   * Each block that names its peer is compared with that peer's. Of those that are the same for all
   * peers, each is compared with the first on the other side, which takes linear time.
   */
  private void compareData(Collective whole, List<Part> parts) {
    Communicator on = whole.communicator();
    List<Part> firsts = new ArrayList<>(4);
    boolean[] seen = new boolean[4];
    for (Part part : parts) {
      int group = on.firstPeerOf(part.member()) == 0 ? 0 : 2;
      for (int way = 0; way < 2; way++) {
        if (!seen[group + way]
            && isForAll(way == 0 ? part.arguments().sent() : part.arguments().received())) {
          seen[group + way] = true;
          firsts.add(part);
        }
      }
    }
    for (Part part : parts) {
      for (Part first : firsts) {
        boolean arePeers =
            !on.isInter() || on.firstPeerOf(part.member()) != on.firstPeerOf(first.member());
        if (arePeers && !(agree(part, first) && agree(first, part))) {
          return;
        }
      }
      for (Block block : part.arguments().sent()) {
        if (!peerOf(whole, block).map(peer -> agree(part, peer)).orElse(true)) {
          return;
        }
      }
      for (Block block : part.arguments().received()) {
        if (!peerOf(whole, block).map(peer -> agree(peer, part)).orElse(true)) {
          return;
        }
      }
    }
  }

  private static Optional<Part> peerOf(Collective whole, Block block) {
    return block.peer() == Collective.NONE ? Optional.empty() : whole.partOf(block.peer());
  }

  private static boolean isForAll(List<Block> blocks) {
    return !blocks.isEmpty() && blocks.get(0).peer() == Collective.NONE;
  }

  /** Reports it if they do not. Unlike a message, a collective's data must fill its room. */
  private boolean agree(Part sender, Part receiver) {
    List<Data> sent = dataFor(sender.arguments().sent(), receiver.member());
    List<Data> room = dataFor(receiver.arguments().received(), sender.member());
    for (int i = 0; i < Math.min(sent.size(), room.size()); i++) {
      Data one = sent.get(i);
      Data other = room.get(i);
      if (one.bytes() != other.bytes()
          || !(one.isPacked() || other.isPacked() || one.isPrefixOf(other))) {
        findings.add(
            Kind.COLLECTIVE_MISMATCH,
            List.of(sender.site(), receiver.site()),
            List.of(sender.rank(), receiver.rank()),
            1,
            () ->
                new Sentence()
                    .words("rank ", sender.rank(), " gives ", one, " to ")
                    .call(sender.site())
                    .words(", and rank ", receiver.rank(), " expects ", other, " of it in ")
                    .call(receiver.site()));
        return false;
      }
    }
    return true;
  }

  /** A neighbour may come twice, and MPIs differ in which of its blocks goes where. */
  private static List<Data> dataFor(List<Block> blocks, int peer) {
    if (blocks.isEmpty() || isForAll(blocks)) {
      return blocks.isEmpty() ? List.of() : List.of(blocks.get(0).data());
    }
    int at =
        Collections.binarySearch(
            blocks, new Block(peer, blocks.get(0).data()), comparingInt(Block::peer));
    while (at > 0 && blocks.get(at - 1).peer() == peer) {
      at--;
    }
    List<Data> found = new ArrayList<>(1);
    for (; at >= 0 && at < blocks.size() && blocks.get(at).peer() == peer; at++) {
      found.add(blocks.get(at).data());
    }
    if (found.size() > 1) {
      found.sort(comparingLong(Data::bytes).thenComparing(Data::toString));
    }
    return found;
  }
}
