package dev.ranksum.instrument.events;

import dev.ranksum.instrument.CallPlaces;
import dev.ranksum.instrument.events.Collective.Block;
import dev.ranksum.instrument.events.Listener.Ending;
import dev.ranksum.instrument.events.Listener.Misuse;
import dev.ranksum.instrument.events.Message.Envelope;
import dev.ranksum.instrument.events.Signature.Data;
import dev.ranksum.profile.code.Place;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the records of one log into steps. The sources of the safety library write them. */
final class Decoder implements Closeable {
  private enum Event {
    NO_MORE,
    SITE,
    TYPE,
    COMMUNICATOR,
    FORGOTTEN,
    THREAD,
    SEND,
    RECEIVE,
    PROBE,
    CLAIM,
    COLLECTIVE,
    OTHER,
    WAIT,
    FREE,
    MISUSE,
    UNFOLLOWED,
    END,
    CLOCK,
    PRICE
  }

  private record Membership(Communicator communicator, int member) {}

  private static final Event[] EVENTS = Event.values();
  private static final List<Wait.Kind> WAITS = List.of(Wait.Kind.values());
  private static final List<Message.Kind> SENDS = List.of(Message.Kind.values()).subList(0, 3);
  private static final List<String> OPERATIONS =
      List.of(
          (",MPI_MAX,MPI_MIN,MPI_SUM,MPI_PROD,MPI_LAND,MPI_BAND,MPI_LOR,MPI_BOR,MPI_LXOR,MPI_BXOR,"
                  + "MPI_MINLOC,MPI_MAXLOC,MPI_REPLACE,MPI_NO_OP,an operation of its own")
              .split(",", -1));
  private static final Site NOWHERE = new Site("", Site.UNKNOWN, List.of());

  private static final int RETURNED = 1;
  private static final int CANCELLING = 1;
  private static final int FAILED = 4;
  private static final int CANCELLED_OR_FAILED = 2 | FAILED;
  private static final int UNORDERED = 8;
  private static final int CLAIMED_LATER = 16;
  private static final int IN_DOUBT = 32;
  private static final int HAS_A_MATCH = 128;

  /** The flags of a site. */
  private static final int HAS_CALLERS = 1;

  private static final int GOES_ON = 2;
  private static final int SPINS = 4;
  private static final int ROTATES = 8;
  private static final int IS_UNSTEERED = 16;

  /** How ranks and tags are written. */
  private static final int WILDCARD = 0;

  private static final int NOBODY = 1;
  private static final int FIRST_NUMBER = 2;

  private final Replay replay;
  private final ReplayedRank rank;
  private final Log log;
  private final Bytes bytes;
  private final List<Site> sites = new ArrayList<>();
  private final List<Wait.Manner> pollsBySite = new ArrayList<>();
  private final List<Signature> types = new ArrayList<>(List.of(Signature.EMPTY));
  private final Map<Long, Membership> communicators = new HashMap<>();
  private long communicatorCount;
  private long operationCount;
  private long wildcardCount;

  /** Those that no call has completed or freed, by number. */
  private final Map<Long, Operation> open = new LinkedHashMap<>();

  private final List<Operation> freedSinceAWait = new ArrayList<>();

  private Moment moment = Moment.NONE;
  int thread;
  Ending ending = Ending.CUT_SHORT;
  Site lastSite = NOWHERE;
  private boolean hasFailed;

  Decoder(Replay replay, ReplayedRank rank, Log log) throws IOException {
    this.replay = replay;
    this.rank = rank;
    this.log = log;
    bytes = new Bytes(log.source());
    Log.read(log.source(), bytes);
  }

  /** Whether a later event is of another thread than the last. */
  boolean switchesAgain() {
    return bytes.position() < log.lastSwitch();
  }

  boolean hasThreads() {
    return log.lastSwitch() > 0;
  }

  List<Operation> neverCompleted() {
    List<Operation> all = new ArrayList<>(open.values());
    all.addAll(freedSinceAWait);
    return all;
  }

  /** Null at the end. A message is paired as it is read, whenever its thread gets to post it. */
  @Nullable ThreadStep next() throws IOException {
    ThreadStep step = null;
    while (step == null) {
      int event = bytes.next();
      bytes.require(event < EVENTS.length);
      if (EVENTS[event] == Event.NO_MORE) {
        return null;
      }
      int flags = bytes.next();
      switch (EVENTS[event]) {
        case SITE -> addSite(flags);
        case TYPE -> types.add(signature());
        case COMMUNICATOR -> communicators.put(communicatorCount++, membership(flags != 0));
        case FORGOTTEN -> communicators.remove(bytes.number());
        case THREAD -> thread = bytes.below(Integer.MAX_VALUE);
        case SEND, RECEIVE, PROBE -> step = message(EVENTS[event], flags);
        case CLAIM -> step = claim();
        case COLLECTIVE -> step = opened(part(flags), flags);
        case OTHER -> step = opened(new Operation(rank, bytes.oneOf(sites)), flags);
        case WAIT -> step = waiting(flags);
        case FREE -> free();
        case MISUSE -> misuse(flags);
        case UNFOLLOWED -> replay.listener.unfollowed(rank.number, bytes.oneOf(sites));
        case CLOCK -> tick(flags != 0, bytes.number());
        case PRICE -> replay.listener.unfollowed(rank.number, bytes.oneOf(sites), bytes.number());
        default -> end();
      }
    }
    if (step instanceof Operation operation) {
      operation.moment = moment;
    }
    return step;
  }

