package dev.ranksum.field.read.hdf5;

import static java.nio.ByteOrder.BIG_ENDIAN;

import dev.ranksum.field.array.Cells;
import dev.ranksum.field.array.FieldFile;
import dev.ranksum.field.array.Variable;
import dev.ranksum.field.read.binary.BoxReader;
import dev.ranksum.field.read.binary.Listing;
import dev.ranksum.field.read.binary.Mark;
import dev.ranksum.field.read.binary.Numeric;
import dev.ranksum.field.read.binary.Unpacked;
import dev.ranksum.field.read.binary.Unreadable;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Dimension;
import dev.ranksum.text.Words;
import io.jhdf.api.NodeType;
import io.jhdf.object.datatype.DataType;
import io.jhdf.object.datatype.StringData;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;

/**
 * Turns the datasets of a file into variables. One that cannot be read is listed with the reason.
 */
final class Contents {
  private static final int LARGEST_ELEMENT = 1 << 24;

  private final Backing backing;
  private final Axes axes = new Axes();

  private Contents(Backing backing) {
    this.backing = backing;
  }

  static FieldFile of(Backing backing) {
    return new Contents(backing).list(new Walk(backing));
  }

  private FieldFile list(Walk walk) {
    List<Variable> variables = new ArrayList<>();
    List<Variable> attributes = new ArrayList<>();
    List<Item> noted = new ArrayList<>();
    for (Item item : walk.items) {
      try {
        noted.add(Refusal.guard(() -> axes.note(new Attributes(backing, item))));
      } catch (Refusal e) {
        // A dataset's attributes may change what its values mean. A group's do not.
        boolean dataset = item.getType() == NodeType.DATASET;
        (dataset ? variables : attributes)
            .add(new Unreadable(backing.file(), item.getName() + (dataset ? "" : "@"), e.reason()));
      }
    }
    axes.settle();
    noted.removeIf(axes::isBareDimension);
    for (Item item : noted) {
      String name = axes.name(item);
      if (item.getType() == NodeType.DATASET) {
        variables.addAll(orUnreadable(name, () -> variablesOf(item, name)));
      }
      attributes.addAll(orUnreadable(name + "@", () -> new Attributes(backing, item).listed(name)));
    }
    variables.addAll(walk.deadEnds);
    return new Listing(backing.file(), variables, attributes);
  }

  private List<Variable> orUnreadable(String name, Callable<List<Variable>> list) {
    try {
      return Refusal.guard(list);
    } catch (Refusal e) {
      return List.of(new Unreadable(backing.file(), name, e.reason()));
    }
  }

  private List<Variable> variablesOf(Item dataset, String name)
      throws IOException, ReflectiveOperationException {
    DataType type = dataset.dataType();
    if (type.getSize() < 1 || type.getSize() > LARGEST_ELEMENT) {
      throw new Refusal(
          "one element of it has "
              + Words.count(type.getSize(), "byte")
              + ". Write it as an array of smaller ones.");
    }
    List<Dimension> dimensions = axes.of(dataset);
    LeafVariable.Owner owner =
        new LeafVariable.Owner(
            backing,
            name,
            dimensions,
            dataset.space(),
            Storage.of(backing, dataset, type.getSize()));
    // NetCDF's characters are texts of one byte, which need no axis for it.
    if (axes.isNetcdf() && type instanceof StringData && type.getSize() == 1) {
      return List.of(
          new LeafVariable(
              owner, Leaf.allOf(type).get(0), Optional.of(new Numeric(CellType.TEXT, BIG_ENDIAN))));
    }
    Attributes attributes = new Attributes(backing, dataset);
    List<Variable> leaves = new ArrayList<>();
    for (Leaf leaf : Leaf.allOf(type)) {
      Variable stored = LeafVariable.of(owner, leaf);
      boolean member = !leaf.suffix().isEmpty();
      leaves.add(
          axes.isNetcdf() && !member
              ? Unpacked.ofNetcdf(stored, attributes)
              : Unpacked.of(
                  stored,
                  member ? unused -> Optional.empty() : attributes,
                  marks(leaf, dataset.fill(type.getSize()))));
    }
    return leaves;
  }

  /** Zero is HDF5's default fill, and too common a value to stand for none. */
  private static List<Mark> marks(Leaf leaf, byte[] fill) throws IOException {
    Cells one = new Cells(1);
    if (leaf.repeats().isEmpty() && leaf.number().isPresent()) {
      new BoxReader(List.of(), leaf.number().get(), one).read(fill, leaf.offset(), 0);
    }
    return one.values()[0] == 0 ? List.of() : List.of(new Mark(one.values()[0], one.rests()[0]));
  }
}
