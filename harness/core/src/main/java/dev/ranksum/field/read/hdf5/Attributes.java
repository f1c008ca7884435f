package dev.ranksum.field.read.hdf5;

import static io.jhdf.Constants.UNDEFINED_ADDRESS;

import dev.ranksum.field.array.Variable;
import dev.ranksum.field.read.binary.Mark;
import dev.ranksum.field.read.binary.Unpacked;
import dev.ranksum.field.read.binary.Unreadable;
import dev.ranksum.field.read.binary.Whole;
import dev.ranksum.model.field.Dimension;
import io.jhdf.api.Attribute;
import io.jhdf.object.datatype.DataType;
import io.jhdf.object.message.DataSpace;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The attributes of one group or dataset. */
record Attributes(Backing backing, Item owner) implements Unpacked.Lookup {
  /** What NetCDF-4 and dimension scales keep for themselves. They differ from run to run. */
  private static final Set<String> INTERNAL =
      Set.of(
          "DIMENSION_LIST",
          "DIMENSION_LABELS",
          "REFERENCE_LIST",
          "_NCProperties",
          "_Netcdf4Coordinates",
          "_Netcdf4Dimid",
          "_nc3_strict");

  private static final Set<String> OF_SCALES = Set.of("CLASS", "NAME");

  /** Whether only NetCDF's library would have written them. */
  boolean showNetcdf() {
    return Stream.of("_NCProperties", "_nc3_strict", "_Netcdf4Dimid")
        .anyMatch(owner.getAttributes()::containsKey);
  }

  boolean showScale() throws IOException {
    return texts("CLASS").contains("DIMENSION_SCALE");
  }

  /** Those that a user wrote. */
  List<Variable> listed(String ownerName) throws IOException {
    boolean scale = showScale();
    return owner.getAttributes().keySet().stream()
        .sorted()
        .filter(name -> !INTERNAL.contains(name) && !(scale && OF_SCALES.contains(name)))
        .flatMap(name -> variables(ownerName + "@" + name, owner.getAttribute(name)).stream())
        .toList();
  }

  /** Only one that is a plain array of numbers or texts. */
  @Override
  public Optional<Variable> find(String name) {
    Attribute attribute = owner.getAttribute(name);
    List<Variable> leaves = attribute == null ? List.of() : variables(name, attribute);
    if (leaves.size() == 1 && leaves.get(0) instanceof Unreadable unreadable) {
      throw new Refusal("as for its attribute " + name + ", " + unreadable.reason());
    }
    return leaves.size() == 1 ? Optional.of(leaves.get(0)) : Optional.empty();
  }

  List<String> texts(String name) throws IOException {
    Optional<Variable> attribute = find(name);
    return attribute.isEmpty() ? List.of() : Whole.texts(attribute.get());
  }

  List<Double> numbers(String name) throws IOException {
    Optional<Variable> attribute = find(name);
    return attribute.isEmpty()
        ? List.of()
        : Mark.allOf(attribute.get()).stream().map(Mark::value).toList();
  }

  /** The address of each axis's first scale, or an undefined one. */
  List<Long> scales() {
    Attribute list = owner.getAttribute("DIMENSION_LIST");
    return list != null && list.getData() instanceof Object[] axes
        ? Stream.of(axes)
            .map(axis -> axis instanceof long[] all && all.length > 0 ? all[0] : UNDEFINED_ADDRESS)
            .toList()
        : List.of();
  }

  private List<Variable> variables(String name, Attribute attribute) {
    DataSpace space = attribute.getDataSpace();
    DataType type = attribute.getDataType();
    List<Dimension> axes =
        Arrays.stream(Item.sizes(space)).mapToObj(size -> new Dimension("", size)).toList();
    try {
      return Refusal.guard(
          () -> {
            ByteBuffer data = attribute.isEmpty() ? ByteBuffer.allocate(0) : attribute.getBuffer();
            LeafVariable.Owner values =
                new LeafVariable.Owner(
                    backing, name, axes, space, Storage.inMemory(data, space, type.getSize()));
            return Leaf.allOf(type).stream().map(leaf -> LeafVariable.of(values, leaf)).toList();
          });
    } catch (Refusal e) {
      return List.of(new Unreadable(backing.file(), name, e.reason()));
    }
  }
}
