package dev.ranksum.instrument.team;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A member of a team or a task, as far as the model has played it, with its ties to other tasks.
 */
final class Strand {
  /** The unfinished tasks of a {@code taskgroup}, with all that they create. */
  static final class TaskGroup {
    final Strand owner;
    final @Nullable TaskGroup outer;
    int unfinished;

    TaskGroup(Strand owner) {
      this.owner = owner;
      outer = owner.group;
    }
  }

  private record Dependence(long address, boolean writes) {}

  /** The unfinished children that the next one to use an address must wait for. */
  private static final class Users {
    @Nullable Strand writer;
    final Set<Strand> readers = new LinkedHashSet<>();
  }

  final ModelTeam team;

  /** Null for a member. */
  final @Nullable Strand parent;

  final int depth;

  /** A member's own thread, or the one that a task last ran on. */
  int thread;

  /** How many locks and turns it has. */
  int holds;

  /** The event whose work it is doing. */
  int at;

  /** Within a chunk: the loop's event. */
  int loop;

  /** What it does once it has a thread again. */
  Runnable then = () -> {};

  /** Set while it has given up its thread to wait for tasks. */
  @Nullable BooleanSupplier until;

  @Nullable TaskGroup group;
  int unfinishedChildren;
  boolean hasEnded;

  private int unfinishedPredecessors;
  private final List<Strand> successors = new ArrayList<>();
  private List<Dependence> own = List.of();
  private List<Dependence> ofTheNextChild = new ArrayList<>();
  private final Map<Long, Users> usersOfAddresses = new HashMap<>();

  Strand(ModelTeam team, int thread, int first) {
    this.team = team;
    this.thread = thread;
    parent = null;
    depth = 0;
    at = first;
  }

  /** A task, which takes the dependences that its parent has announced. */
  Strand(Strand parent, int first) {
    this.parent = parent;
    team = parent.team;
    depth = parent.depth + 1;
    at = first;
    group = parent.group;
    if (group != null) {
      group.unfinished++;
    }
    parent.unfinishedChildren++;
    if (!parent.ofTheNextChild.isEmpty()) {
      own = parent.ofTheNextChild;
      parent.ofTheNextChild = new ArrayList<>();
      own.forEach(
          one ->
              use(
                  parent.usersOfAddresses.computeIfAbsent(one.address, unused -> new Users()),
                  one));
    }
  }

  void announce(long address, boolean writes) {
    ofTheNextChild.add(new Dependence(address, writes));
  }

  boolean isReady() {
    return unfinishedPredecessors == 0;
  }

  private void use(Users users, Dependence dependence) {
    follow(users.writer);
    if (dependence.writes) {
      users.readers.forEach(this::follow);
      users.readers.clear();
      users.writer = this;
    } else {
      users.readers.add(this);
    }
  }

  private void follow(@Nullable Strand other) {
    if (other != null && other != this) {
      other.successors.add(this);
      unfinishedPredecessors++;
    }
  }

  /** Ends a task, and returns those that have become ready. */
  List<Strand> end(Strand creator) {
    hasEnded = true;
    creator.unfinishedChildren--;
    if (group != null) {
      group.unfinished--;
    }
    for (Dependence one : own) {
      creator.usersOfAddresses.computeIfPresent(
          one.address,
          (address, users) -> {
            users.readers.remove(this);
            users.writer = users.writer == this ? null : users.writer;
            return users.writer == null && users.readers.isEmpty() ? null : users;
          });
    }
    List<Strand> ready = new ArrayList<>();
    for (Strand successor : successors) {
      if (--successor.unfinishedPredecessors == 0) {
        ready.add(successor);
      }
    }
    successors.clear();
    return ready;
  }
}
