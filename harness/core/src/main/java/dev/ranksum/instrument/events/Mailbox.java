package dev.ranksum.instrument.events;

import dev.ranksum.instrument.events.Message.Envelope;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Pairs the sends to one rank with its receives. A wildcard takes what it took in the run. Messages
 * with one envelope do not overtake each other, so each envelope is a queue.
 */
final class Mailbox {
  private final Listener listener;

  /** Each has either sends, or receives and probes. None is empty. */
  private final Map<Envelope, Deque<Message>> queues = new LinkedHashMap<>();

  /** Those that have not got their message. */
  private final Set<Message> wildcards = new LinkedHashSet<>();

  /** The receives of which the run has not shown what they took, by what they asked for. */
  private final Map<Envelope, List<Message>> undecided = new LinkedHashMap<>();

  /** Those that have found a send which its thread has yet to post. */
  private final List<Message> earlyProbes = new ArrayList<>();

  Mailbox(Listener listener) {
    this.listener = listener;
  }

  /** Takes a message as its log is read. */
  void add(Message message) {
    if (message.isWildcard()) {
      wildcards.add(message);
    }
    Envelope envelope = message.isSend() ? message.incoming() : message.actual;
    if (envelope == null) {
      undecided.computeIfAbsent(message.asked, unused -> new ArrayList<>()).add(message);
      return;
    }
    for (Envelope other : undecided.keySet()) {
      message.isUnordered |= other.admits(envelope);
    }
    Deque<Message> queue = queues.computeIfAbsent(envelope, unused -> new ArrayDeque<>(2));
    while (message.partner == null
        && !queue.isEmpty()
        && queue.getFirst().isSend() != message.isSend()) {
      Message other = queue.getFirst();
      if (message.kind != Message.Kind.PROBE) {
        queue.removeFirst().owner.settle();
      }
      pair(message.isSend() ? message : other, message.isSend() ? other : message);
    }
    if (message.partner == null) {
      queue.addLast(message);
      message.owner.unsettle();
    } else if (queue.isEmpty()) {
      queues.remove(envelope);
    }
  }

  private void pair(Message send, Message receive) {
    receive.partner = send;
    if (receive.kind != Message.Kind.PROBE) {
      send.partner = receive;
    } else if (!send.isPosted) {
      earlyProbes.add(receive);
    }
  }

  /** Takes a message as its thread gets to it. */
  void post(Message message) {
    if (message.kind == Message.Kind.BUFFERED_SEND
        || (message.kind == Message.Kind.SEND && listener.buffers(message))) {
      message.complete();
    }
    if (message.isSend() && !earlyProbes.isEmpty()) {
      earlyProbes.removeIf(probe -> probe.partner == message && deliver(message, probe));
    }
    Message partner = message.partner;
    if (partner != null && partner.isPosted) {
      deliver(message.isSend() ? message : partner, message.isSend() ? partner : message);
    }
  }

  private boolean deliver(Message send, Message receive) {
    wildcards.remove(receive);
    receive.complete();
    if (receive.kind == Message.Kind.RECEIVE) {
      send.complete();
      listener.matched(send, receive);
    }
    return true;
  }

  /** Whether a wildcard that is waiting could take this send, in place of its own. */
  boolean hasAWildcardFor(Message send) {
    Envelope envelope = send.incoming();
    return wildcards.stream().anyMatch(one -> one.isPosted && one.asked.admits(envelope));
  }

  /** Whether a wildcard could take another send than its own. */
  boolean hasASendFor(Message wildcard) {
    return queues.entrySet().stream()
        .anyMatch(
            queue -> queue.getValue().getFirst().isSend() && wildcard.asked.admits(queue.getKey()));
  }

  /** The sends that are left over, once each undecided receive has taken one. */
  List<Message> unreceived() {
    List<Message> left = new ArrayList<>();
    queues.values().forEach(queue -> queue.stream().filter(Message::isSend).forEach(left::add));
    undecided.values().stream()
        .flatMap(List::stream)
        .filter(one -> one.kind == Message.Kind.RECEIVE)
        .forEach(receive -> takeOne(receive, left));
    return left;
  }

  private void takeOne(Message receive, List<Message> left) {
    List<Message> candidates =
        left.stream().filter(send -> receive.asked.admits(send.incoming())).limit(2).toList();
    if (!candidates.isEmpty()) {
      Message send = candidates.get(0);
      left.remove(send);
      pair(send, receive);
      send.isUnordered = candidates.size() > 1;
      listener.matched(send, receive);
    }
  }
}