  private void tick(boolean isOfAnotherThread, long work) {
    moment =
        new Moment(
            moment.call() + 1,
            moment.clock() + (isOfAnotherThread ? 0 : work),
            moment.elsewhere() + (isOfAnotherThread ? work : 0));
  }

  private void addSite(int flags) throws IOException {
    Site site = site((flags & HAS_CALLERS) != 0);
    sites.add(site);
    pollsBySite.add(mannerOf(site.function(), flags));
  }

  private static Wait.Manner mannerOf(String function, int flags) {
    if ((flags & (GOES_ON | SPINS)) == GOES_ON) {
      return Wait.Manner.IN_PASSING;
    }
    if ((flags & (ROTATES | IS_UNSTEERED)) != 0) {
      return Wait.Manner.CHOOSES;
    }
    return function.endsWith("any") || function.endsWith("some")
        ? Wait.Manner.DRAINS
        : Wait.Manner.BLOCKS;
  }

  private Site site(boolean hasCallers) throws IOException {
    String function = bytes.text().intern();
    List<Place> path = new ArrayList<>();
    for (long left = hasCallers ? bytes.number() : 0; left >= 0; left--) {
      path.add(CallPlaces.of(bytes.text(), bytes.bits()));
    }
    return new Site(function, path.get(0), List.copyOf(path.subList(1, path.size())));
  }

  private Signature signature() throws IOException {
    String name = bytes.text();
    long size = bytes.number();
    List<Data> parts = new ArrayList<>();
    for (long left = bytes.number(); left > 0; left--) {
      Signature part = bytes.oneOf(types);
      parts.add(new Data(bytes.number(), part));
    }
    return new Signature(name, size, parts);
  }

  private int[] group() throws IOException {
    int[] ranks = new int[bytes.below(log.ranks() + 1L)];
    for (int i = 0; i < ranks.length; i++) {
      ranks[i] = bytes.below(log.ranks());
    }
    return ranks;
  }

  private Membership membership(boolean isInter) throws IOException {
    int[] own = group();
    int[] other = isInter ? group() : new int[0];
    int[] all = Arrays.copyOf(own, own.length + other.length);
    System.arraycopy(other, 0, all, own.length, other.length);
    Communicator communicator = replay.introduce(bytes.bits(), new Communicator(all, own.length));
    for (int member = 0; member < communicator.size(); member++) {
      if (communicator.rankOf(member) == rank.number) {
        return new Membership(communicator, member);
      }
    }
    throw bytes.damaged();
  }

  private Membership knownMembership() throws IOException {
    Membership known = communicators.get(bytes.number());
    if (known == null) {
      throw bytes.damaged();
    }
    return known;
  }

  /** The member that has some rank among a member's peers. */
  private int peer(Membership of, long number) {
    bytes.require(number >= 0 && number < of.communicator.peerCountOf(of.member));
    return of.communicator.firstPeerOf(of.member) + (int) number;
  }

  private Data data() throws IOException {
    return new Data(bytes.number(), bytes.oneOf(types));
  }

  private Operation opened(Operation operation, int flags) {
    long number = operationCount++;
    if ((flags & FAILED) == 0) {
      open.put(number, operation);
    }
    return operation;
  }

  private @Nullable Operation message(Event event, int flags) throws IOException {
    long match = (flags & HAS_A_MATCH) == 0 ? 0 : bytes.fixed(8);
    Site site = bytes.oneOf(sites);
    Membership on = knownMembership();
    Message.Kind mode = bytes.oneOf(SENDS);
    long peer = bytes.number();
    long tag = bytes.number();
    Data data = data();
    bytes.require(event != Event.SEND || peer != WILDCARD);
    long wildcardNumber = peer == WILDCARD ? wildcardCount++ : -1;
    if (peer == NOBODY || (flags & CANCELLED_OR_FAILED) != 0) {
      return opened(new Operation(rank, site), flags);
    }
    Envelope asked =
        new Envelope(
            on.communicator,
            peer == WILDCARD ? Message.ANY : peer(on, peer - FIRST_NUMBER),
            tag == WILDCARD ? Message.ANY : (int) (tag - FIRST_NUMBER));
    Envelope actual = null;
    if (match != 0) {
      actual = new Envelope(on.communicator, peer(on, (int) match - 1L), (int) (match >> 32));
    } else if (event == Event.SEND || (flags & (HAS_A_MATCH | IN_DOUBT)) == 0) {
      actual = asked;
    }
    Message.Kind kind =
        event == Event.SEND
            ? mode
            : event == Event.PROBE ? Message.Kind.PROBE : Message.Kind.RECEIVE;
    Message message = new Message(rank, site, kind, on.member, asked, actual, data);
    message.wildcardNumber = wildcardNumber;
    message.isCancelling = (flags & CANCELLING) != 0;
    message.isUnordered = (flags & (UNORDERED | IN_DOUBT)) != 0;
    opened(message, flags);
    replay.rank(message.isSend() ? message.peer() : rank.number).mailbox.add(message);
    return (flags & CLAIMED_LATER) == 0 ? message : null;
  }

