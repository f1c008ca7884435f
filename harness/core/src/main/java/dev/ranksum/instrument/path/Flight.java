package dev.ranksum.instrument.path;

import dev.ranksum.instrument.events.Message;
import dev.ranksum.instrument.events.Operation;
import org.jspecify.annotations.Nullable;

/**
 * A message on its way. It is noted on its send, and a receive has the {@link Stamp} of its post,
 * unless timing has decided when it was posted.
 *
 * @param queued how long it waits for earlier messages to leave its sender
 * @param transfer how long it takes from then
 */
record Flight(Stamp sent, long queued, long transfer) {
  static boolean needsItsReceive(Message send) {
    return send.kind() == Message.Kind.SYNCHRONOUS_SEND
        || (send.kind() == Message.Kind.SEND && send.data().bytes() >= Network.LARGE);
  }

  static @Nullable Flight of(@Nullable Operation send) {
    return send != null && send.note() instanceof Flight flight ? flight : null;
  }

  /** Adds what one end of a message waits for. */
  static void await(Message end, Arrival arrival) {
    Message send = end.isSend() ? end : end.partner();
    Flight flight = of(send);
    if (send == null || flight == null || (end.isSend() && !needsItsReceive(send))) {
      return;
    }
    if (end.kind() == Message.Kind.PROBE) {
      arrival.needs(flight.sent, flight.queued + Network.LATENCY);
      return;
    }
    arrival.needs(flight.sent, flight.queued + flight.transfer);
    Message receive = send.partner();
    if (needsItsReceive(send) && receive != null && receive.note() instanceof Stamp posted) {
      arrival.needs(posted, flight.transfer);
    }
  }
}
