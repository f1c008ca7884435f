package dev.ranksum.field.read.vtk.xml;

import java.io.IOException;

/** What is wrong with an array's bytes. {@link DataArray} adds the names of file and array. */
final class Damage extends IOException {
  private static final long serialVersionUID = 1L;

  Damage(String message) {
    super(message);
  }

  static Damage cutShort() {
    return new Damage("its data end too soon. The file is cut short or damaged.");
  }
}
