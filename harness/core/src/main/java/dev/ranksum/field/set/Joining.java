package dev.ranksum.field.set;

import dev.ranksum.field.array.Joined;
import dev.ranksum.field.array.Member;
import dev.ranksum.field.array.Variable;
import dev.ranksum.field.compare.Summariser;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Dimension;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Makes one set of variables of the files that each hold a part. */
final class Joining {
  private Joining() {}

  /**
   * Joins each variable that has the axis. Of one that lacks it, each file has a copy. Equal copies
   * are one variable. Copies that differ are each named after their file, and the baseline then
   * misses the variable.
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
      } else if (first instanceof Attribute
          ? countsOnce(named.getValue().values())
          : areEqual(named.getValue().values())) {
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

  /** A text often names its file or the time, and what cannot be read is told when it is read. */
  private static boolean countsOnce(Collection<Variable> attributes) throws IOException {
    try {
      return attributes.iterator().next().type() == CellType.TEXT || areEqual(attributes);
    } catch (CaseFailure unreadable) {
      return true;
    }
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
}