  /** The receive of a message that a probe has matched. */
  private Operation claim() throws IOException {
    if (!(open.get(operationCount - bytes.number()) instanceof Message receive)) {
      throw bytes.damaged();
    }
    receive.site = bytes.oneOf(sites);
    receive.data = data();
    return receive;
  }

  private Operation part(int flags) throws IOException {
    Site site = bytes.oneOf(sites);
    Membership on = knownMembership();
    Communicator.Turn turn = new Communicator.Turn(bytes.number(), bytes.number());
    long root = bytes.number();
    Collective.Part.Arguments arguments =
        new Collective.Part.Arguments(
            root == NOBODY
                ? Collective.NONE
                : root == WILDCARD ? on.member : peer(on, root - FIRST_NUMBER),
            bytes.oneOf(OPERATIONS),
            blocks(on),
            blocks(on));
    return (flags & CANCELLED_OR_FAILED) != 0
        ? new Operation(rank, site)
        : new Collective.Part(
            rank, site, replay.collective(on.communicator, turn), on.member, arguments);
  }

  private List<Block> blocks(Membership on) throws IOException {
    List<Block> blocks = new ArrayList<>(1);
    for (long left = bytes.number(); left > 0; left--) {
      long peer = bytes.number();
      Data data = data();
      if (peer != NOBODY) {
        blocks.add(
            new Block(peer == WILDCARD ? Collective.NONE : peer(on, peer - FIRST_NUMBER), data));
      }
    }
    blocks.sort(Comparator.comparingInt(Block::peer));
    return blocks;
  }

  private List<Operation> listed(boolean closes) throws IOException {
    List<Operation> listed = new ArrayList<>(2);
    for (long back = bytes.number(); back != 0; back = bytes.number()) {
      Operation one = closes ? open.remove(operationCount - back) : open.get(operationCount - back);
      if (one != null) {
        listed.add(one);
      }
    }
    return listed;
  }

  private @Nullable Wait waiting(int flags) throws IOException {
    int site = bytes.below(sites.size());
    Wait.Kind kind = bytes.oneOf(WAITS);
    boolean hasReturned = (flags & RETURNED) != 0;
    List<Operation> listed = listed(kind != Wait.Kind.CHOICE);
    if (!listed.isEmpty()) {
      freedSinceAWait.clear();
    }
    if (kind == Wait.Kind.CHOICE) {
      Operation.Choice choice = null;
      for (Operation one : listed) {
        choice = one.choice != null ? one.choice : choice;
      }
      choice = choice != null ? choice : new Operation.Choice();
      for (Operation one : listed) {
        one.choice = choice;
        choice.hasACompleteOne |= one.isComplete;
      }
    }
    if (kind == Wait.Kind.CHOICE && hasReturned) {
      return null;
    }
    Wait call = new Wait(rank, sites.get(site), kind, listed, hasReturned);
    call.moment = moment;
    call.manner = pollsBySite.get(site);
    return call;
  }

  private void free() throws IOException {
    for (Operation freed : listed(true)) {
      if (freed instanceof Message message && !message.isSend() && !message.isCancelling) {
        freedSinceAWait.add(freed);
      }
    }
  }

  private void misuse(int flags) throws IOException {
    Misuse misuse = bytes.oneOf(List.of(Misuse.values()));
    Site site = bytes.oneOf(sites);
    Site other = bytes.oneOf(sites);
    if ((flags & RETURNED) == 0) {
      replay.listener.misused(rank.number, misuse, site, other);
    }
  }

  /** An abort goes on to exit, and a handler of the exit may still finalize. */
  private void end() throws IOException {
    Ending told = bytes.oneOf(List.of(Ending.values()));
    lastSite = bytes.oneOf(sites);
    hasFailed |= told == Ending.CUT_SHORT;
    ending = hasFailed && told == Ending.EXITED ? Ending.CUT_SHORT : told;
  }

  @Override
  public void close() throws IOException {
    bytes.close();
  }
}
