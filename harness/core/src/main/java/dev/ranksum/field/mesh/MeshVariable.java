package dev.ranksum.field.mesh;

import dev.ranksum.field.array.Box;
import dev.ranksum.field.array.Cells;
import dev.ranksum.field.array.InMemory;
import dev.ranksum.field.array.Positions;
import dev.ranksum.field.array.Variable;
import dev.ranksum.model.field.Dimension;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** One of two variables that are being aligned, with its values by point. */
final class MeshVariable {
  private final Variable variable;
  private final int components;
  private final Cells given;

  MeshVariable(Variable variable) throws IOException {
    this.variable = variable;
    Box whole = Box.whole(variable.dimensions());
    components = whole.with(0, 0, 1).cells();
    given = new Cells(whole.cells());
    variable.read(whole, given);
  }

  int components() {
    return components;
  }

  Value[] values(List<Integer> points, int component) {
    Value[] values = new Value[points.size()];
    Arrays.setAll(values, i -> value(points.get(i), component));
    return values;
  }

  /** Whether some points all have the same values. */
  boolean agree(List<Integer> points) {
    for (int point : points.subList(1, points.size())) {
      for (int component = 0; component < components; component++) {
        if (value(point, component).compareTo(value(points.get(0), component)) != 0) {
          return false;
        }
      }
    }
    return true;
  }

  private Value value(int point, int component) {
    int at = point * components + component;
    return new Value(given.values()[at], variable.type().isWide() ? given.rests()[at] : 0);
  }

  void put(Value value, Cells chosen, int at) {
    chosen.values()[at] = value.number();
    if (variable.type().isWide()) {
      chosen.rests()[at] = value.rest();
    }
  }

  Variable with(Cells chosen, Positions positions) {
    List<Dimension> dimensions = new ArrayList<>(variable.dimensions());
    dimensions.set(0, new Dimension(dimensions.get(0).name(), positions.size()));
    return new InMemory(
        variable.name(), List.copyOf(dimensions), variable.type(), chosen, Optional.of(positions));
  }
}
