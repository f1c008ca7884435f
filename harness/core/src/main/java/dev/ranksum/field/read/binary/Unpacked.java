package dev.ranksum.field.read.binary;

import dev.ranksum.field.array.Box;
import dev.ranksum.field.array.Cells;
import dev.ranksum.field.array.Variable;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Dimension;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A variable as its attributes say it is meant: with fill values marked, and numbers unpacked. */
public final class Unpacked implements Variable {
  private final Variable stored;
  private final List<Mark> marks;
  private final boolean unsigned;
  private final double scale;
  private final double offset;
  private final boolean packed;
  private final CellType type;

  /** Finds an attribute of the variable. */
  public interface Lookup {
    Optional<Variable> find(String name) throws IOException;
  }

  /** For a NetCDF file, where the default fill counts unless the variable names another. */
  public static Variable ofNetcdf(Variable stored, Lookup attributes) throws IOException {
    // Any value of a byte may be data. So may the signed default, amid an unsigned range.
    boolean hasDefault =
        stored.type().bytes() > 1
            && attributes.find("_FillValue").isEmpty()
            && !isUnsigned(stored, attributes);
    return of(
        stored, attributes, hasDefault ? List.of(Mark.netcdfDefault(stored.type())) : List.of());
  }

  /** With some marks beside those that the attributes name. */
  public static Variable of(Variable stored, Lookup attributes, List<Mark> more)
      throws IOException {
    return stored.type() == CellType.TEXT ? stored : new Unpacked(stored, attributes, more);
  }

  private Unpacked(Variable stored, Lookup attributes, List<Mark> more) throws IOException {
    this.stored = stored;
    unsigned = isUnsigned(stored, attributes);
    List<Mark> all = new ArrayList<>(more);
    all.addAll(numbers(attributes, "_FillValue"));
    all.addAll(numbers(attributes, "missing_value"));
    marks = all.stream().map(mark -> mark.as(stored.type())).distinct().toList();
    scale =
        numbers(attributes, "scale_factor").stream().mapToDouble(Mark::value).findFirst().orElse(1);
    offset =
        numbers(attributes, "add_offset").stream().mapToDouble(Mark::value).findFirst().orElse(0);
    packed = scale != 1 || offset != 0;
    if (packed) {
      type = unpacksToFloat(stored, attributes) ? CellType.FLOAT32 : CellType.FLOAT64;
    } else {
      type = unsigned ? withoutSign(stored.type()) : stored.type();
    }
  }

  private static List<Mark> numbers(Lookup attributes, String name) throws IOException {
    Optional<Variable> attribute = attributes.find(name);
    return attribute.isEmpty() ? List.of() : Mark.allOf(attribute.get());
  }

  private static boolean isUnsigned(Variable stored, Lookup attributes) throws IOException {
    Optional<Variable> flag = attributes.find("_Unsigned");
    return flag.isPresent()
        && withoutSign(stored.type()) != stored.type()
        && Whole.texts(flag.get()).stream().anyMatch("true"::equalsIgnoreCase);
  }

  /** The attributes' type is that of the result, unless a float would lose stored digits. */
  private static boolean unpacksToFloat(Variable stored, Lookup attributes) throws IOException {
    return (stored.type().bytes() <= 2 || stored.type() == CellType.FLOAT32)
        && Stream.of(attributes.find("scale_factor"), attributes.find("add_offset"))
            .flatMap(Optional::stream)
            .allMatch(attribute -> attribute.type() == CellType.FLOAT32);
  }

  private static CellType withoutSign(CellType type) {
    return switch (type) {
      case INT8 -> CellType.UINT8;
      case INT16 -> CellType.UINT16;
      case INT32 -> CellType.UINT32;
      case INT64 -> CellType.UINT64;
      default -> type;
    };
  }

  @Override
  public String name() {
    return stored.name();
  }

  @Override
  public List<Dimension> dimensions() {
    return stored.dimensions();
  }

  @Override
  public CellType type() {
    return type;
  }

  @Override
  public List<Integer> chunk() {
    return stored.chunk();
  }

  @Override
  public void read(Box box, Cells cells) throws IOException {
    stored.read(box, cells);
    int count = box.cells();
    mark(cells, count);
    if (unsigned) {
      dropSign(cells, count);
      // A mark may be stated with its sign or without.
      mark(cells, count);
    }
    if (packed) {
      unpack(cells.values(), count);
    }
  }

  private void mark(Cells cells, int count) {
    for (Mark mark : marks) {
      mark.replace(cells, count, stored.type().isWide());
    }
  }

  private void dropSign(Cells cells, int count) {
    double[] values = cells.values();
    double range = Math.scalb(1.0, Byte.SIZE * stored.type().bytes());
    for (int i = 0; i < count; i++) {
      if (values[i] < 0 && stored.type().isWide()) {
        cells.setWide(i, (long) values[i] + cells.rests()[i], false);
      } else if (values[i] < 0) {
        values[i] += range;
      }
    }
  }

  private void unpack(double[] values, int count) {
    boolean single = type == CellType.FLOAT32;
    for (int i = 0; i < count; i++) {
      if (!Cells.isFill(values[i])) {
        double scaled = values[i] * scale;
        values[i] = single ? (float) scaled + (float) offset : scaled + offset;
      }
    }
  }
}
