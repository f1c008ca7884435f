package dev.ranksum.field.read.vtk;

/** What the values of an array belong to. */
enum ArraySite {
  POINT("PointData", 2),
  CELL("CellData", 32);

  private static final int DUPLICATE = 1;

  private final String section;
  private final int hidden;

  ArraySite(String section, int hidden) {
    this.section = section;
    this.hidden = hidden;
  }

  String section() {
    return section;
  }

  /** The bits of vtkGhostType that say a value is another piece's, or means nothing. */
  int ghostBits() {
    return DUPLICATE | hidden;
  }
}
