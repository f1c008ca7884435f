package dev.ranksum.field.set;

import dev.ranksum.field.array.Box;
import dev.ranksum.field.array.Cells;
import dev.ranksum.field.array.Member;
import dev.ranksum.field.array.Variable;
import dev.ranksum.field.compare.Summariser;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Dimension;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** The parts of a variable from several files, end to end along one axis. */
final class Joined implements Variable {
  private final List<Variable> parts;
  private final int axis;
  private final long[] starts;

  private Joined(List<Variable> parts, int axis) {
    this.parts = parts;
    this.axis = axis;
    starts = new long[parts.size() + 1];
    for (int i = 0; i < parts.size(); i++) {
      starts[i + 1] = starts[i] + parts.get(i).dimensions().get(axis).size();
    }
  }

  /**
   * Joins each variable that has the axis. Of one that lacks it, each file has a copy. If the
   * copies differ, all are named after their files, so that the variable vanishes on the day that
   * one goes wrong.
   *
   * @param axis a name, or a number from 0
   */
  static Map<String, Variable> all(Map<Member, Map<String, Variable>> files, String axis)
      throws IOException {
    Map<String, Map<Member, Variable>> byName = new LinkedHashMap<>();
    files.forEach(
        (file, variables) ->
            variables.forEach(
                (name, variable) ->
                    byName
                        .computeIfAbsent(name, unused -> new LinkedHashMap<>())
                        .put(file, variable)));
    Map<String, Variable> all = new LinkedHashMap<>();
    for (Map.Entry<String, Map<Member, Variable>> named : byName.entrySet()) {
      Variable first = named.getValue().values().iterator().next();
      int index = first instanceof Attribute ? -1 : indexOf(axis, first.dimensions());
      if (index >= 0) {
        all.put(named.getKey(), join(named.getKey(), named.getValue(), index));
      } else if (first instanceof Attribute || areEqual(named.getValue().values())) {
        all.put(named.getKey(), first);
      } else {
        named
            .getValue()
            .forEach((file, copy) -> all.put(named.getKey() + " in " + file.name(), copy));
      }
    }
    if (all.values().stream().noneMatch(Joined.class::isInstance)) {
      throw files
          .keySet()
          .iterator()
          .next()
          .error(
              "no variable has the axis "
                  + Words.quoted(axis)
                  + " to join along. Give an axis's name, or its number from 0.");
    }
    return all;
  }

  private static boolean areEqual(Collection<Variable> copies) throws IOException {
    Set<String> digests = new HashSet<>();
    for (Variable copy : copies) {
      digests.add(Summariser.digestOf(copy));
    }
    return digests.size() == 1;
  }

  private static int indexOf(String axis, List<Dimension> dimensions) {
    return IntStream.range(0, dimensions.size())
        .filter(i -> dimensions.get(i).name().equals(axis) || Integer.toString(i).equals(axis))
        .findFirst()
        .orElse(-1);
  }

  private static Joined join(String name, Map<Member, Variable> parts, int axis) {
    Variable first = parts.values().iterator().next();
    parts.forEach(
        (file, part) -> {
          if (part.positions().isPresent()
              || part.type() != first.type()
              || !across(part, axis).equals(across(first, axis))) {
            throw file.error(
                name
                    + " is "
                    + part.type()
                    + " "
                    + part.dimensions()
                    + " here and "
                    + first.type()
                    + " "
                    + first.dimensions()
                    + " in the first file, which cannot be joined; nor can meshes. Remove \"join\" to compare file by file.");
          }
        });
    return new Joined(List.copyOf(parts.values()), axis);
  }

  private static List<Long> across(Variable part, int axis) {
    return IntStream.range(0, part.dimensions().size())
        .mapToObj(i -> i == axis ? -1L : part.dimensions().get(i).size())
        .toList();
  }

  @Override
  public String name() {
    return parts.get(0).name();
  }

  @Override
  public List<Dimension> dimensions() {
    List<Dimension> dimensions = new ArrayList<>(parts.get(0).dimensions());
    Dimension along = dimensions.get(axis);
    dimensions.set(axis, new Dimension(along.name(), starts[parts.size()], along.steps()));
    return dimensions;
  }

  @Override
  public CellType type() {
    return parts.get(0).type();
  }

  @Override
  public List<Integer> chunk() {
    return parts.get(0).chunk();
  }

  @Override
  public void read(Box box, Cells cells) throws IOException {
    int inner =
        IntStream.range(axis + 1, box.axes()).map(box::count).reduce(1, Math::multiplyExact);
    for (int i = 0; i < parts.size(); i++) {
      long from = Math.max(box.start(axis), starts[i]);
      long to = Math.min(box.start(axis) + box.count(axis), starts[i + 1]);
      if (from < to) {
        Box own = box.with(axis, from - starts[i], (int) (to - from));
        Cells read = new Cells(own.cells());
        parts.get(i).read(own, read);
        int run = own.count(axis) * inner;
        for (int outer = 0; outer * run < own.cells(); outer++) {
          int at = (outer * box.count(axis) + (int) (from - box.start(axis))) * inner;
          System.arraycopy(read.values(), outer * run, cells.values(), at, run);
          if (type().isWide()) {
            System.arraycopy(read.rests(), outer * run, cells.rests(), at, run);
          }
        }
      }
    }
  }
}
