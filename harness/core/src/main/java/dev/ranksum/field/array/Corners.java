package dev.ranksum.field.array;

import java.io.IOException;

/** Which cells of a mesh have which points as their corners. */
public interface Corners {
  /** Takes a point and a cell, each by its index among its positions. */
  interface Visitor {
    void visit(int point, int cell);
  }

  /** Of the cells. */
  Positions centres();

  void forEach(Visitor visitor) throws IOException;

  /** Equal for two meshes whose cells have the same points. */
  long hash() throws IOException;
}
