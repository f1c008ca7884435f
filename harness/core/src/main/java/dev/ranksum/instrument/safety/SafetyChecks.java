package dev.ranksum.instrument.safety;

import dev.ranksum.instrument.events.Collective;
import dev.ranksum.instrument.events.Listener;
import dev.ranksum.instrument.events.Message;
import dev.ranksum.instrument.events.Operation;
import dev.ranksum.instrument.events.Signature.Data;
import dev.ranksum.instrument.events.Site;
import dev.ranksum.instrument.events.Wait;
import dev.ranksum.instrument.safety.SafetyFindings.Kind;
import dev.ranksum.instrument.safety.SafetyFindings.Sentence;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Turns what happens in the replay of one job into findings. */
final class SafetyChecks implements Listener {
  final Wildcards wildcards = new Wildcards();
  private final SafetyFindings findings;
  private final Set<String> unfollowed;
  private final boolean hasRanks;
  private final Collectives collectives;
  private final Deadlocks deadlocks;
  private final Set<Integer> finalized = new HashSet<>();
  private boolean wasCutShort;

  /**
   * @param hasRanks false for a process that never got through {@code MPI_Init}
   */
  SafetyChecks(SafetyFindings findings, Set<String> unfollowed, boolean hasRanks) {
    this.findings = findings;
    this.unfollowed = unfollowed;
    this.hasRanks = hasRanks;
    collectives = new Collectives(findings);
    deadlocks = new Deadlocks(findings, collectives::isOutOfStep);
  }

  /** After the replay. */
  void finish() {
    deadlocks.report();
  }

  /** Whether a rank has aborted, crashed or been killed. */
  boolean wasCutShort() {
    return wasCutShort;
  }

  @Override
  public void posted(Operation operation) {
    wildcards.posted(operation);
  }

  @Override
  public void resumed(Wait call) {
    wildcards.resumed(call);
  }

  /** Packed data matches any type, and a receive may have room for more than it gets. */
  @Override
  public void matched(Message send, Message receive) {
    wildcards.matched(send, receive);
    Data sent = send.data();
    Data room = receive.data();
    boolean fits =
        (sent.isPacked() || room.isPacked()) ? sent.bytes() <= room.bytes() : sent.isPrefixOf(room);
    if (!fits && !send.isUnordered() && !receive.isUnordered()) {
      findings.add(
          Kind.TYPE_MISMATCH,
          List.of(send.site(), receive.site()),
          List.of(send.rank(), receive.rank()),
          1,
          () ->
              new Sentence()
                  .words("rank ", send.rank(), " sends ", sent, " in ")
                  .call(send.site())
                  .words(", and rank ", receive.rank(), " expects ", room, " in ")
                  .words(receive.site().function())
                  // Which of several wildcards takes a message differs from run to run.
                  .at(receive.site(), receive.peer() != Message.ANY));
    }
  }

  @Override
  public void gathered(Collective collective) {
    wildcards.gathered(collective);
    collectives.check(collective, finalized);
  }

  @Override
  public void deadlocked(List<Blocked> waits, Set<Integer> gone) {
    deadlocks.add(waits, gone);
  }

  @Override
  public void misused(int rank, Misuse misuse, Site site, Site other) {
    Kind kind =
        switch (misuse) {
          case CHANGED -> Kind.CHANGED_BUFFER;
          case SHARED, OVERWRITTEN -> Kind.SHARED_BUFFER;
          case BEFORE_INIT, AFTER_FINALIZE -> Kind.MISPLACED_CALL;
          case NO_SUCH_RANK, NO_DATATYPE, NO_COMMUNICATOR -> Kind.INVALID_ARGUMENT;
        };
    add(
        kind,
        rank,
        misuse == Misuse.CHANGED ? List.of(site) : List.of(site, other),
        start ->
            switch (misuse) {
              case CHANGED ->
                  start
                      .words(" changes the buffer of ")
                      .call(site)
                      .words(" before ")
                      .mention(other);
              case SHARED ->
                  start
                      .words(" receives into the same bytes in ")
                      .call(site)
                      .words(" as in the pending ")
                      .call(other);
              case OVERWRITTEN ->
                  start
                      .words(" receives in ")
                      .call(site)
                      .words(" into bytes that it is sending in ")
                      .call(other);
              case BEFORE_INIT -> start.words(" calls ").call(site).words(" before MPI_Init");
              case AFTER_FINALIZE -> start.words(" calls ").call(site).words(" after MPI_Finalize");
              case NO_SUCH_RANK ->
                  start.words(" names a rank that the communicator does not have in ").call(site);
              case NO_DATATYPE -> start.words(" gives a null datatype to ").call(site);
              case NO_COMMUNICATOR -> start.words(" gives a null communicator to ").call(site);
            });
  }

  @Override
  public void unfollowed(int rank, Site site) {
    unfollowed.add(site.function());
  }

  @Override
  public void ended(
      int rank, Ending ending, Site site, List<Operation> open, List<Message> unreceived) {
    unreceived.forEach(wildcards::offer);
    wasCutShort |= ending == Ending.CUT_SHORT && hasRanks;
    if (ending == Ending.EXITED) {
      add(
          Kind.MISSING_FINALIZE,
          rank,
          List.of(site),
          start -> start.words(" calls ").call(site).words(", and exits without MPI_Finalize"));
    }
    if (ending != Ending.FINALIZED) {
      return;
    }
    finalized.add(rank);
    for (Operation one : open) {
      add(
          Kind.UNFINISHED_REQUEST,
          rank,
          List.of(one.site()),
          start ->
              start.words(" does not complete ").call(one.site()).words(" before ").mention(site));
    }
    for (Message send : unreceived) {
      if (!send.isCancelling()) {
        add(
            Kind.UNRECEIVED_MESSAGE,
            send.rank(),
            List.of(send.site()),
            start ->
                start
                    .words(" sends to ", rank, ", tag ", send.tag(), ", in ")
                    .call(send.site())
                    .words(", and rank ", rank, " never receives it"));
      }
    }
  }

  /** One of a single rank. Its sentence begins with that rank. */
  private void add(Kind kind, int rank, List<Site> sites, UnaryOperator<Sentence> rest) {
    findings.add(
        kind,
        sites,
        hasRanks ? List.of(rank) : List.of(),
        1,
        () -> rest.apply(new Sentence().words(hasRanks ? "rank " + rank : "the program")));
  }
}
