package dev.ranksum.field.read.vtk;

import dev.ranksum.field.array.Box;
import dev.ranksum.field.array.Cells;
import dev.ranksum.field.array.Positions;
import dev.ranksum.field.array.Variable;
import dev.ranksum.field.read.vtk.xml.Document;
import dev.ranksum.field.read.vtk.xml.Window;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Dimension;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** A field on a mesh, which is read from the pieces whenever it is asked for. */
record Concatenated(JoinedArray field, Entries entries) implements Variable {
  @Override
  public String name() {
    return field.name();
  }

  @Override
  public List<Dimension> dimensions() {
    return field.dimensions(List.of(entries.dimension()));
  }

  @Override
  public CellType type() {
    return field.type();
  }

  /**
   * Whoever asks for these goes on to hold the whole array, so this is where its size is checked.
   */
  @Override
  public Optional<Positions> positions() {
    long values = entries.dimension().size() * field.components();
    if (values > Mesh.MOST_VALUES) {
      throw field
          .model()
          .error(
              "it has %s, and there is memory to match %s. %s"
                  .formatted(
                      Words.count(values, "value"),
                      Words.count(Mesh.MOST_VALUES, "value"),
                      Document.MORE_HEAP));
    }
    return Optional.of(entries.positions());
  }

  @Override
  public void read(Box box, Cells cells) throws IOException {
    long all = field.components();
    long skipped = all == 1 ? 0 : box.start(1);
    int wanted = all == 1 ? 1 : box.count(1);
    long pieceStart = 0;
    int at = 0;
    for (int piece = 0; piece < field.pieces().size(); piece++) {
      NonGhosts selection = entries.selection(piece);
      int from = (int) Math.max(0, box.start(0) - pieceStart);
      int to = (int) Math.min(selection.size(), box.start(0) + box.count(0) - pieceStart);
      if (from < to) {
        long end = (selection.index(to - 1) + 1) * all;
        Window window =
            field.in(piece).window(selection.stored(), selection.index(from) * all, end);
        for (int entry = from; entry < to; entry++, at += wanted) {
          window.copy(selection.index(entry) * all + skipped, wanted, cells, at);
        }
      }
      pieceStart += selection.size();
    }
  }
}
