package dev.ranksum.field.read.vtk.xml;

import java.io.IOException;

/** Bytes that can be read at any place, by several threads. */
interface ByteAccess {
  /** Fills a part of an array, or fails. */
  void read(long at, byte[] into, int from, int length) throws IOException;

  default byte[] read(long at, int length) throws IOException {
    byte[] bytes = new byte[length];
    read(at, bytes, 0, length);
    return bytes;
  }

  /** The same bytes without the first few. */
  default ByteAccess after(long skipped) {
    return (at, into, from, length) -> read(skipped + at, into, from, length);
  }
}
