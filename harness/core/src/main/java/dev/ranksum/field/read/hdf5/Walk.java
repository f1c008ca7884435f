package dev.ranksum.field.read.hdf5;

import static io.jhdf.Constants.UNDEFINED_ADDRESS;

import dev.ranksum.field.array.Variable;
import dev.ranksum.field.read.binary.Unreadable;
import dev.ranksum.text.Words;
import io.jhdf.Superblock;
import io.jhdf.SymbolTableEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lists a file under every path, but for those that go in circles. */
final class Walk {
  /** HDF5's own limit on the soft links that one look-up follows. */
  private static final int MOST_HOPS = 16;

  /** A few groups that each link twice to the next have more paths than can be listed. */
  private static final int MOST_REPEATS = 100_000;

  final List<Item> items = new ArrayList<>();
  final List<Variable> deadEnds = new ArrayList<>();
  private final Backing backing;
  private final long root;
  private final Map<Long, Map<String, GroupMembers.Link>> groups = new HashMap<>();
  private final Set<Long> seen = new HashSet<>();
  private final Set<Long> ancestors = new HashSet<>();
  private int repeats;
  private int hopsLeft;

  Walk(Backing backing) {
    this.backing = backing;
    root =
        backing.superblock() instanceof Superblock.SuperblockV0V1 old
            ? new SymbolTableEntry(backing, old.getRootGroupSymbolTableAddress() - backing.base())
                .getObjectHeaderAddress()
            : ((Superblock.SuperblockV2V3) backing.superblock()).getRootGroupObjectHeaderAddress();
    visitGroup(new Item(backing, root, ""));
  }

  private void visitGroup(Item group) {
    long address = group.getAddress();
    repeats += seen.add(address) ? 0 : members(address).size();
    if (repeats > MOST_REPEATS) {
      throw new Refusal(
          "its groups are linked to each other too often to be listed. Copy what is to be compared into another file with h5copy.");
    }
    items.add(group);
    ancestors.add(address);
    members(address)
        .forEach(
            (name, link) -> {
              hopsLeft = MOST_HOPS;
              visit(
                  group.getName().isEmpty() ? name : group.getName() + "/" + name,
                  resolve(address, link));
            });
    ancestors.remove(address);
  }

  private void visit(String path, GroupMembers.Link link) {
    if (link.address() == UNDEFINED_ADDRESS) {
      String end = link.external() ? ". Compare that file itself." : ", which leads nowhere.";
      deadEnds.add(
          new Unreadable(
              backing.file(), path, "it is a link to " + Words.quoted(link.target()) + end));
      return;
    }
    Item item = new Item(backing, link.address(), path);
    try {
      if (!Refusal.guard(item::isGroup)) {
        items.add(item);
        return;
      }
    } catch (Refusal e) {
      // Damage fails the file: it may hide a group, whose variables a pattern would have chosen.
      if (!e.isOfFeature()) {
        throw new Refusal("cannot read " + Words.quoted(path) + ": " + e.reason());
      }
      deadEnds.add(new Unreadable(backing.file(), path, e.reason()));
      return;
    }
    if (!ancestors.contains(link.address())) {
      visitGroup(item);
    }
  }

  private GroupMembers.Link resolve(long group, GroupMembers.Link link) {
    if (link.address() != UNDEFINED_ADDRESS || link.external() || hopsLeft-- <= 0) {
      return link;
    }
    GroupMembers.Link at =
        new GroupMembers.Link("", link.target().startsWith("/") ? root : group, "", false);
    for (String name : link.target().split("/", -1)) {
      if (at.address() != UNDEFINED_ADDRESS && !name.isEmpty() && !name.equals(".")) {
        GroupMembers.Link next =
            new Item(backing, at.address(), name).isGroup()
                ? members(at.address()).get(name)
                : null;
        at = next == null ? link : resolve(at.address(), next);
      }
    }
    return at;
  }

  private Map<String, GroupMembers.Link> members(long group) {
    return groups.computeIfAbsent(group, new GroupMembers(backing)::of);
  }
}
