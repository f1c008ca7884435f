package dev.ranksum.field.mesh;

import dev.ranksum.field.array.Box;
import dev.ranksum.field.array.Cells;
import dev.ranksum.field.array.InMemory;
import dev.ranksum.field.array.Positions;
import dev.ranksum.field.array.Variable;
import dev.ranksum.model.field.Dimension;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One of two variables that are being aligned: its values by point, and those chosen by place. */
final class Side {
  private final Variable variable;
  private final Places places;
  private final int components;
  private final Cells given;
  private final Cells chosen;

  Side(Variable variable, Places places) throws IOException {
    this.variable = variable;
    this.places = places;
    Box whole = Box.whole(variable.dimensions());
    components = whole.with(0, 0, 1).cells();
    given = new Cells(whole.cells());
    chosen = new Cells(places.size() * components);
    variable.read(whole, given);
  }

  int components() {
    return components;
  }

  Value value(int place, int copy, int component) {
    int at = places.point(place, copy) * components + component;
    return new Value(given.values()[at], variable.type().isWide() ? given.rests()[at] : 0);
  }

  Value[] values(int place, int component) {
    Value[] values = new Value[places.copies(place)];
    for (int copy = 0; copy < values.length; copy++) {
      values[copy] = value(place, copy, component);
    }
    return values;
  }

  void choose(int place, int component, Value value) {
    chosen.values()[place * components + component] = value.number();
    if (variable.type().isWide()) {
      chosen.rests()[place * components + component] = value.rest();
    }
  }

  Variable chosenAt(Positions positions) {
    List<Dimension> dimensions = new ArrayList<>(variable.dimensions());
    dimensions.set(0, new Dimension(dimensions.get(0).name(), positions.size()));
    return new InMemory(
        variable.name(), List.copyOf(dimensions), variable.type(), chosen, Optional.of(positions));
  }
}
