package dev.ranksum.field.array;

import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Dimension;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** An array that is held whole. */
public record InMemory(
    String name,
    List<Dimension> dimensions,
    CellType type,
    Cells all,
    Optional<Positions> positions)
    implements Variable {

  @Override
  public void read(Box box, Cells cells) throws IOException {
    box.forEachRow(
        (index, at, length) -> {
          long from = 0;
          for (int axis = 0; axis < index.length; axis++) {
            from = from * dimensions.get(axis).size() + index[axis];
          }
          System.arraycopy(all.values(), (int) from, cells.values(), at, length);
          if (type.isWide()) {
            System.arraycopy(all.rests(), (int) from, cells.rests(), at, length);
          }
        });
  }
}
