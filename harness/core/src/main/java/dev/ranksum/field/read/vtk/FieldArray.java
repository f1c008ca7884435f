package dev.ranksum.field.read.vtk;

import dev.ranksum.field.array.Box;
import dev.ranksum.field.array.Cells;
import dev.ranksum.field.array.Joined;
import dev.ranksum.field.array.Variable;
import dev.ranksum.field.compare.Summariser;
import dev.ranksum.field.read.vtk.xml.DataArray;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Dimension;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An array of field data, as one row of values. Each string ends in a zero byte. */
record FieldArray(DataArray array, long size) implements Variable {
  /**
   * Each piece repeats the field data. Equal copies count once, and the others follow each other,
   * so that a wrong copy does not hide behind the first.
   */
  static Variable of(List<DataArray> copies) throws IOException {
    FieldArray first = of(copies.get(0));
    if (copies.size() == 1 || first.type() == CellType.TEXT) {
      return first;
    }
    Map<String, Variable> distinct = new LinkedHashMap<>();
    for (DataArray array : copies) {
      FieldArray copy = of(array);
      try {
        distinct.putIfAbsent(Summariser.digestOf(copy), copy);
      } catch (CaseFailure unreadable) {
        return copy;
      }
    }
    return new Joined(List.copyOf(distinct.values()), 0);
  }

  private static FieldArray of(DataArray array) throws IOException {
    try {
      return new FieldArray(array, array.count());
    } catch (CaseFailure e) {
      // Reading it fails in the same way, and only matters if this array is compared.
      return new FieldArray(array, 1);
    }
  }

  @Override
  public String name() {
    return "@" + array.name();
  }

  @Override
  public List<Dimension> dimensions() {
    return List.of(new Dimension("", size));
  }

  @Override
  public CellType type() {
    return array.type();
  }

  @Override
  public void read(Box box, Cells cells) throws IOException {
    array.range(box.start(0), size).copy(box.start(0), box.count(0), cells, 0);
  }
}
