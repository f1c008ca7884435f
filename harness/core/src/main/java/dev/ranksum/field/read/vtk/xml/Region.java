package dev.ranksum.field.read.vtk.xml;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;

/**
 * A part of a file. Each read opens the file anew, since a data set may have more pieces than a
 * process may have open files.
 */
record Region(Path path, long start, long size) implements ByteAccess {
  @Override
  public void read(long at, byte[] into, int from, int length) throws IOException {
    if (at < 0 || at > size - length) {
      throw Damage.cutShort();
    }
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
      file.seek(start + at);
      file.readFully(into, from, length);
    }
  }
}
