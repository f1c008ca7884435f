package dev.ranksum.field.read.binary;

import dev.ranksum.field.array.Box;
import dev.ranksum.field.array.Cells;
import dev.ranksum.field.array.Variable;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Dimension;
import java.util.List;

/**
 * A variable that is listed, so that it cannot go missing in silence, and fails when it is read.
 */
public record Unreadable(
    BinaryFile file, String name, List<Dimension> dimensions, CellType type, String reason)
    implements Variable {
  /** One of which only the name is known. */
  public Unreadable(BinaryFile file, String name, String reason) {
    this(file, name, List.of(), CellType.UINT8, reason);
  }

  @Override
  public void read(Box box, Cells cells) {
    throw file.refusal(name, reason);
  }
}
