package dev.ranksum.instrument.path;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.instrument.events.Collective;
import dev.ranksum.instrument.events.Collective.Block;
import dev.ranksum.instrument.events.Collective.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One rank's part in a collective. It waits for the members whose data it needs, and no others. */
final class Gathering {
  /** Whose data a member needs. */
  enum Pattern {
    ALL,
    FROM_THE_ROOT,
    TO_THE_ROOT,
    THOSE_BEFORE,
    NEIGHBOURS
  }

  /** With {@code hasBlocks} if a count is that of each peer's block, and not of all the data. */
  record Shape(Pattern pattern, boolean hasBlocks, boolean takesOneBlock) {
    static Shape of(String function) {
      String name = function.toLowerCase(Locale.ROOT);
      boolean isRooted = !name.contains("all") && !name.contains("reduce_scatter");
      Pattern pattern = Pattern.ALL;
      if (name.contains("neighbor")) {
        pattern = Pattern.NEIGHBOURS;
      } else if (name.contains("scan")) {
        pattern = Pattern.THOSE_BEFORE;
      } else if (isRooted && name.matches(".*(bcast|scatter).*")) {
        pattern = Pattern.FROM_THE_ROOT;
      } else if (isRooted && name.matches(".*(reduce|gather).*")) {
        pattern = Pattern.TO_THE_ROOT;
      }
      return new Shape(
          pattern, name.matches(".*(gather|scatter|alltoall).*"), name.contains("scatter"));
    }
  }

  private final Stamp entered;
  private final Pattern pattern;
  private final Part.Arguments arguments;
  final long transfer;

  /** Once all members have entered. */
  private @Nullable Latest latest;

  /** The last of some members to enter, on the network of the model and on an ideal one. */
  private record Latest(Stamp real, Stamp ideal) {
    Latest or(Stamp other) {
      return other.time() <= real.time() && other.ideal() <= ideal.ideal()
          ? this
          : new Latest(
              other.time() > real.time() ? other : real,
              other.ideal() > ideal.ideal() ? other : ideal);
    }
  }

  Gathering(Part part, Stamp entered, Shape shape, Part.Arguments arguments) {
    this.entered = entered;
    this.arguments = arguments;
    pattern = shape.pattern;
    int peers = part.whole().communicator().peerCountOf(part.member());
    boolean isRoot = arguments.root() == part.member();
    boolean hasAllBlocks = shape.hasBlocks && (isRoot || pattern == Pattern.ALL);
    boolean sendsOneBlock = pattern == Pattern.TO_THE_ROOT;
    long bytes =
        Math.max(
            bytesOf(arguments.sent(), hasAllBlocks && !sendsOneBlock ? peers : 1),
            bytesOf(arguments.received(), hasAllBlocks && !shape.takesOneBlock ? peers : 1));
    boolean onlySends = isRoot ? pattern == Pattern.FROM_THE_ROOT : pattern == Pattern.TO_THE_ROOT;
    int members = part.whole().communicator().size();
    transfer =
        onlySends && members > 1
            ? Network.onTheLink(bytes)
            : Network.collective(
                pattern == Pattern.NEIGHBOURS ? Math.min(2, members) : members, bytes);
  }

  private static long bytesOf(List<Block> blocks, int peers) {
    long bytes = 0;
    for (Block block : blocks) {
      bytes += block.data().bytes() * (block.peer() == Collective.NONE ? peers : 1);
    }
    return bytes;
  }

  private static @Nullable Gathering of(Collective whole, int member) {
    Part part = whole.partOf(member).orElse(null);
    return part == null ? null : (Gathering) part.note();
  }

  /** Finds whom each of the members that have entered waits for. */
  static void settle(Collective whole) {
    List<Gathering> all = new ArrayList<>(whole.communicator().size());
    for (Part part : whole.parts()) {
      if (part.note() instanceof Gathering one) {
        all.add(one);
      }
    }
    Latest soFar = null;
    for (Gathering one : all) {
      soFar = soFar == null ? one.alone() : soFar.or(one.entered);
      one.latest = soFar;
    }
    for (Gathering one : all) {
      int root = one.arguments.root();
      boolean isRoot = root != Collective.NONE && one.equals(of(whole, root));
      switch (one.pattern) {
        case ALL -> one.latest = soFar;
        case TO_THE_ROOT -> one.latest = isRoot ? soFar : one.alone();
        case FROM_THE_ROOT ->
            one.latest = one.after(whole, root == Collective.NONE ? List.of() : List.of(root));
        case NEIGHBOURS ->
            one.latest =
                one.after(whole, one.arguments.received().stream().map(Block::peer).toList());
        case THOSE_BEFORE -> {}
      }
    }
  }

  private Latest alone() {
    return new Latest(entered, entered);
  }

  private Latest after(Collective whole, List<Integer> members) {
    Latest last = alone();
    for (int member : members) {
      last = last.or(requireNonNullElse(of(whole, member), this).entered);
    }
    return last;
  }

  /** The run may have left a collective that some member had yet to enter. */
  void await(Collective whole, Arrival arrival) {
    if (latest == null) {
      settle(whole);
    }
    Latest last = latest == null ? alone() : latest;
    arrival.needs(last.real, transfer);
    arrival.needs(last.ideal, transfer);
  }
}
