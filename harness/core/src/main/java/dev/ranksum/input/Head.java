package dev.ranksum.input;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Arrays;

/** The first bytes of a file, by which a binary format recognises itself. */
public final class Head {
  /** A signature need not come first: tar has its own at byte 257, and HDF5 after a user block. */
  private static final int LENGTH = 1 << 16;

  private final byte[] bytes;

  private Head(byte[] bytes) {
    this.bytes = bytes;
  }

  public static Head of(Source source) throws IOException {
    try (InputStream in = Files.newInputStream(source.path())) {
      return new Head(in.readNBytes(LENGTH));
    }
  }

  public byte[] bytes() {
    return bytes.clone();
  }

  /** Whether the signature stands at this offset, within the file's first 64 KiB. */
  public boolean has(int offset, byte[] signature) {
    int end = offset + signature.length;
    return end <= bytes.length && Arrays.equals(bytes, offset, end, signature, 0, signature.length);
  }
}
