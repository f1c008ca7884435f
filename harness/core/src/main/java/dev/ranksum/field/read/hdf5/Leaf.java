package dev.ranksum.field.read.hdf5;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.field.read.binary.BoxAxis;
import dev.ranksum.field.read.binary.Numeric;
import dev.ranksum.model.field.CellType;
import io.jhdf.exceptions.HdfException;
import io.jhdf.object.datatype.ArrayDataType;
import io.jhdf.object.datatype.BitField;
import io.jhdf.object.datatype.CompoundDataType;
import io.jhdf.object.datatype.DataType;
import io.jhdf.object.datatype.EnumDataType;
import io.jhdf.object.datatype.FixedPoint;
import io.jhdf.object.datatype.FloatingPoint;
import io.jhdf.object.datatype.OrderedDataType;
import io.jhdf.object.datatype.StringData;
import io.jhdf.object.datatype.VariableLength;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One number or text within each element of a type, or an array of them.
 *
 * @param suffix what it adds to the dataset's name, such as {@code .velocity.x}
 * @param offset its place in the element
 * @param repeats the axes of the array types around it, the slowest first
 */
record Leaf(String suffix, int offset, List<BoxAxis> repeats, DataType type) {
  /** The bits of each float, those of its fraction, and its exponent's bias. */
  private static final Set<List<Integer>> IEEE =
      Set.of(List.of(16, 10, 15), List.of(32, 23, 127), List.of(64, 52, 1023));

  static List<Leaf> allOf(DataType type) {
    return new Leaf("", 0, List.of(), type).split().toList();
  }

  private Stream<Leaf> split() {
    if (type instanceof CompoundDataType compound && !compound.getMembers().isEmpty()) {
      return compound.getMembers().stream()
          .flatMap(
              member -> {
                Leaf leaf =
                    new Leaf(
                            suffix + "." + member.getName(),
                            offset + member.getOffset(),
                            repeats,
                            member.getDataType())
                        .repeated(
                            requireNonNullElse(member.getDimensionSize(), new int[0]),
                            type.getSize() - member.getOffset());
                return leaf.split();
              });
    }
    if (type instanceof ArrayDataType array) {
      int[] sizes = array.getArrayTypeDimensions();
      // Of this version's axes jHDF gets only the first right. The others are taken as one.
      if (array.getVersion() == 2 && sizes.length > 1) {
        sizes = new int[] {sizes[0], type.getSize() / array.getBaseType().getSize() / sizes[0]};
      }
      return new Leaf(suffix, offset, repeats, array.getBaseType())
          .repeated(sizes, type.getSize())
          .split();
    }
    return type instanceof EnumDataType names
        ? new Leaf(suffix, offset, repeats, names.getBaseType())
            .repeated(new int[0], type.getSize())
            .split()
        : Stream.of(this);
  }

  private Leaf repeated(int[] sizes, int room) {
    List<BoxAxis> all = new ArrayList<>(repeats);
    int bytes = type.getSize();
    for (int axis = sizes.length - 1; axis >= 0; axis--) {
      all.add(repeats.size(), new BoxAxis(sizes[axis], bytes, 0));
      bytes = Math.multiplyExact(bytes, sizes[axis]);
    }
    if (bytes <= 0 || bytes > room) {
      throw new HdfException("a part of its type does not fit the whole");
    }
    return new Leaf(suffix, offset, all, type);
  }

  boolean isText() {
    return type instanceof StringData
        || (type instanceof VariableLength list && list.isVariableLengthString());
  }

  /** Empty unless it is an integer that uses all its bits, or a float of IEEE 754. */
  Optional<Numeric> number() {
    int bits = Byte.SIZE * type.getSize();
    String name = kindOf(bits) + bits;
    return Stream.of(CellType.values())
        .filter(cell -> cell.name().equals(name))
        .findFirst()
        .map(cell -> new Numeric(cell, ((OrderedDataType) type).getByteOrder()));
  }

  private String kindOf(int bits) {
    if (type instanceof FixedPoint integer && integer.getBitPrecision() == bits) {
      return integer.isSigned() ? "INT" : "UINT";
    }
    if (type instanceof FloatingPoint real
        && IEEE.contains(List.of(bits, (int) real.getMantissaSize(), real.getExponentBias()))) {
      return "FLOAT";
    }
    return type instanceof BitField field && field.getBitPrecision() == bits ? "UINT" : "";
  }
}
