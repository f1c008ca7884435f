package dev.ranksum.field.read.binary;

import java.io.IOException;
import java.nio.ByteBuffer;

/** Bytes that several threads may read at once, each at its own place. */
public interface ByteSource {
  /** Fills what remains of a buffer. */
  void read(long position, ByteBuffer into) throws IOException;
}
