package dev.ranksum.field.read.vtk;

import dev.ranksum.field.array.Box;
import dev.ranksum.field.array.Cells;
import dev.ranksum.field.array.Positions;
import dev.ranksum.field.array.Variable;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Dimension;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A place for each point or cell of a mesh as a variable, so that a move is compared too. */
record Coordinates(String name, Entries entries, Supplier<Positions> places) implements Variable {

  @Override
  public List<Dimension> dimensions() {
    return List.of(entries.dimension(), new Dimension("component", 3));
  }

  @Override
  public CellType type() {
    return entries.type();
  }

  @Override
  public Optional<Positions> positions() {
    return Optional.of(entries.positions());
  }

  @Override
  public void read(Box box, Cells cells) throws IOException {
    Positions positions = places.get();
    box.forEachRow(
        (index, at, length) -> {
          for (int i = 0; i < length; i++) {
            cells.values()[at + i] = positions.get((int) index[0], (int) index[1] + i);
          }
        });
  }
}
