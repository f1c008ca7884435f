package dev.ranksum.field.read.vtk.xml;

import dev.ranksum.field.array.Cells;
import java.io.IOException;

/** The values of one array in the file's order. Several threads may read them at once. */
interface ArrayValues {
  long count();

  /** Puts a range of them into the start of the cells. */
  void read(long first, int length, Cells cells) throws IOException;
}
